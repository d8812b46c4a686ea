"""Which rows are products, and which of them are one product."""

import pytest
import xlsxwriter

from index.model.errors import Doubt
from index.sheets.meanings.columns import Remapping
from index.sheets.meanings.headings import Meaning
from tests.support.clerk import errors, notes

SECTIONS = """
    Use,Item #,Color,Description,Price/SF,Pcs/Ctn,SF/Ctn
    ,DUNE - GLAZED PORCELAIN,,,,CARTON,
    Floor,D100,Beige,12X24 FIELD,$3.10,8,15.5
    Floor,D200,Grey,24X24 FIELD,$3.40,4,15.5
    * Sold by the full carton,,,,,,
    RIDGE 2027,,,,,,
    See our web site for the trims of this range,,,,,,
    Wall,R200,White,3X12 WALL,Call,40,10
    ,Prices may change without notice,,,n/a,,
"""


def test_titles_and_footnotes_are_no_products_and_a_title_names_the_range(clerk):
    assert "Rows 2, 5, 6, 7, 9 are passed over" in notes(clerk.take(SECTIONS))
    found = [(each.name, each.fields["Range"], each.length_mm) for each in map(clerk.details, clerk.skus())]
    dune = "DUNE - GLAZED PORCELAIN"
    assert found == [("DUNE Beige", dune, 609.6), ("DUNE Grey", dune, 609.6), ("RIDGE 2027 White", "RIDGE 2027", 304.8)]


@pytest.mark.parametrize(
    "row", ["DUNE,Glazed porcelain,", "Note:,All sales are final,", "12x24,,", "2024,,", "www.a1.test,,"]
)
def test_a_row_with_no_figure_and_no_code_like_the_others_is_no_product(clerk, row):
    clerk.take(f"Item #,Description,Price\nA100,Beige,3\n{row}\nA101,,\nSAMPLE,Box of samples,Call\n")
    assert clerk.skus() == ["A100", "A101", "SAMPLE"]


def test_a_title_may_restate_the_prices_unit(clerk):
    clerk.take("SKU,Name,Price/PC\nA1,Wall,1\nMOSAIC,,Price/Sheet\nA2,Hex,9\nTRIM,,\nA3,Edge,4\n")
    assert [clerk.details(sku).unit for sku in clerk.skus()] == ["piece", "sheet", "piece"]


def test_equal_stock_under_an_unknown_heading_is_a_question(clerk):
    assert "differ under Yard no" in errors(clerk.attempt("SKU,Yard no,Qty\nT1,N,40\nT1,S,40\n"))[2]


def test_a_longer_name_at_another_price_is_another_product(clerk):
    assert clerk.attempt("SKU,Name,Price\nT1,Dune,3\nT1,Dune Bullnose,9\n").outcomes[0].doubt is Doubt.SHARED_CODE


def test_worksheets_that_count_the_same_products_are_places(clerk):
    with xlsxwriter.Workbook(path := clerk.folder / "stock.xlsx") as book:
        for name in ("Dallas", "Houston"):
            page = book.add_worksheet(name)
            page.write_row(0, 0, ["SKU", "Qty"])
            page.write_row(1, 0, ["T1", 40])
    clerk.take(path)
    assert clerk.stock("T1") == [(None, 40, "Dallas"), (None, 40, "Houston")]


def test_a_name_that_is_made_from_the_colour_replaces_no_other(clerk):
    clerk.take("SKU,Name\nT1,Alba\nT2,\n")
    clerk.take("SKU,Series,Colour\nT1,Dune,Grey\nT2,Dune,Dune Sand\n")
    assert [clerk.details(sku).name for sku in clerk.skus()] == ["Alba", "Dune Sand"]


@pytest.mark.parametrize(
    "total",
    ["Gesamtsumme;;15", "Sub-total walls;;15", ";TOTAL STOCK;15", "Sous-total;;15", "TOTAL;All places;15", ";;15"],
)
def test_a_total_is_no_product(clerk, total):
    clerk.take(f"SKU;Name;Qty\nT1;Total White;10\nTOTAL-1;;5\n{total}\n")
    assert clerk.skus() == ["T1", "TOTAL-1"]


def test_codes_that_are_words_are_products_where_that_is_the_habit(clerk):
    clerk.take("SKU,Name,Finish,Size,Price\nBlack Pearl,Granite,Honed,60x60 cm,50\nBlue Pearl,Granite,,,\n")
    assert clerk.skus() == ["Black Pearl", "Blue Pearl"]


@pytest.mark.parametrize(
    ("headings", "rows", "stock"),
    [
        ("Lot,Slab no,Qty (slabs),Location", ["L7,1,1,R2", "L7,2,1,R2", "L7,3,1,R2"], [("L7", 1, "R2")] * 3),
        ("Pallet #,Size,Qty", ["P1,60x60 cm,40", "P2,30x60 cm,40"], [(None, 40, None)] * 2),
        ("Warehouse,Bin,Qty", ["North,A1,40", "South,A1,40"], [(None, 40, "North / A1"), (None, 40, "South / A1")]),
    ],
)
def test_another_slab_pallet_or_warehouse_is_other_stock(clerk, headings, rows, stock):
    sheet = "\n".join([f"SKU,{headings}", *(f"T1,{row}" for row in rows)])
    assert "repeats" not in notes(clerk.take(sheet))
    assert (clerk.stock("T1"), clerk.take(sheet).outcomes[0].status) == (stock, "unchanged")


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("Name", "Dune Beige", "Ridge Grey"),
        ("Name", "Dune Beige 60x60", "Dune Beige 30x60"),
        ("Colour", "Beige", "Grey"),
        ("Thickness", "2cm", "3cm"),
        ("Size", "60x60 cm", "30x60 cm"),
    ],
)
def test_a_code_that_different_products_share_is_a_question(clerk, heading, one, other):
    sheet = f"Ref,{heading},Qty\nACME,{one},100\nACME,{other},40\n"
    assert [(each.row, each.doubt) for each in clerk.attempt(sheet).outcomes] == [(2, Doubt.SHARED_CODE)]
    assert clerk.skus() == []
    clerk.take(sheet, remappings=[Remapping(heading, Meaning.SKU_PART)])
    assert {sku: clerk.product(sku).quantity for sku in clerk.skus()} == {f"ACME-{one}": 100, f"ACME-{other}": 40}


@pytest.mark.parametrize("name", ["", "DUNE  beige", "Dune Biege lot A1", "Dune", "Dune Beige lot B2"])
def test_batches_whose_names_differ_a_little_are_one_product(clerk, name):
    clerk.take(f"SKU,Name,Shade,Qty\nT1,Dune Beige lot A1,A1,100\nT1,{name},B2,40\n")
    assert clerk.product("T1").quantity == 140


def test_a_batch_that_lacks_its_size_is_of_the_same_product(clerk):
    clerk.take("SKU,Name,Thickness,Qty,Bin\nT1,Dune,n/a,5,A\nT1,Dune,9,6,B\n")
    assert (clerk.product("T1").quantity, clerk.details("T1").thickness_mm) == (11, 9)
