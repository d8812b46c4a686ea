"""Small workbooks of every kind, and the tables that they give."""

import io
import struct
import zipfile

from PIL import Image
from xlsxwriter import Workbook

from descriptors.tasks import finish
from index.sheets.tables.table import read_table

_OPEN_DOCUMENT = {"office": "office", "table": "table", "text": "text", "draw": "drawing", "style": "style"}
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"


def table_of(path, content=None, **options):
    """In text, a bar ends a row."""
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.replace("|", "\n").encode())
    return finish(read_table(path, **options))


def records(table):
    """The filled cells of each row, by its number and their headings."""
    return {
        (row.worksheet, row.number) if row.worksheet else row.number: {
            column.heading: text for column, text in zip(table.columns, row.cells, strict=False) if text
        }
        for row in table.rows
    }


def headings(table):
    return [column.heading for column in table.columns]


def xlsx(path, worksheets, then=lambda book, sheet: None):
    """From rows, or from rows by the names of worksheets. `then` gets the last worksheet."""
    with Workbook(path) as book:
        for name, rows in (worksheets if isinstance(worksheets, dict) else {"Stock": worksheets}).items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        then(book, sheet)
    return path


def png(shade, width=40, height=40):
    Image.new("L", (width, height), shade).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def zipped(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(path, rows, styles="", **pictures):
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (_OPEN_DOCUMENT | {"svg": "svg-compatible"}).items()
    )
    content = f"""<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink">
        <office:automatic-styles>{styles}</office:automatic-styles><office:body><office:spreadsheet>
        <table:table table:name="Stock">{rows}</table:table></office:spreadsheet></office:body>
        </office:document-content>"""
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    return zipped(path, parts | {"content.xml": content} | {f"Pictures/{n}.png": each for n, each in pictures.items()})


def ods_row(*cells, marks=""):
    """A cell is its text, its XML, or a number and how it is shown."""

    def written(cell):
        if isinstance(cell, str) and cell.startswith("<"):
            return cell
        kind, shown = ('"string"', cell) if isinstance(cell, str) else (f'"float" office:value="{cell[0]}"', cell[1])
        return f"<table:table-cell office:value-type={kind}><text:p>{shown}</text:p></table:table-cell>"

    return f"<table:table-row {marks}>{''.join(map(written, cells))}</table:table-row>"


def xlsb(path, rows, number_format, hidden=()):
    """Every number has that format. `rows` gives the cells of each row by its place."""

    def record(kind, body=b""):
        return b"".join(bytes([n] if n < 128 else [n % 128 + 128, n // 128]) for n in (kind, len(body))) + body

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, max(rows), 0, 9)) + record(145)
    for row, cells in rows.items():
        sheet += record(0, struct.pack("<IIHBBBI", row, 0, 300, 0, 16 * (row in hidden), 0, 0))
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                sheet += record(6, struct.pack("<II", column, 0) + text(cell))
            else:
                sheet += record(5, struct.pack("<IId", column, 1, cell))
    styles = [record(47, struct.pack("<HH12x", 0, number)) for number in (0, 164)]
    formats = record(615, struct.pack("<I", 1)) + record(44, struct.pack("<H", 164) + text(number_format)) + record(616)
    link = '<Relationship Id="rId1" Type="worksheet" Target="worksheets/sheet1.bin"/>'
    parts = {
        "xl/workbook.bin": record(156, bytes(8) + text("rId1") + text("Stock")) + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": f'<Relationships xmlns="{_LINKS}">{link}</Relationships>',
        "xl/styles.bin": formats + record(617, struct.pack("<I", 2)) + b"".join(styles) + record(618),
        "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
    }
    return zipped(path, parts)
