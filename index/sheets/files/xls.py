"""Reading an .xls workbook through xlrd, which unlike calamine tells its formats and hidden rows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import StringIO

import xlrd
from python_calamine import PasswordError
from xlrd.sheet import Sheet

from descriptors.tasks import Task
from index.sheets.files import limits
from index.sheets.files.cells import Broken, Grid
from index.sheets.files.number_formats import BUILT_IN
from index.sheets.files.survey import Merge, Survey, chosen

_PLAIN_KINDS = {xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK, xlrd.XL_CELL_TEXT, xlrd.XL_CELL_NUMBER}
_FIRST_OWN_FORMAT = 164


def open_xls(data: bytes) -> xlrd.Book | None:
    """None if xlrd cannot read it. It is stricter than calamine, and fails in many ways."""
    try:
        return xlrd.open_workbook(file_contents=data, logfile=StringIO(), formatting_info=True, ragged_rows=True)
    except Exception as error:
        if "is encrypted" in str(error):
            raise PasswordError from error
        return None


def read_xls(book: xlrd.Book, wanted: Sequence[str]) -> Task[list[Grid]]:
    own = {number: each.format_str for number, each in book.format_map.items() if number >= _FIRST_OWN_FORMAT}
    codes = BUILT_IN | {number: code for number, code in own.items() if code != "General"}
    styles = {number: code for number, style in enumerate(book.xf_list) if (code := codes.get(style.format_key))}
    visible = tuple(sheet.name for sheet in book.sheets() if not sheet.visibility)
    grids, cell_count = [], 0
    for name in chosen(wanted, visible, book.sheet_names()):
        sheet = book.sheet_by_name(name)
        limits.check_cells_in_all(cell_count := cell_count + sum(map(sheet.row_len, range(sheet.nrows))))
        survey = Survey(
            merges=[Merge(top, left, bottom - top, right - left) for top, bottom, left, right in sheet.merged_cells],
            hidden={row for row, info in sheet.rowinfo_map.items() if info.hidden},
        )
        grid = yield from survey.grid(_values(sheet, book, styles, survey))
        grids.append(replace(grid, worksheet=name, worksheets=visible))
    return grids


def _values(sheet: Sheet, book: xlrd.Book, styles: dict[int, str], survey: Survey) -> Iterator[list[object]]:
    """It notes each row's formats as it goes."""
    for row in range(sheet.nrows):
        values: list[object] = list(sheet.row_values(row))
        while values and values[-1] == "":
            values.pop()
        for column in range(len(values)) if styles else ():
            if code := styles.get(sheet.cell_xf_index(row, column)):
                survey.formats[column][row] = code
        if not _PLAIN_KINDS.issuperset(kinds := sheet.row_types(row)):
            values = [_value(value, kind, book) for value, kind in zip(values, kinds, strict=False)]
        yield values


def _value(value: object, kind: int, book: xlrd.Book) -> object:
    if kind == xlrd.XL_CELL_DATE and isinstance(value, float):
        with suppress(OverflowError, ValueError):
            moment = xlrd.xldate_as_datetime(value, book.datemode)
            return moment if value >= 1 else moment.time()
    if kind == xlrd.XL_CELL_ERROR and isinstance(value, int):
        return Broken(xlrd.error_text_from_code.get(value, "#N/A"))
    return bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value
