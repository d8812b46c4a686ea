"""Pictures that are placed in a workbook."""

import io
import re

import pytest

from index.model.errors import SheetError
from index.sheets.files import limits
from tests.support.workbooks import ods, ods_row, parts_of, png, table_of, xlsx, zipped

ROWS = [["Spring"], [], ["SKU", "Photo", "Price"], *([f"T{number}", None, 5] for number in range(1, 7))]
DRAWING = "xl/drawings/drawing1.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "list.xlsx"


def pictures(path):
    return {row.cells[0]: [each.read() for each in row.pictures] for row in table_of(path).rows if row.pictures}


def place(sheet, cell, picture, **options):
    sheet.insert_image(cell, "any.png", {"image_data": io.BytesIO(picture), **options})


def with_tall_rows(_, sheet):
    for row in range(9):
        sheet.set_row_pixels(row, 50)
    place(sheet, "A1", png(1, 200, 170))
    place(sheet, "E4", png(2))
    place(sheet, "B4", png(3))
    place(sheet, "B4", png(4), y_offset=45)
    place(sheet, "G4", png(5, 40, 280))


RIGHT = {"T1": [png(3), png(2)], "T2": [png(4)]}


def test_a_picture_is_of_the_row_that_holds_most_of_it_and_a_logo_or_banner_of_none(path):
    assert pictures(xlsx(path, ROWS, with_tall_rows)) == RIGHT


def test_a_picture_may_be_anchored_by_one_corner(path):
    parts = parts_of(xlsx(path, ROWS, with_tall_rows))
    parts[DRAWING] = re.sub(
        r"<xdr:to>.*?</xdr:to>(.*?<a:ext (cx[^/]*)/>)", r"<xdr:ext \2/>\1", parts[DRAWING].decode()
    ).replace("twoCellAnchor", "oneCellAnchor")
    assert pictures(zipped(path, parts)) == RIGHT


def test_pictures_that_overflow_low_rows_are_of_the_rows_they_start_on(path):
    def insert(_, sheet):
        for number in range(1, 7):
            place(sheet, f"B{number + 3}", png(number, 96, 96))

    assert pictures(xlsx(path, ROWS, insert)) == {f"T{number}": [png(number, 96, 96)] for number in range(1, 7)}


def test_a_picture_in_a_merged_cell_is_of_all_its_rows(path):
    def insert(_, sheet):
        sheet.merge_range("B4:B6", "")
        place(sheet, "B4", png(1, 50, 50))

    assert pictures(xlsx(path, ROWS, insert)) == {sku: [png(1, 50, 50)] for sku in ("T1", "T2", "T3")}


def embed(_, sheet):
    for cell, shade in (("B4", 1), ("B5", 2), ("B7", 1)):
        sheet.embed_image(cell, "any.png", {"image_data": io.BytesIO(png(shade))})


def test_a_picture_placed_in_a_cell_leaves_no_error_there(path):
    assert pictures(xlsx(path, ROWS, embed)) == {"T1": [png(1)], "T2": [png(2)], "T4": [png(1)]}
    assert not any(row.cells[1] for row in table_of(path).rows)


def test_a_picture_that_wps_placed_in_a_cell(path):
    parts = parts_of(xlsx(path, [["SKU", "Photo"], ["T1", '=DISPIMG("ID_1",1)']]))
    parts["xl/media/a.png"] = png(1)
    parts["xl/cellimages.xml"] = '<all xmlns="e" xmlns:r="r"><one><cNvPr name="ID_1"/><blip r:embed="1"/></one></all>'
    parts["xl/_rels/cellimages.xml.rels"] = '<links><link Id="1" Target="media/a.png"/></links>'
    assert pictures(zipped(path, parts)) == {"T1": [png(1)]}
    assert table_of(path).rows[0].cells == ["T1", ""]


def test_an_opendocument_frame_is_anchored_to_a_cell_or_the_page(path):
    def frame(name, top):
        image = f'<draw:image xlink:href="Pictures/{name}.png"><text:p/></draw:image>'
        return f'<draw:frame svg:y="{top}cm" svg:height="1.5cm">{image}</draw:frame>'

    style = '<style:style style:name="tall"><style:table-row-properties style:row-height="2cm"/></style:style>'
    cells = [["SKU", "Photo"], ["T1", f"<table:table-cell>{frame('a', 0.1)}</table:table-cell>"], ["T2"]]
    rows = "".join(ods_row(*row, marks='table:style-name="tall"') for row in cells)
    ods(path, f"<table:shapes>{frame('b', 3.9)}</table:shapes>{rows}", style, a=png(1), b=png(2))
    assert pictures(path) == {"T1": [png(1)], "T2": [png(2)]}


def test_pictures_have_limits_of_their_own_and_are_read_when_asked_for(path, monkeypatch):
    zipped(path, parts_of(xlsx(path, ROWS, embed)) | {"xl/media/image1.png": bytes(200_000)})
    monkeypatch.setattr(limits, "MOST_BYTES", 100_000)
    monkeypatch.setattr(limits, "MOST_PICTURE_BYTES", 100_000)
    large, small = (row.pictures[0] for row in table_of(path).rows[:2])
    assert (small.name, small.read()) == ("image2.png", png(2))
    with pytest.raises(SheetError, match="is larger than"):
        large.read()
    xlsx(path, ROWS)
    with pytest.raises(SheetError, match="has been changed"):
        small.read()
