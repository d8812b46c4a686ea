"""Worksheets, sections and headers of several rows become one table."""

import pytest

from index.model.errors import SheetError
from index.sheets.files import limits
from index.sheets.meanings.headings import Meaning
from tests.support.workbooks import headings, records, table_of, xlsx

HEADER = ["SKU", "Name", "Price"]
DUNE = [HEADER, ["D100", "Dune", 3.1], ["D101", "Dune Grey", 3.2]]
RIDGE = [["Ridge"], [], ["PRICE", "Item no", "Finish"], [2.4, "R200", "Matt"]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list"


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Sheet1", [["Reference", "PL-2025"], ["Discount", 10], ["Valid days", 30]]),
        ("Ranges", [["Code", "Name", "Page"], ["D100", "Dune", 2], ["R200", "Ridge", 3]]),
        ("Columns", [["Column", "Meaning"], ["SKU", "The code on the box"], ["Name", "Ours"], ["Price", "Net"]]),
        ("Finishes", [["Code", "Description"], ["M1", "Matt"], ["P2", "Polished"]]),
        ("Terms & Conditions", [HEADER, ["FRT1", "Freight", 45]]),
        ("Discontinued", [HEADER, ["X100", "Gone", 4]]),
        ("Blank", [HEADER]),
        ("Empty", []),
    ],
)
def test_a_page_that_mentions_codes_is_named_and_not_read(path, name, rows):
    table = table_of(xlsx(path, {name: rows, "Old World": DUNE}))
    assert (table.worksheets, table.worksheets_read) == ((name, "Old World"), ("Old World",))
    assert list(records(table)) == [2, 3]
    assert f"“{name}” is not read" in " ".join(table.notes)


def test_a_worksheet_for_each_range_makes_one_table(path):
    table = table_of(xlsx(path, {"Dune": DUNE, "Ridge": RIDGE, "Cove": [HEADER, ["C300", "Cove", "call"]]}))
    assert headings(table) == ["SKU", "Name", "Price", "Item no", "Finish"]
    assert [column.meaning for column in table.columns].count(Meaning.SKU) == 2
    assert list(records(table)) == [("Dune", 2), ("Dune", 3), ("Ridge", 4), ("Cove", 2)]
    assert records(table)["Ridge", 4] == {"Price": "2.4", "Item no": "R200", "Finish": "Matt"}


def test_worksheets_can_be_named_in_any_case_and_a_hidden_one_only_so(path):
    xlsx(path, {"Dune": DUNE, "Index": DUNE, "Ridge": RIDGE}, lambda _, sheet: sheet.hide())
    assert (table_of(path).worksheets, table_of(path).worksheets_read) == (("Dune", "Index"), ("Dune",))
    assert table_of(path, worksheets=["ridge", "INDEX", "Ridge"]).worksheets_read == ("Ridge", "Index")


@pytest.mark.parametrize(
    ("older", "newer"),
    [("2024", "2025"), ("Old prices", "Prices"), ("Prices 2024", "Current"), ("Feb 2025", "June 2025"), ("A", "New")],
)
@pytest.mark.parametrize("step", [1, -1])
def test_of_two_copies_the_newer_is_read(path, older, newer, step):
    table = table_of(xlsx(path, dict.fromkeys([older, newer][::step], DUNE)))
    assert table.worksheets_read == (newer,)
    assert f"“{older}” is left out, since most of its codes are in “{newer}”" in " ".join(table.notes)


def test_the_same_codes_with_other_facts_are_no_copy(path):
    stock = {place: [["SKU", "Qty", "Location"], ["D100", 5, place], ["D101", 6, place]] for place in ("N", "S")}
    assert table_of(xlsx(path, {"Prices": DUNE} | stock)).worksheets_read == ("Prices", "N", "S")
    stock = [["SKU", "Qty"], ["D100", 5], ["D101", 6]]
    assert table_of(xlsx(path, {"Prices": DUNE, "Stock": stock})).worksheets_read == ("Prices", "Stock")


def test_the_limit_on_cells_is_for_all_worksheets_together(path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 15)
    with pytest.raises(SheetError, match="15 cells in all"):
        table_of(xlsx(path, {"Dune": DUNE, "Ridge": RIDGE}))


