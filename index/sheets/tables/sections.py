"""A worksheet as sections, each with its own headings over its rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from gettext import gettext as tr
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from descriptors.tasks import Progress, Task
from index.sheets.files.cells import CellPicture, Grid, one_line
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.meanings.columns import Column, has_field_prefix, recognise
from index.sheets.meanings.headings import Layout, Meaning, layout_of
from index.sheets.tables.header import (
    ROWS_SEARCHED,
    find_header,
    first_header,
    is_code,
    is_figure,
    is_header,
    is_known,
    meaning_of,
    place_of_sku,
)
from index.sheets.tables.tiers import Tiers, joined_header

_UNCOVERED: Mapping[int, str] = MappingProxyType({})


class SheetRow(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """At least one for each column."""
    worksheet: str = ""
    """If the table is made of several."""
    covered: Mapping[int, str] = _UNCOVERED
    """By column, the text of a merged cell above that reaches down into this row."""
    pictures: Sequence[CellPicture] = ()
    """Those placed on this row, from left to right."""


class Section(NamedTuple):
    columns: tuple[Column, ...]
    rows: list[SheetRow]


@dataclass(frozen=True, eq=False)
class Worksheet:
    grid: Grid
    """Its rows have gone into the sections."""
    sections: list[Section]
    preamble: list[str]

    @property
    def name(self) -> str:
        return self.grid.worksheet


class _Run(NamedTuple):
    """The rows between one header and the next."""

    headings: list[str]
    title: list[SheetRow]
    rows: list[SheetRow]


def divided(grid: Grid) -> Task[Worksheet]:
    grid = _with_header_shown(grid)
    if not (best := find_header(grid.rows)).width:
        return Worksheet(replace(grid, rows=[]), [], [])
    position = first_header(grid.rows, best.position)
    # In a web shop's export, cells such as `Size` are the names of options.
    is_plain = layout_of(grid.rows[position]) is Layout.PLAIN
    tiers = joined_header(grid, position)
    runs = [_Run(tiers.headings, _title(tiers), [])]
    preamble = [" ".join(filter(None, cells)) for cells in grid.rows[: tiers.rows.start] if any(cells)]

    covered: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), text in grid.merged.items():
        covered[row][column] = text
    top = _spelling(grid.rows[position])
    seen, sku_at = set(top), place_of_sku(tiers.headings)
    for at in range(tiers.rows.stop, len(grid.rows)):
        if at % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
        if at in tiers.rows or not any(cells := grid.rows[at]):
            continue
        is_product = sku_at < len(cells) and is_code(cells[sku_at]) and cells[sku_at].casefold() not in seen
        if not is_product and is_plain and _is_retitled(cells, top):
            runs[-1].rows.append(SheetRow(at + 1, cells[:1]))
            continue
        if is_product or not (_spelling(cells) == top or (is_plain and is_header(cells, seen))):
            runs[-1].rows.append(SheetRow(at + 1, cells, "", covered.get(at, _UNCOVERED), grid.pictures.get(at, ())))
            continue
        tiers = joined_header(grid, at)
        title, earlier = _title(tiers), runs[-1].rows
        while earlier and earlier[-1].number > tiers.rows.start - len(title):
            earlier.pop()
        # A header that is repeated at the top of a page may leave out its units.
        is_repeat = tiers.headings == cells and _spelling(cells) == top
        runs.append(_Run(runs[-1].headings if is_repeat else tiers.headings, title, []))
        top, sku_at = _spelling(cells), place_of_sku(runs[-1].headings)
        seen.update(top)
    return Worksheet(replace(grid, rows=[], merged={}, spans={}), _recognised(runs), preamble)


def unique(heading: str, taken: Sequence[str]) -> str:
    if heading and heading in taken:
        return next(other for number in count(2) if (other := f"{heading} ({number})") not in taken)
    return heading


def _with_header_shown(grid: Grid) -> Grid:
    """A hidden row serves as the header if no other can."""
    if not grid.hidden or find_header(grid.rows).has_sku:
        return grid
    hidden = find_header(grid.hidden.get(at, []) for at in range(ROWS_SEARCHED))
    if not hidden.has_sku:
        return grid
    rest, rows = dict(grid.hidden), list(grid.rows)
    rows[hidden.position] = rest.pop(hidden.position)
    return replace(grid, rows=rows, hidden=rest)


def _is_retitled(cells: Sequence[str], top: tuple[str, ...]) -> bool:
    """The header again, with a section's title in the place of its first heading."""
    return (
        len(top) > 2
        and _spelling(cells[1:]) == top[1:]
        and bool(cells[0])
        and not is_known(cells[0])
        and cells[0].casefold() != top[0]
    )


def _title(tiers: Tiers) -> list[SheetRow]:
    """The row directly above a header, if it has a few words that could not be taken for a product or a label."""
    words = {at: cell for at, cell in enumerate(tiers.rest_above) if cell}
    if not 0 < 2 * len(words) < sum(map(bool, tiers.headings)) or max(words) >= len(tiers.headings):
        return []
    if any(is_figure(cell) or is_code(cell) or cell.endswith((":", "=")) for cell in words.values()):
        return []
    if len(words) > 1 and (place_of_sku(tiers.headings) in words or meaning_of(words[min(words)]) is not Meaning.FIELD):
        return []
    return [SheetRow(tiers.rows.start, tiers.rest_above[: len(tiers.headings)])]


def _spelling(cells: Sequence[str]) -> tuple[str, ...]:
    """The same for a header that is repeated in another letter case."""
    folded = [cell.casefold() for cell in cells]
    while folded and not folded[-1]:
        folded.pop()
    return tuple(folded)


def _recognised(runs: Sequence[_Run]) -> list[Section]:
    """Runs with the same headings are recognised together, by all their rows."""
    alike: defaultdict[tuple[str, ...], list[_Run]] = defaultdict(list)
    for run in runs:
        alike[_spelling(run.headings)].append(run)
    columns = {}
    for spelling, group in alike.items():
        rows = [row.cells for run in group for row in run.rows]
        columns[spelling] = recognise(_headings(group[0].headings, rows), rows)
    sections = [Section(columns[_spelling(run.headings)], run.title + run.rows) for run in runs]
    for section in sections:
        for row in section.rows:
            row.cells.extend([""] * (len(section.columns) - len(row.cells)))
    return [section for section in sections if section.rows] or sections[:1]


def _headings(top: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """No two alike. A column with no heading is named by its number, or left blank if it is empty too."""
    headings: list[str] = []
    for position, text in enumerate(top):
        if not text and any(position < len(cells) and cells[position] for cells in rows):
            text = tr("Column {}").format(position + 1)
        headings.append(unique(text if has_field_prefix(text) else one_line(text), headings))
    return headings
