"""Surveying an .xlsx workbook."""

from functools import lru_cache
from gettext import gettext as tr
from typing import NamedTuple
from xml.etree.ElementTree import Element

from descriptors.tasks import Progress, Task
from index.sheets.files import limits
from index.sheets.files.drawings import floating_pictures, rich_value_pictures, wps_pictures
from index.sheets.files.number_formats import BUILT_IN, adds_to_text
from index.sheets.files.package import Package, attribute
from index.sheets.files.placement import USUAL_HEIGHT
from index.sheets.files.survey import Place, Survey

WORKBOOK = "xl/workbook.xml"
_TRUE = ("1", "true")


class _Results(NamedTuple):
    """Of a worksheet's formulas."""

    noughts: list[Place]
    calculated_columns: set[int]


class XlsxSurveyor:
    def __init__(self, package: Package) -> None:
        self._package = package
        book, links = package.tree(WORKBOOK), package.links(WORKBOOK)
        self._links = {each.get("name"): links.get(attribute(each, "id")) for each in book.iterfind("{*}sheets/*")}
        self._awaits_calculation = any(each.get("fullCalcOnLoad") in _TRUE for each in book.iterfind("{*}calcPr"))
        self._styles = _styles(package.tree("xl/styles.xml"))
        self._text_styles = {style: code for style, code in self._styles.items() if adds_to_text(code)}
        self._lengths = [sum(map(len, each.itertext())) for each in package.elements("xl/sharedStrings.xml", "si")]
        self._text_length = 0
        self._rich_values, self._wps_pictures = rich_value_pictures(package), wps_pictures(package)

    def survey(self, worksheet: str) -> Task[Survey]:
        if not (link := self._links[worksheet]):
            raise LookupError(worksheet)
        survey = Survey(floating=list(floating_pictures(self._package, link.part)))
        results = _Results([], set())
        row, width = -1, 0
        for count, element in enumerate(self._package.elements(link.part, "row", "sheetFormatPr", "filterColumn")):
            if element.tag.endswith("row"):
                row = int(element.get("r") or row + 2) - 1
                if used := self._survey_row(element, row, survey, results):
                    limits.check_extent(row + 1, width := max(width, used))
                    limits.check_unpacked_size(self._text_length)
            elif element.tag.endswith("filterColumn"):
                survey.is_filtered |= len(element) > 0
            else:
                survey.heights.usual = float(element.get("defaultRowHeight") or 0) or USUAL_HEIGHT
            if count % limits.ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Reading the sheet"))
        # XlsxWriter saves nought for every result, and asks Excel to calculate. Excel does not ask that of itself.
        for place in results.noughts:
            if self._awaits_calculation and place[1] not in results.calculated_columns:
                survey.note_uncalculated(place)
        return survey

    def _survey_row(self, cells: Element, row: int, survey: Survey, results: _Results) -> int:
        """How many columns its values reach over."""
        height = cells.get("ht")
        if cells.get("hidden") in _TRUE or (height and not float(height)):
            survey.hidden.add(row)
        elif height and survey.floating:
            survey.heights.own[row] = float(height)
        column, used = -1, 0
        for cell in cells:
            column = _column(reference.rstrip("0123456789")) if (reference := cell.get("r")) else column + 1
            if not len(cell):
                continue
            used, kind = max(used, column + 1), cell.get("t", "n")
            if code := (self._styles if kind == "n" else self._text_styles).get(cell.get("s", "0")):
                survey.formats[column][row] = code
            if kind == "s":
                self._text_length += self._lengths[int(cell[-1].text)] if cell[-1].text else 0
            elif kind == "e" and (picture := self._rich_values.get(cell.get("vm", ""))):
                survey.in_cells[row, column], survey.texts[row, column] = picture, ""
            elif cell[0].tag.endswith("}f"):
                self._survey_formula(cell, (row, column), survey, results)
        return used

    def _survey_formula(self, cell: Element, place: Place, survey: Survey, results: _Results) -> None:
        formula, result = cell[0].text or "", cell[1].text if len(cell) > 1 else None
        if 'DISPIMG("' in formula and (picture := self._wps_pictures.get(formula.split('"')[1])):
            survey.in_cells[place], survey.texts[place] = picture, ""
        elif result == "0":
            results.noughts.append(place)
        elif result:
            if cell.get("t") != "e":
                results.calculated_columns.add(place[1])
        elif len(cell) == 1 or cell.get("t") not in ("str", "inlineStr"):  # An empty text is a result.
            survey.note_uncalculated(place)


def _styles(root: Element) -> dict[str, str]:
    """The number format of each cell style."""
    own = {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | {number: code for number, code in own.items() if code != "General"}
    styles = enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    return {str(number): codes.get(int(style.get("numFmtId", 0)), "") for number, style in styles}


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
