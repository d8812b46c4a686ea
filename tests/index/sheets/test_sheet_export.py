"""An export comes back as it went out."""

import csv
import re
import zipfile
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from descriptors.tasks import finish
from index.importing.arrivals import ImportReport
from index.importing.photos import add_photos
from index.importing.sources import PhotoFile
from index.model.changes import Action
from index.model.errors import SheetError
from index.model.records import Batch, Details
from index.sheets.exporting import export_sheet
from index.sheets.files import cells
from index.store import products
from index.store.catalogue import Catalogue
from tests.support.clerk import Clerk, notes
from tests.support.shop import face, save

AWKWARD_HEADINGS = ["Price", "sku", "Handle", "Type", "Height", "Field: x", "=A1", "Colour", "colour", "Photo 2"]
STOCK = {
    "007": (
        {"name": "=1+1", "material": "@home", "supplier": "'007", "finish": "a;=2+2", "price": Decimal("1.250")},
        [Batch(shade="007", quantity=1.125), Batch(shade="007", quantity=1.125), Batch(shade="7", location="-1")],
    ),
    "+A1": (
        {"name": "Crème 6\" 'x'", "width_mm": 304.8, "length_mm": 60, "thickness_mm": 9.525, "discontinued": True},
        [Batch(calibre="2", quantity=-3, counted_on=date(2020, 2, 1)), Batch(shade="A", quantity=0), Batch()],
    ),
    "Total": (
        {"name": "#N/A", "price": Decimal(0), "currency": "€", "unit": "box", "m2_per_box": 1.44},
        [],
    ),
    "F1": (
        {"name": "F1", "fields": {name: f" {name}\n- two" for name in AWKWARD_HEADINGS} | {"Status": "archived"}},
        [Batch(counted_on=date(2021, 3, 4))],
    ),
}


@pytest.fixture
def delivery(catalogue, tmp_path):
    with catalogue.changing(Action.EDIT) as change:
        for sku, (details, batches) in STOCK.items():
            products.create(change, Details(sku=sku, **details), batches)
    folder = tmp_path / "delivery"
    save(face(9), folder / "F1 left out.png")
    sources = [
        PhotoFile(save(face(design), folder / name), Details(sku=sku, name=sku), display_only="room" in name)
        for design, (sku, name) in enumerate([("007", "room, big.png"), ("007", "x/1.png"), ("+A1", "y/1.png")])
    ]
    sources[1] = replace(sources[1], shade="é] | 50%41, display only")
    finish(add_photos(catalogue, sources, [], ImportReport()))
    return folder


def exported(clerk, suffix):
    finish(export_sheet(clerk.catalogue, path := clerk.folder / f"out{suffix}"))
    return path


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_imports_back_without_a_change(clerk, delivery, suffix):
    revision = clerk.catalogue.revision()
    report = clerk.take(exported(clerk, suffix), photos=delivery)
    assert [(outcome.status, outcome.missing_photos) for outcome in report.outcomes] == [("unchanged", [])] * 4
    assert (clerk.catalogue.revision(), notes(report)) == (revision, "")


@pytest.mark.parametrize(
    ("suffix", "photos"), [(".csv", "delivery"), (".xlsx", "catalogue/photos"), (".csv", "catalogue")]
)
def test_an_export_fills_an_empty_catalogue_alike(clerk, delivery, tmp_path, monkeypatch, suffix, photos):
    monkeypatch.setattr("index.sheets.exporting.PHOTOS_IN_A_CELL", 1)
    with Catalogue(tmp_path / "empty") as empty:
        other = Clerk(empty, clerk.folder)
        other.take(exported(clerk, suffix), photos=tmp_path / photos)
        assert other.everything() == clerk.everything()


def test_no_cell_runs_as_a_formula(clerk, delivery):
    text = exported(clerk, ".csv").read_text(encoding="utf-8-sig")
    for separator in ",;":
        rows = csv.reader(text.splitlines(keepends=True), delimiter=separator)
        assert [cell for row in rows for cell in row if re.match(r"\s*[=+@-]", cell) and cell != "-3"] == []
    with zipfile.ZipFile(exported(clerk, ".xlsx")) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<t>=1+1</t>" in sheet
    assert "<f>" not in sheet


@given(st.text("'\"=+-@;\t\r\n 07a\u00a0\u0301#", max_size=8) | st.text())
def test_a_guard_is_always_undone(text):
    assert cells.read(cells.guarded(text)) == cells.read(cells.guarded_in_workbook(text)) == text


def test_an_export_that_fails_leaves_the_old_file(clerk):
    clerk.take(f"SKU,Story\nA1,{'long ' * 7000}\n")
    (path := clerk.folder / "out.xlsx").write_text("old")
    with pytest.raises(SheetError, match="A1 has more text than Excel can hold"):
        exported(clerk, ".xlsx")
    assert path.read_text() == "old"
    assert sorted(file.name for file in clerk.folder.iterdir()) == ["out.xlsx", "stock.csv"]
