"""What calamine does not tell of a zipped workbook: each number's format, and how much memory a sheet would take.

It lays out a sheet as one rectangle with a copy of each text, so a stray cell in the far corner would ask for
gigabytes, and end the program.
"""

import re
from collections.abc import Iterator
from gettext import gettext as tr
from posixpath import join, normpath
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from descriptors.tasks import Progress, Task
from index.sheets.files import limits

Formats = dict[tuple[int, int], str]
"""By row and column, from zero."""

_BUILT_IN_FORMATS = {"2": "0.00", "4": "0.00", "7": "0.00", "8": "0.00", "9": "0%", "10": "0.00%", "39": "0.00"}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def survey_xlsx(archive: ZipFile, worksheet: str) -> Task[Formats]:
    styles = _styles(archive)
    text_lengths = [sum(map(len, each.itertext())) for each in _elements(archive, "xl/sharedStrings.xml", "si")]
    formats: Formats = {}
    row = width = text_length = 0
    for count, cells in enumerate(_elements(archive, _worksheet_path(archive, worksheet), "row"), start=1):
        row, column = int(cells.get("r") or row + 1), 0
        for cell in cells:
            column = _column_number(reference) if (reference := cell.get("r")) else column + 1
            if len(cell):
                width = max(width, column)
                limits.check_extent(row, width)
                if (kind := cell.get("t", "n")) == "s":
                    text_length += text_lengths[int(cell[-1].text or 0)]
                elif kind == "n" and (style := styles.get(cell.get("s", "0"))):
                    formats[row - 1, column - 1] = style
        limits.check_unpacked_size(text_length)
        if count % limits.ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    return formats


def survey_ods(archive: ZipFile) -> Task[dict[str, Formats]]:
    """Of every worksheet, since calamine reads them all as it opens the file."""
    found: dict[str, Formats] = {}
    formats: Formats = {}
    row = width = text_length = 0
    for count, element in enumerate(_elements(archive, "content.xml", "table-row", "table"), start=1):
        if element.tag == f"{_TABLE}table":
            found[element.get(f"{_TABLE}name", "")] = formats
            formats, row, width = {}, 0, 0
            continue
        rows, column = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
        for cell in element:
            columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if (shown := "".join(cell.itertext())) or cell.get(f"{_OFFICE}value-type"):
                width = max(width, column + columns)
                limits.check_extent(row + rows, width)
                limits.check_unpacked_size(text_length := text_length + len(shown) * rows * columns)
                if style := _format_of_ods_cell(cell, shown.strip()):
                    formats |= {(row + down, column + on): style for down in range(rows) for on in range(columns)}
            column += columns
        row += rows
        if count % limits.ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    return found


def _format_of_ods_cell(cell: Element, shown: str) -> str:
    match cell.get(f"{_OFFICE}value-type"):
        case "float" if re.fullmatch(r"0\d+", shown):
            return "0" * len(shown)
        case "percentage":
            return "0%"
        case "currency":
            return f'0.00 "{cell.get(f"{_OFFICE}currency", "")}"'
    return ""


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Element]:
    if path in archive.namelist():
        endings = tuple(f"}}{tag}" for tag in tags)
        with archive.open(path) as file:
            for _, element in iterparse(file):
                if element.tag.endswith(endings):
                    yield element
                    element.clear()


def _styles(archive: ZipFile) -> dict[str, str]:
    """The number format of each cell style that has one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = _tree(archive, "xl/styles.xml")
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    codes = _BUILT_IN_FORMATS | own
    styles = enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    return {str(number): codes.get(style.get("numFmtId", ""), "") for number, style in styles}


def _worksheet_path(archive: ZipFile, worksheet: str) -> str:
    sheets = _tree(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
    links = {sheet.get("name"): link for sheet in sheets for name, link in sheet.items() if name.endswith("}id")}
    targets = {link.get("Id"): link.get("Target", "") for link in _tree(archive, "xl/_rels/workbook.xml.rels")}
    return archive.getinfo(normpath(join("/xl", targets[links[worksheet]])).lstrip("/")).filename


def _tree(archive: ZipFile, path: str) -> Element:
    with archive.open(path) as file:
        return parse(file).getroot()


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
