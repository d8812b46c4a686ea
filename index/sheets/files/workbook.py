"""Reading the worksheets of an Excel or OpenDocument workbook, as they are shown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from gettext import gettext as tr
from io import BytesIO
from pathlib import Path
from struct import error as StructError  # noqa: N812 - struct's own name for it says too little
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError
from python_calamine import SheetTypeEnum as SheetType
from python_calamine import SheetVisibleEnum as Visibility

from descriptors.tasks import Task
from index.model.errors import SheetError
from index.sheets.files import limits, ods, xlsb, xlsx
from index.sheets.files.cells import Broken, Grid
from index.sheets.files.foreign import refuse_foreign_office_file, refuse_foreign_zip
from index.sheets.files.package import ZIP_DAMAGE, Package
from index.sheets.files.survey import Merge, Survey, chosen
from index.sheets.files.xls import open_xls, read_xls

_DAMAGE = (*ZIP_DAMAGE, CalamineError, LookupError, ParseError, StructError)
_Surveyor = xlsx.XlsxSurveyor | xlsb.XlsbSurveyor | dict[str, Survey] | None
"""What surveys a worksheet when it is wanted, or else the surveys of all."""


def read_zipped_workbook(path: Path, wanted: Sequence[str]) -> Task[list[Grid]]:
    """The worksheets that are wanted, or else all the visible ones."""
    with _explained():
        package = Package(path)
        if not package.names & {xlsx.WORKBOOK, xlsb.WORKBOOK} and not ods.is_spreadsheet(package):
            refuse_foreign_zip(package.names)
        package.check_size()
        surveyor: _Surveyor
        if xlsx.WORKBOOK in package.names:
            surveyor = xlsx.XlsxSurveyor(package)
        elif xlsb.WORKBOOK in package.names:
            surveyor = xlsb.XlsbSurveyor(package)
        elif ods.has_password(package):
            raise PasswordError
        else:
            surveyor = yield from ods.survey_ods(package)
        return (yield from _read(package.without_pictures(), wanted, surveyor))


def read_old_workbook(data: bytes, wanted: Sequence[str]) -> Task[list[Grid]]:
    with _explained():
        if book := open_xls(data):
            return (yield from read_xls(book, wanted))
        refuse_foreign_office_file(data)
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise PasswordError
        return (yield from _read(BytesIO(data), wanted, None))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise SheetError(tr("The workbook has a password. Save a copy without one.")) from error
    except BaseException as error:
        if not _is_damage(error):
            raise
        raise SheetError(tr("The file is damaged, or is not a workbook. Save it again as .xlsx or CSV.")) from error


def _is_damage(error: BaseException) -> bool:
    """Calamine meets some damage with an OSError of its own, or a panic whose class it does not export."""
    is_cut_short = type(error) is OSError and error.errno is None
    return isinstance(error, _DAMAGE) or is_cut_short or type(error).__name__ == "PanicException"


def _read(file: BytesIO, wanted: Sequence[str], surveyor: _Surveyor) -> Task[list[Grid]]:
    with file, CalamineWorkbook.from_filelike(file) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetType.WorkSheet]
        visible = tuple(sheet.name for sheet in sheets if sheet.visible == Visibility.Visible)
        grids, cell_count = [], 0
        for name in chosen(wanted, visible, [sheet.name for sheet in sheets]):
            try:
                grid = yield from _grid(book, name, surveyor)
            except SheetError as error:
                raise SheetError(tr("Worksheet “{name}”: {cause}").format(name=name, cause=error)) from None
            limits.check_cells_in_all(cell_count := cell_count + sum(map(len, grid.rows)))
            grids.append(replace(grid, worksheet=name, worksheets=visible, lacks_formats=surveyor is None))
    return grids


def _grid(book: CalamineWorkbook, name: str, surveyor: _Surveyor) -> Task[Grid]:
    if isinstance(surveyor, dict):
        survey, sheet = surveyor[name], book.get_sheet_by_name(name, load_merged_cells=False)
    else:
        survey = (yield from surveyor.survey(name)) if surveyor else Survey()
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        corners = sheet.merged_cell_ranges
        survey.merges = [Merge(top, left, foot - top + 1, right - left + 1) for (top, left), (foot, right) in corners]
    return (yield from survey.grid(_values(sheet)))


def _values(sheet: CalamineSheet) -> Iterator[list[object]]:
    if sheet.start and sheet.end:
        limits.check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
        # The iterator gives the empty rows above the cells, but not the columns to their left.
        margin: list[object] = [""] * sheet.start[1]
        stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for values in stored:
            yield margin + [Broken(value.value) if type(value) is CellError else value for value in values]
