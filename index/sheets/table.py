"""A sheet as recognised columns over numbered rows."""

import stat
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import reduce
from gettext import gettext as tr
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, Self

from descriptors.tasks import Progress, Task
from index.model.errors import SheetError
from index.model.movements import now
from index.model.notation import WorkbookNumber
from index.model.units import NO_MARKS, Marks, marks
from index.sheets.columns import Column, Layout, Remapping, has_field_prefix, layout_of, recognise, remapped
from index.sheets.files import limits
from index.sheets.files.cells import CellPicture, Grid, one_line
from index.sheets.files.delimited import read_delimited
from index.sheets.header import find_header
from index.sheets.headings import Meaning

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SheetRow(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """At least one for each column."""
    worksheet: str = ""
    """If the table is made of several."""
    covered: Mapping[int, str] = MappingProxyType({})
    """By column, the text of a merged cell above that reaches down into this row."""
    pictures: Sequence[CellPicture] = ()
    """Those placed on this row, from left to right."""


@dataclass(frozen=True)
class SheetTable:
    path: Path
    layout: Layout
    columns: tuple[Column, ...]
    rows: list[SheetRow]
    grid: Grid
    saved_at: datetime
    """No count in it can be later than this."""
    worksheets: tuple[str, ...] = ()
    """All that are visible."""
    worksheets_read: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    """What the user should know of how the file was read."""
    preamble: list[str] = field(default_factory=list)
    """The lines above the header, which may say that prices exclude tax."""

    def remapped(self, remappings: Iterable[Remapping]) -> Self:
        return replace(self, columns=reduce(remapped, remappings, self.columns))


def read_table(path: Path, *, encoding: str | None = None, worksheets: Sequence[str] = ()) -> Task[SheetTable]:
    """The file's first bytes say what it is, whatever its name says."""
    yield Progress(tr("Reading the sheet"))
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise SheetError(tr("{} is not a file.").format(path))
    limits.check_file_size(status.st_size)
    data = path.read_bytes()
    if data.startswith(WORKBOOK_SIGNATURES):
        from index.sheets.files.workbook import read_workbook

        grid = yield from read_workbook(data, next(iter(worksheets), None), lambda grid: find_header(grid.rows).has_sku)
    else:
        grid = (yield from read_delimited(data, encoding, lambda rows: find_header(rows)[:-1])) if data else Grid([])
    if not (header := find_header(grid.rows)).width:
        raise SheetError(tr("The sheet is empty."))

    top = grid.rows[header.position]
    below = enumerate(grid.rows[header.position + 1 :], start=header.position + 2)
    covered: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in grid.merged.items():
        covered[row + 1][column] = text
    rows = [
        SheetRow(number, cells, "", covered.get(number, {})) for number, cells in below if any(cells) and cells != top
    ]
    headings = _headings(top, rows)
    columns = recognise(headings, [row.cells for row in rows])
    if rows and _is_row_of_units(rows[0].cells, columns):
        columns = tuple(map(_with_units, columns, rows.pop(0).cells + [""] * len(columns)))
    for row in rows:
        row.cells.extend([""] * (len(columns) - len(row.cells)))
    saved_at = min(datetime.fromtimestamp(max(status.st_mtime, 0), UTC), now())
    read = (grid.worksheet,) if grid.worksheet else ()
    notes = _notes(grid, columns, rows)
    return SheetTable(path, layout_of(headings), columns, rows, grid, saved_at, grid.worksheets, read, notes)


def _notes(grid: Grid, columns: Sequence[Column], rows: Sequence[SheetRow]) -> list[str]:
    notes = []
    if grid.encoding:
        notes.append(tr("The file is not Unicode, and was read as {}. Check its accents.").format(grid.encoding))
    if len(grid.worksheets) > 1:
        notes.append(tr("Only the worksheet “{}” is read.").format(grid.worksheet))
    coded = [at for at, column in enumerate(columns) if column.meaning in (Meaning.SKU, Meaning.SHADE)]
    if grid.lacks_formats and any(isinstance(row.cells[at], WorkbookNumber) for row in rows for at in coded):
        notes.append(tr("Some codes are numbers. If a format gives them leading zeros, save the file as .xlsx."))
    return notes


def _headings(top: Sequence[str], rows: Sequence[SheetRow]) -> list[str]:
    """No two alike. A column with no heading is named by its number, or left blank if it is empty too."""
    headings: list[str] = []
    for position, text in enumerate(top):
        if not text and any(position < len(row.cells) and row.cells[position] for row in rows):
            text = tr("Column {}").format(position + 1)
        heading = text if has_field_prefix(text) else one_line(text)
        if heading and heading in headings:
            heading = next(other for number in count(2) if (other := f"{heading} ({number})") not in headings)
        headings.append(heading)
    return headings


def _is_row_of_units(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    """It has nothing but units and dashes in the columns that are understood, and no SKU."""
    understood = [
        marks(cell) == NO_MARKS if column.meaning is Meaning.SKU else not marks(cell).rest
        for column, cell in zip(columns, cells, strict=False)
        if cell and column.meaning is not Meaning.FIELD
    ]
    return bool(understood) and all(understood)


def _with_units(column: Column, units: str) -> Column:
    own, below = column.marks, marks(units)
    found = Marks(own.length or below.length, own.unit or below.unit, own.currency or below.currency, own.rest)
    return replace(column, marks=found)
