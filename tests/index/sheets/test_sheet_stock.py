"""Importing into a catalogue that has the products already."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import permutations

import pytest

from descriptors.tasks import finish
from index.model.changes import Action
from index.model.errors import Doubt
from index.sheets.effects.stock import NewPlace
from index.sheets.importing import SheetReport, import_sheet
from index.store import products
from tests.support.clerk import PLAIN, SHOPIFY, WOOCOMMERCE, errors, notes
from tests.support.shop import face, save


@pytest.mark.parametrize("sheets", list(permutations([PLAIN, SHOPIFY, WOOCOMMERCE])), ids=range(6))
def test_no_order_of_sheets_doubles_stock(clerk, sheets):
    for sheet in sheets:
        clerk.take(sheet)
        assert [product.quantity for product in clerk.catalogue.products()] == [40, 64]
    assert clerk.stock(clerk.skus()[0]) == [("007", 30, "C3"), ("B2", 10, "C4")]
    revision = clerk.catalogue.revision()
    for sheet in sheets:
        assert {outcome.status for outcome in clerk.take(sheet).outcomes} == {"unchanged"}
    assert clerk.catalogue.revision() == revision


def sheet_of(batches):
    """From such text as `A 30 C3, - 5 -`: the shade, quantity and location of each."""
    rows = ("X1," + ",".join(batch.split()).replace("-", "") for batch in batches.split(","))
    return "\n".join(["SKU,Shade,Quantity,Location", *rows])


def batches_of(clerk):
    piles = ((shade, None if count is None else f"{count:g}", place) for shade, count, place in clerk.stock("X1"))
    return ", ".join(" ".join(part or "-" for part in each) for each in piles)


@pytest.mark.parametrize(
    ("stored", "sheet", "after", "note"),
    [
        ("A 30 C3, B 10 C4", "a 25 -", "A 25 C3, B 10 C4", ""),
        ("A 30 C3", "B 10 C4", "A 30 C3, B 10 C4", ""),
        ("A 30 -", "A - D1", "A 30 D1", ""),
        ("- 400 W, B 20 W", "A 400 W, B 20 W", "A 400 W, B 20 W", ""),
        ("- 400 W, B 20 W", "A 400 W", "A 400 W, B 20 W", ""),
        ("- 400 W, B 0 W", "A 390 W", "A 390 W, B 0 W", "390 in place of 400"),
        ("007 30 C3", "7 20 C3", "007 20 C3", ""),
        ("A 30 C3", "- 20 -", "A 20 C3", ""),
        ("A 30 C3, B 10 C4", "- 35 -", "A 30 C3, B 10 C4", "35 where 2 batches hold 40"),
        ("A 30 C3, B 10 C4", "- 40 Shop", "A 30 C3, B 10 C4", ""),
        ("A 30 C3, B 10 C4", "- 15 Shop, - 25 Yard", "A 30 C3, B 10 C4", ""),
        ("A 30 C3, B 10 C4", "- 0 -", "A 0 C3, B 0 C4", ""),
        ("A 30 C3, B 10 C4", "- 8 C4", "A 30 C3, B 8 C4", ""),
        ("A 30 C3, B 10 C4", "A 30 C3, - 8 -", "A 30 C3, B 8 C4", ""),
        ("A 30 C3, - 10 -", "- 40 -", "A 30 C3, - 10 -", ""),
        ("A 30 C3, - 10 -", "B 5 -", "A 30 C3, - 10 -, B 5 -", "keeps another batch of 10"),
        ("- 40 -", "A 30 C3, B 10 C4", "A 30 C3, B 10 C4", ""),
        ("- 40 -", "A 30 -, B 5 -", "A 30 -, B 5 -", "35 in place of 40"),
        ("- 40 -", "A - C3, B - C4", "- 40 -", "left alone"),
        ("A 30 C3, A 10 C4", "A 9 C4, A 31 C3", "A 31 C3, A 9 C4", ""),
        ("A 30 C3, A 10 C4", "A 25 C3", "A 25 C3, A 10 C4", "keeps another batch of 10"),
        ("A 30 C3, A 10 C4", "A 40 -", "A 30 C3, A 10 C4", ""),
        ("A 30 C3, A 10 C4", "A 10 -, A 25 -", "A 30 C3, A 10 C4", "35 where 2 batches hold 40"),
        ("A 40 -", "A 30 C3, A 10 C4", "A 30 C3, A 10 C4", ""),
        ("A 30 -, A 10 -", "A 35 -", "A 35 -", "35 in place of 40"),
        ("A 30 C3", "A 30 C3, A 30 C3", "A 30 C3", "Row 3 repeats the stock of row 2"),
    ],
)
def test_rows_find_the_batches_that_they_mean(clerk, stored, sheet, after, note):
    clerk.take(sheet_of(stored))
    said = notes(clerk.take(sheet_of(sheet)))
    assert note in said if note else not said
    assert batches_of(clerk) == after
    assert clerk.take(sheet_of(sheet)).outcomes[0].status == "unchanged"


@pytest.mark.parametrize(
    ("stored", "sheet", "moved", "added"),
    [
        ("A 400 Warehouse", "A 5 Showroom", "A 5 Showroom", "A 400 Warehouse, A 5 Showroom"),
        ("- 400 Warehouse", "- 5 Showroom", "- 5 Showroom", "- 400 Warehouse, - 5 Showroom"),
        ("A 30 C3", "A 30 D1", "A 30 D1", "A 30 C3, A 30 D1"),
        ("A 400 W", "A - S", "A 400 S", "A 400 W, A - S"),
        ("A 400 W, A 5 S", "A 400 Y", "A 400 Y, A 5 S", "A 400 W, A 5 S, A 400 Y"),
        ("A 400 -", "A 5 Showroom", "A 5 Showroom", "A 400 -, A 5 Showroom"),
        ("A 30 C3, A 10 C4", "A 40 D1", "A 40 D1", "A 30 C3, A 10 C4, A 40 D1"),
        ("- 40 -", "A 30 C3, B 5 C4", "A 30 C3, B 5 C4", "- 40 -, A 30 C3, B 5 C4"),
    ],
)
def test_moved_or_a_second_place_is_asked(clerk, stored, sheet, moved, added):
    clerk.take(sheet_of(stored))
    [refusal] = clerk.attempt(sheet_of(sheet)).outcomes
    assert (refusal.doubt, batches_of(clerk)) == (Doubt.NEW_PLACE, stored)
    for answer, after in (NewPlace.MOVED, moved), (NewPlace.ADDED, added):
        clerk.take(sheet_of(sheet), new_place=answer)
        assert batches_of(clerk) == after
        assert clerk.take(sheet_of(sheet)).outcomes[0].status == "unchanged"
        clerk.catalogue.undo(clerk.catalogue.to_undo())


@pytest.mark.parametrize("sheet", ["A 400? C3, A 5 C4", "- 395? -, - 5 -", "A 395? C3, A 5 C3"])
def test_a_failed_row_loses_nothing_to_its_sibling(clerk, sheet):
    clerk.take(sheet_of("A 400 C3"))
    assert "another of its rows failed" in notes(clerk.attempt(sheet_of(sheet), new_place=NewPlace.MOVED))
    assert batches_of(clerk) == "A 400 C3"


def test_a_move_from_one_of_several_places_must_say_which(clerk):
    clerk.take(sheet_of("A 400 W, A 5 S"))
    assert "which of W, S" in errors(clerk.attempt(sheet_of("A 390 Y"), new_place=NewPlace.MOVED))[2]


def test_a_row_that_lacks_its_sku_may_be_a_batch_of_the_product_above(clerk):
    clerk.take(sheet_of("- 40 W, - 60 W"))
    clerk.attempt("SKU,Qty,Location\nX1,40,W\n,60,W\n")
    assert clerk.product("X1").quantity == 100


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("SKU,Cost,Currency\nX1,20,EUR", "currency would change"),
        ("SKU,Price,Currency\nX1,52,EUR", "currency would change"),
        ("SKU,Qty,Unit,Price,Cost,Location\nX1,5,box,14,9,S", "needed to convert"),
        ('SKU,Cost\nX1,"1,250"', "cannot be read"),
    ],
)
def test_no_figure_is_left_under_a_label_that_is_not_its_own(clerk, sheet, cause):
    clerk.take("SKU,Price (GBP/m2),Cost,Qty,Location\nX1,45,20,100,W\n")
    assert cause in errors(clerk.attempt(sheet, new_place=NewPlace.ADDED))[2]


def test_another_calibre_is_other_stock(clerk):
    clerk.take("SKU,Shade,Calibre,Qty\nX1,A,1,400\n")
    clerk.take("SKU,Shade,Calibre,Qty\nX1,A,2,5\n")
    assert clerk.product("X1").quantity == 405


def test_another_unit_converts_the_price_and_cost_or_is_refused(clerk):
    clerk.take("SKU,Price per m²,Cost,Qty,m² per box\nX1,40,25,14.4,1.44\nX2,40,,,\n")
    report = clerk.attempt("SKU,Unit\nX1,box\nX2,box\n")
    assert (clerk.details("X1").price, clerk.details("X1").cost, clerk.product("X1").quantity) == (
        Decimal("57.60"),
        36,
        10,
    )
    assert "Give its price" in errors(report)[3]
    assert clerk.details("X2").unit == "m²"


@pytest.mark.parametrize(
    ("heading", "cell", "cost"),
    [
        ("Cost", "21.50", "21.50"),
        ("COST PRICE (£/m2)", "21.5", "21.5"),
        ("Einkaufspreis", "£9", "9"),
        ("Cost per box", "28.80", "20.00"),
        ("Cost", "$9", None),
        ("Cost", "ask Sam", None),
    ],
)
def test_a_known_cost_heading_is_the_cost_or_else_a_private_field(clerk, heading, cell, cost):
    clerk.take(f"SKU,Price (£/m2),m² per box,{heading}\nX1,40,1.44,{cell}\n")
    details = clerk.details("X1")
    assert (details.cost, details.fields) == ((Decimal(cost), {}) if cost else (None, {heading: cell}))


def test_a_blank_cell_or_missing_column_blanks_nothing(clerk):
    clerk.take(PLAIN)
    before = clerk.product("AL1")
    report = clerk.take("sku,name,price,shade,quantity,location,WEAR,Frost\nal1,,9.90,,,,PEI 5,yes\n")
    assert report.outcomes[0].changed == ("price", "fields")
    details = clerk.details("AL1")
    assert (str(details.price), details.fields) == ("9.90", {"Wear": "PEI 5", "Frost": "yes"})
    assert replace(details, price=before.details.price, fields=before.details.fields) == before.details
    assert clerk.product("AL1").batches == before.batches


def test_a_quantity_is_dated_when_it_changes(clerk):
    clerk.take("SKU,Shade,Qty,Date\nA1,A,5,2020-01-31\nA1,B,5,2020-01-31\n")
    clerk.take("SKU,Shade,Qty\nA1,A,5\nA1,B,4\nA1,C,3\n")
    assert [batch.counted_on for batch in clerk.product("A1").batches] == [date(2020, 1, 31), *[date.today()] * 2]


def test_rows_that_disagree_are_pointed_out(clerk):
    report = clerk.take("SKU,Price,Shade\nA1,5,A\na1,6,B\n")
    assert notes(report) == "Row 3 says “6” where an earlier row says “5”, which is kept."
    assert clerk.details("A1").price == 5


def test_a_sku_that_has_lost_its_zeros_makes_no_second_product(clerk):
    clerk.take("SKU,Qty\n007,5\n")
    assert "The catalogue has 007" in errors(clerk.attempt("SKU,Qty\n7,5\n"))[2]
    clerk.take("SKU,Qty\n7,5\n007,5\n")
    assert clerk.skus() == ["007", "7"]


def test_a_long_import_lets_others_write_and_is_undone_in_one_step(clerk, monkeypatch):
    monkeypatch.setattr("index.sheets.plan.PRODUCTS_AT_ONCE", 1)
    catalogue = clerk.catalogue
    clerk.take("SKU,Qty,Location\nAL1,3,C3\n")
    before = clerk.everything()
    save(face(0), clerk.folder / "NE2.png")
    plan = clerk.plan(PLAIN)
    assert clerk.everything() == before

    def write_nothing(progress):
        with catalogue.changing(Action.EDIT):
            steps.append(progress.done)

    steps = []
    finish(import_sheet(catalogue, plan, [], SheetReport()), write_nothing)
    assert steps == [0, 1, 2, 0, 1]
    assert clerk.photos("NE2") == ["NE2.png"]
    catalogue.undo(catalogue.to_undo())
    assert clerk.everything() == before


def test_an_edit_after_the_preview_is_kept(clerk):
    clerk.take("SKU,Price\nA1,5\n")
    plan = clerk.plan("SKU,Price\nA1,6\n")
    with clerk.catalogue.changing(Action.EDIT) as change:
        products.update(change, clerk.product("A1").id, replace(clerk.details("A1"), finish="Matt"))
    finish(import_sheet(clerk.catalogue, plan, [], SheetReport()))
    assert (clerk.details("A1").price, clerk.details("A1").finish) == (6, "Matt")
