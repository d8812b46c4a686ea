"""Reading the cells of an Excel or OpenDocument workbook, as they are shown."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from gettext import gettext as tr
from io import BytesIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812 - zlib's own name for it says too little

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError
from python_calamine import SheetTypeEnum as SheetType
from python_calamine import SheetVisibleEnum as Visibility

from descriptors.tasks import Progress, Task
from index.model.errors import SheetError
from index.model.notation import WorkbookNumber
from index.model.units import marks
from index.sheets.files import cells, limits
from index.sheets.files.cells import Broken, Grid
from index.sheets.files.survey import Formats, survey_ods, survey_xlsx

_DAMAGE = (BadZipFile, CalamineError, EOFError, LookupError, NotImplementedError, ParseError, ValueError, ZlibError)


def read_workbook(data: bytes, worksheet: str | None, suits: Callable[[Grid], bool]) -> Task[Grid]:
    """That worksheet, or else the first visible one that `suits`."""
    try:
        return (yield from _read(data, worksheet, suits))
    except PasswordError as error:
        raise SheetError(tr("The workbook has a password. Save a copy without one.")) from error
    except _DAMAGE as error:
        raise SheetError(tr("The file is damaged, or is not a workbook. Save it again as .xlsx or CSV.")) from error


def _read(data: bytes, wanted: str | None, suits: Callable[[Grid], bool]) -> Task[Grid]:
    archive = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    if archive:
        limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    is_ods = bool(archive and "content.xml" in archive.namelist())
    formats = (yield from survey_ods(archive)) if archive and is_ods else {}
    with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetType.WorkSheet]
        visible = [sheet.name for sheet in sheets if sheet.visible == Visibility.Visible]
        first = None
        for name in [_named(wanted, [sheet.name for sheet in sheets])] if wanted else visible:
            if archive and not is_ods:
                formats = {name: (yield from survey_xlsx(archive, name))}
            sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            grid = yield from _grid(sheet, formats.get(name, {}), has_merges=not is_ods)
            grid = replace(grid, worksheet=name, worksheets=tuple(visible), lacks_formats=not archive)
            if suits(grid):
                return grid
            first = first if first and first.rows else grid
    return first or Grid([])


def _named(wanted: str, names: Sequence[str]) -> str:
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    message = tr("The workbook has no worksheet “{name}”. It has: {names}.")
    raise SheetError(message.format(name=wanted, names=", ".join(names)))


def _grid(sheet: CalamineSheet, formats: Formats, *, has_merges: bool) -> Task[Grid]:
    if not (sheet.start and sheet.end):
        return Grid([])
    limits.check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
    left = sheet.start[1]  # The iterator gives the empty rows above the cells, but not the columns to their left.
    rows: list[list[str]] = []
    stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(stored):
        rows.append([""] * left + [_text(value, formats.get((row, at), "")) for at, value in enumerate(values, left)])
        if len(rows) % limits.ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    merged = {
        (row, column): rows[top][column]
        for (top, column), (bottom, _) in (sheet.merged_cell_ranges if has_merges else ())
        for row in range(top + 1, min(bottom + 1, len(rows)))
        if column <= sheet.end[1]
    }
    return Grid(rows, merged)


def _text(value: object, number_format: str) -> str:
    match value:
        case str():
            return cells.read(value)
        case bool():
            return str(value).upper()
        case int() | float():
            return _shown(value, number_format)
        case CellError():
            return Broken(value.value)
        case datetime() if value.time() == time():
            return str(value.date())
    return str(value)


def _shown(value: float, number_format: str) -> WorkbookNumber:
    """With the zeros, currency or percent sign of its format, but never rounded by it."""
    digits, currency = _parts(number_format)
    # Excel keeps 15 digits. The rest are the noise of binary fractions.
    number = Decimal(f"{value:.15g}")
    if "%" in digits:
        return WorkbookNumber(f"{(100 * number).normalize():f}%")
    if value >= 0 and value % 1 == 0 and re.fullmatch(r"0[0 -]*0", digits):
        figures = list(f"{number:f}".zfill(digits.count("0")))
        tail = "".join(figures.pop() if place == "0" else place for place in reversed(digits))[::-1]
        return WorkbookNumber("".join(figures) + tail)
    whole, _, fraction = f"{number:f}".partition(".")
    fraction = fraction.ljust(digits.partition(".")[2].count("0"), "0")
    return WorkbookNumber(whole + (f".{fraction}" if fraction else "") + (f" {currency}" if currency else ""))


@lru_cache(maxsize=256)
def _parts(number_format: str) -> tuple[str, str | None]:
    """Its places for digits, and its currency."""
    positive = re.sub(r"[_*].|\\", "", number_format.partition(";")[0])
    words = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[0#?]", r" \1 ", positive)
    return re.sub(r'"[^"]*"|\[[^\]]*\]', "", positive).strip(), marks(words).currency
