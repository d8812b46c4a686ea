"""Surveying an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator
from gettext import gettext as tr
from posixpath import normpath
from xml.etree.ElementTree import Element

from descriptors.tasks import Progress, Task
from index.sheets.files import limits
from index.sheets.files.cells import Broken
from index.sheets.files.number_formats import format_showing, quoted
from index.sheets.files.package import Package, attribute
from index.sheets.files.placement import USUAL_HEIGHT, Edge, Floating
from index.sheets.files.survey import Merge, Place, Survey

CONTENT = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_KIND_IN_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_POINTS = {"pt": 1, "pc": 12, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}


def is_spreadsheet(package: Package) -> bool:
    if not package.names >= {CONTENT, "mimetype"}:
        return False
    with package.open("mimetype") as file:
        return b"spreadsheet" in file.read(100)


def has_password(package: Package) -> bool:
    return package.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None


def survey_ods(package: Package) -> Task[dict[str, Survey]]:
    """Of every worksheet, since calamine reads them all as it opens the file."""
    found: dict[str, Survey] = {}
    survey, heights = Survey(), {}
    row = width = text_length = cell_count = 0
    for count, element in enumerate(package.elements(CONTENT, "table-row", "table", "style", "shapes"), start=1):
        if element.tag.endswith("}style"):
            height = attribute(element.find("{*}table-row-properties"), "row-height")
            heights[attribute(element, "name")] = _points(height) or USUAL_HEIGHT
        elif element.tag == f"{_TABLE}shapes":
            survey.floating += _pictures(package, element, (0, 0))
        elif element.tag == f"{_TABLE}table":
            found[element.get(f"{_TABLE}name", "")] = survey
            survey, row, width = Survey(), 0, 0
        else:
            rows = range(row, row := row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            column, is_filled = 0, False
            for cell in element:
                columns = range(column, column := column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if not (len(cell) or cell.attrib):
                    continue
                survey.floating += _pictures(package, cell, (rows.start, columns.start))
                _note_merge(survey, cell, (rows.start, columns.start))
                shown = "".join(text for each in cell if each.tag.endswith("}p") for text in each.itertext())
                if shown or cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula"):
                    is_filled = True
                    limits.check_extent(row, width := max(width, column))
                    limits.check_cells_in_all(cell_count := cell_count + len(rows) * len(columns))
                    limits.check_unpacked_size(text_length := text_length + len(shown) * len(rows) * len(columns))
                    _note_cell(survey, cell, shown.strip(), rows, columns)
            # A sheet ends with one empty row that is repeated a million times.
            if is_filled or len(rows) <= limits.ROWS_BETWEEN_REPORTS:
                _note_rows(survey, element, rows, heights.get(element.get(f"{_TABLE}style-name", ""), USUAL_HEIGHT))
        if count % limits.ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    return found


def _note_rows(survey: Survey, element: Element, rows: range, height: float) -> None:
    rows = range(rows.start, min(rows.stop, limits.MOST_ROWS))
    if (visibility := element.get(f"{_TABLE}visibility", "visible")) != "visible":
        survey.hidden.update(rows)
        survey.is_filtered |= visibility == "filter"
    survey.heights.own |= dict.fromkeys(rows, height)


def _note_merge(survey: Survey, cell: Element, place: Place) -> None:
    rows, columns = cell.get(f"{_TABLE}number-rows-spanned"), cell.get(f"{_TABLE}number-columns-spanned")
    if rows or columns:
        survey.merges.append(Merge(*place, int(rows or 1), int(columns or 1)))


def _note_cell(survey: Survey, cell: Element, shown: str, rows: range, columns: range) -> None:
    if code := _format(cell, shown):
        for column in columns:
            survey.formats[column] |= dict.fromkeys(rows, code)
    elif cell.get(f"{_TABLE}formula"):
        for place in ((row, column) for row in rows for column in columns):
            if cell.get(_KIND_IN_CALC) == "error":
                survey.texts[place] = Broken(shown or "#N/A")
            elif not (len(cell) or cell.get(f"{_OFFICE}value-type")):
                survey.note_uncalculated(place)


def _format(cell: Element, shown: str) -> str:
    kind, value = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_OFFICE}value", "")
    if kind == "percentage":
        return "0%"
    if kind == "currency" and (currency := cell.get(f"{_OFFICE}currency")):
        words = re.search(r"(/|\bper\b).*", shown)
        return "0.00" + quoted(f" {currency} {words[0]}" if words else f" {currency}")
    return format_showing(float(value), shown) if value and value != shown and kind in ("float", "currency") else ""


def _pictures(package: Package, parent: Element, place: Place) -> Iterator[Floating]:
    """Those of a cell are measured from its corner, and those of the page from the first cell's."""
    for child in parent:
        for frame in () if child.tag.endswith("}p") else (child, *child.iterfind(".//{*}frame")):
            # A frame may have its picture in several formats, the plainest last. A chart's is no picture.
            parts = [normpath(attribute(image, "href")) for image in frame.iterfind("{*}image")]
            if parts and frame.find("{*}object") is None and (picture := package.picture(parts[-1])):
                top = _points(attribute(frame, "y"))
                bottom = top + (_points(attribute(frame, "height")) or 1)
                yield Floating(picture, place[1], Edge(place[0], top), Edge(place[0], bottom))


def _points(length: str) -> float:
    return float(length[:-2]) * _POINTS[length[-2:]] if length[-2:] in _POINTS else 0