def test_each_section_is_read_by_its_own_header(path):
    table = table_of(
        path,
        "SKU,Price|D100,3.10|sku,PRICE|D101,3.20|Price,Finish,Name,Item no|2.40,Matt,Ridge,R200|SKU,Price|C300,1",
    )
    assert records(table) == {
        2: {"SKU": "D100", "Price": "3.10"},
        4: {"SKU": "D101", "Price": "3.20"},
        6: {"Price": "2.40", "Finish": "Matt", "Name": "Ridge", "Item no": "R200"},
        8: {"SKU": "C300", "Price": "1"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "SKU,Name,Unit|DUNE,Tile,box|RIDGE,Stock,each",
        "SKU,Name,Kind,Note|D100,Title,Code,Size|D101,Dune,Reference,Finish",
        "Handle,Title,Option1 Name,Option1 Value,Variant SKU|dune,Dune,Code,Size,|ridge,Ridge,Size,Code,",
    ],
)
def test_a_product_of_words_is_no_header(path, text):
    assert list(records(table_of(path, text))) == [2, 3]


def test_titles_stay_in_the_rows_and_the_lines_above_are_the_preamble(path):
    table = table_of(
        path,
        "Ref,Spring,Date,May|Prices exclude VAT|,DUNE - GLAZED,,,CARTON|Use,SKU,Name,Price,Pieces|Floor,D100,Dune,3,6|"
        ",RIDGE,,,CARTON|Use,SKU,Name,Price,Pieces|Wall,R200,Ridge,2,10|,See our web site",
    )
    assert headings(table) == ["Use", "SKU", "Name", "Price", "Pieces per CARTON"]
    assert [(row.number, row.cells[1]) for row in table.rows] == [
        (3, "DUNE - GLAZED"),
        (5, "D100"),
        (6, "RIDGE"),
        (8, "R200"),
        (9, "See our web site"),
    ]
    assert table.preamble[:2] == ["Ref Spring Date May", "Prices exclude VAT"]


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("SKU,Name,Price,|,,SF,Carton", "SKU,Name,Price (SF),Price (Carton)"),
        (",,Price,|SKU,Name,SF,Carton", "SKU,Name,Price (SF),Price (Carton)"),
        ("ITEM,LIST,PCS,|NUMBER,PRICE,CTN,FINISH", "ITEM NUMBER,LIST PRICE,PCS per CTN,FINISH"),
        ("SKU,Width,Qty,Weight|,mm,per box,kg", "SKU,Width (mm),Qty (per box),Weight kg"),
        ("SKU,Name,Dimensions (cm),|,,Width,Length", "SKU,Name,Width (cm),Length (cm)"),
        ("SKU,Packaging,,Finish|,Pcs/Box,SF/Box,", "SKU,Pcs/Box,SF/Box,Finish"),
        (",Packaging,,Price,|SKU,Pcs/Box,SF/Box,Retail,Dealer", "SKU,Pcs/Box,SF/Box,Retail Price,Dealer Price"),
        ("Supplier,Fábrica Sur|Name,SKU,Price,Qty", "Name,SKU,Price,Qty"),
        ("Currency,EUR|SKU,Name,Price,Qty", "SKU,Name,Price,Qty"),
    ],
)
def test_a_header_of_two_rows_is_joined(path, text, joined):
    table = table_of(path, f"{text}|D100,1,2,3")
    assert (headings(table), list(records(table))) == (joined.split(","), [3])


def test_a_merged_heading_is_over_its_own_columns_in_every_section(path):
    def merge(_, sheet):
        for row in (0, 3):
            sheet.merge_range(row, 0, row + 1, 0, "SKU")
            sheet.merge_range(row, 1, row, 2, "Price")

    top = [[], [None, "SF", "Carton", "Remarks"]]
    table = table_of(xlsx(path, [*top, ["D100", 3, 45], *top, ["R200", 2, 30]], merge))
    assert headings(table) == ["SKU", "Price (SF)", "Price (Carton)", "Remarks"]
    assert list(records(table)) == [3, 6]


def test_a_header_that_is_repeated_without_its_units_keeps_them(path):
    assert headings(table_of(path, "SKU,Width|,cm|D100,60|SKU,Width|D101,30")) == ["SKU", "Width (cm)"]


def test_a_title_may_stand_in_a_repeated_header_or_look_like_a_unit(path):
    table = table_of(path, "SKU,Name,Price|,Tiles,|D100,Dune,3|WALL TILE,NAME,PRICE|R200,Ridge,2")
    assert [row.cells for row in table.rows[::2]] == [["", "Tiles", ""], ["WALL TILE", "", ""]]
    assert headings(table) == HEADER
