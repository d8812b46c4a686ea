from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from PIL import ExifTags, Image
from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter

from app import wording
from app.reports.drawing import shows_on_picture
from app.reports.handout import Handout, print_handout, save_handout
from app.reports.paper import BODY
from descriptors.pictures.reading import read_picture
from index.model.amounts import Amount
from index.model.answers import Match
from index.model.records import Batch, Details, Original, Photo, Product, Unit
from tests.support.pdf import page_sizes, unpacked
from tests.support.shop import face

TWENTY = Amount(20, Unit.SQUARE_METRE)
BATCHES = (
    Batch(shade="A1", quantity=8, location="Bay C3", counted_on=date(2026, 3, 4)),
    Batch(shade="B2", quantity=24, location="Bay C3", counted_on=date(2026, 5, 1)),
)


def product(batches=BATCHES, **changes):
    details = Details(sku="007", name="Blanco <b>&</b>", finish="Matt", width_mm=600, length_mm=1200, unit="m²")
    return Product(1, "", replace(details, price=Decimal("42.50"), currency="EUR", **changes), batches, ())


def shown(product, twins=()):
    return Match(product, Photo(1, Original("", ""), "face.png"), 0.1, [(0, 0), (2, 0), (1, 1)], twins), face(0)


@pytest.fixture
def locale():
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(QLocale.system())


def test_it_tells_the_customer_all_but_where_the_stock_is_kept(written, tmp_path):
    twin = product(sku="008", width_mm=300, length_mm=600)
    matches = [shown(product(), [twin]), shown(product(BATCHES[:1], name="Noce", discontinued=True))]
    save_handout(Handout(face(1), "Same print found: 007", matches, TWENTY), path := tmp_path / "page.pdf")
    assert {
        wording.day(date.today()),
        "Same print found: 007",
        "1. Blanco <b>&</b>",
        "42.50 EUR / m²",
        f"{wording.millimetres(600, 1200)} · Matt · SKU 007",
        "32 m² in stock · counted 4 Mar 2026",
        "Shade B2 covers 20 m²",
        "Batches: 24 m² · shade B2; 8 m² · shade A1",
        "2. Noce",
        "Discontinued",
        "Not enough for 20 m²",
        wording.shade_warning(),
    } <= set(written)
    assert any(wording.size(twin.details) in line for line in written)
    assert not any("Bay" in line for line in written)
    assert b"/ToUnicode" in path.read_bytes()  # So the text can be selected.


@pytest.mark.parametrize(("name", "size"), [("en_GB", (595, 842)), ("en_US", (612, 792))])
def test_it_is_one_local_page_however_much_there_is_to_say(written, locale, tmp_path, name, size):
    locale(name)
    batches = tuple(Batch(shade=f"S{number}" * 40, quantity=30) for number in range(300))
    crowded = product(batches, name="Pietra\ndi Vals " * 60, sku="X" * 300, discontinued=True)
    twins = [product(width_mm=width) for width in range(100, 400)]
    save_handout(Handout(face(1), "Long " * 200, [shown(crowded, twins)] * 9, TWENTY), path := tmp_path / "page.pdf")
    assert page_sizes(path) == [size]
    for start in ("42.50 EUR", "Discontinued", "9,000 m² in stock", "Same design"):
        assert sum(line.startswith(start) for line in written) == 4, start
    assert written[-1] == wording.shade_warning()


def test_it_carries_nothing_of_the_photo_but_its_pixels(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Acmephone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Elm Street"
    photo = tmp_path / "Smith kitchen.jpg"
    Image.fromarray(face(1)).save(photo, exif=exif, comment="Alarm code", xmp=b"<x>Holiday</x>")
    secrets = ["Acmephone", "Elm Street", "Alarm code", "Holiday", "Exif"]
    assert all(secret.encode() in photo.read_bytes() for secret in secrets)
    save_handout(Handout(read_picture(photo).pixels, "", [shown(product())], None), path := tmp_path / "page.pdf")
    content = unpacked(path)
    assert content.count(b"/Subtype /Image") == 2
    for secret in (*secrets, "Smith", tmp_path.name):
        assert not any(secret.encode(encoding) in content for encoding in ("utf-8", "utf-16-be")), secret


def test_it_fits_whatever_paper_is_in_the_printer(written, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path := tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    print_handout(Handout(face(1), "", [shown(product())] * 4, None), printer)
    assert page_sizes(path) == [(595, 420)]
    assert "4. Blanco <b>&</b>" in written


def test_a_place_that_cannot_be_written_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    handout, path = Handout(face(1), "", [], None), tmp_path / "file" / "page.pdf"
    with pytest.raises(OSError, match="file"):
        save_handout(handout, path)
    printer = QPrinter()
    printer.setOutputFileName(str(path))
    with pytest.raises(OSError, match="could not be printed"):
        print_handout(handout, printer)


def test_wrapping_loses_no_letter_beyond_the_basic_plane():
    text = "\N{BRICK} red \N{BRICK}\N{BRICK} clay brick " * 5
    lines = BODY.wrapped(text, 120, 99)
    assert len(lines) > 2
    assert " ".join(lines) == text.strip()
    assert BODY.wrapped(text, 120, 2)[1].endswith("…")


def test_an_outline_that_is_far_larger_than_its_face_is_not_drawn():
    assert shows_on_picture([(-0.1, 0.2), (0.6, 0.1), (0.7, 1.1), (0, 0.9)])
    assert not shows_on_picture([(-1.5, 0.4), (2.5, 0.5), (2.5, 3), (-1.5, 3)])
