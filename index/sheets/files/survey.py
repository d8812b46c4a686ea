"""What a worksheet has besides its values, and the grid that the two make.

Calamine gives only the values. It also lays out a sheet as one rectangle with a copy of each text, so a stray cell in
the far corner would ask for gigabytes and end the program. So each kind of workbook is surveyed first.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import lru_cache
from gettext import gettext as tr
from typing import NamedTuple

from descriptors.tasks import Progress, Task
from index.model.errors import SheetError
from index.model.notation import WorkbookNumber
from index.sheets.files import cells, limits
from index.sheets.files.cells import Broken, CellPicture, Grid, Uncalculated, WorkbookDate
from index.sheets.files.number_formats import shown, shown_text
from index.sheets.files.placement import Floating, RowHeights, rows_of_pictures

Place = tuple[int, int]
"""A row and a column, from zero."""


class Merge(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int


@dataclass
class Survey:
    formats: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By column and then row."""
    texts: dict[Place, str] = field(default_factory=dict)
    """What stands in the place of a cell's value."""
    merges: list[Merge] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    is_filtered: bool = False
    heights: RowHeights = field(default_factory=RowHeights)
    in_cells: dict[Place, CellPicture] = field(default_factory=dict)
    floating: list[Floating] = field(default_factory=list)

    def note_uncalculated(self, place: Place) -> None:
        self.texts[place] = Uncalculated(tr("(formula with no saved result)"))

    def grid(self, values: Iterable[Sequence[object]]) -> Task[Grid]:
        rows: list[list[str]] = []
        text_of = lru_cache(cells.TEXTS_SHARED, typed=True)(_text)
        for row, stored in enumerate(values):
            formats = [""] * len(stored)
            for column, by_row in self.formats.items():
                if row in by_row and column < len(formats):
                    formats[column] = by_row[row]
            rows.append(list(map(text_of, stored, formats)))
            if len(rows) % limits.ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Reading the sheet"))
        self._fill_out(rows)
        merges = [merge for merge in self.merges if merge.row < len(rows) and merge.column < len(rows[0])]
        limits.check_cells_in_all(sum(min(merge.rows, len(rows)) for merge in merges))
        merged = {
            (below, column): rows[row][column]
            for row, column, height, _ in merges
            for below in range(row + 1, min(row + height, len(rows)))
        }
        spans = {(merge.row, merge.column): merge.columns for merge in merges}
        hidden = {row: rows[row] for row in sorted(self.hidden) if row < len(rows) and any(rows[row])}
        for row in hidden:
            rows[row] = []
        uncalculated = sum(isinstance(text, Uncalculated) for (row, _), text in self.texts.items() if row not in hidden)
        return Grid(rows, merged, spans, hidden, self.is_filtered, self._pictures(rows, merges), uncalculated)

    def _fill_out(self, rows: list[list[str]]) -> None:
        """To one rectangle, with the texts that replace values."""
        height = max([len(rows), *(row + 1 for row, _ in self.texts)])
        width = max([0, *map(len, rows), *(column + 1 for _, column in self.texts)])
        limits.check_extent(height, width)
        rows += ([] for _ in range(height - len(rows)))
        for texts in rows:
            texts += [""] * (width - len(texts))
        for (row, column), text in self.texts.items():
            rows[row][column] = text

    def _pictures(self, rows: list[list[str]], merges: Sequence[Merge]) -> dict[int, list[CellPicture]]:
        if not (self.in_cells or self.floating):
            return {}
        limits.check_pictures(len(self.in_cells) + len(self.floating))
        filled = [row for row, texts in enumerate(rows) if any(texts)]
        blocks = {
            (row, column): range(top, min(top + height, len(rows)))
            for top, column, height, _ in merges
            if height > 1
            for row in range(top, min(top + height, len(rows)))
        }
        self.heights.lay_out(len(rows), self.hidden)
        return rows_of_pictures(self.in_cells, self.floating, self.heights, filled, blocks)


def chosen(wanted: Sequence[str], visible: Sequence[str], every: Sequence[str]) -> list[str]:
    """The worksheets to read: those that are wanted, in any letter case, or else the visible ones."""
    names = {name.strip().casefold(): name for name in every} | {name: name for name in every}
    found = []
    for name in wanted:
        if (known := names.get(name, names.get(name.strip().casefold()))) is None:
            message = tr("The workbook has no worksheet “{name}”. It has: {names}.")
            raise SheetError(message.format(name=name, names=", ".join(every)))
        found.append(known)
    return list(dict.fromkeys(found or visible))


def _text(value: object, number_format: str) -> str:
    match value:
        case Broken() | WorkbookNumber():
            return value
        case str():
            text = cells.read(value)
            return text if "@" not in number_format or isinstance(text, Broken) else shown_text(text, number_format)
        case bool():
            return str(value).upper()
        case int() | float():
            return shown(value, number_format)
        case datetime() if value.time() == time():
            return WorkbookDate(value.date())
        case date():
            return WorkbookDate(value)
    return str(value)
