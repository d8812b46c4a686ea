"""Which rows a worksheet's pictures belong to. All lengths are in points."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from index.sheets.files.cells import CellPicture

USUAL_HEIGHT = 15.0


class Edge(NamedTuple):
    row: int
    below: float
    """How far below the top of that row."""


class Floating(NamedTuple):
    picture: CellPicture
    column: int
    top: Edge
    bottom: Edge


@dataclass
class RowHeights:
    usual: float = USUAL_HEIGHT
    own: dict[int, float] = field(default_factory=dict)
    _tops: list[float] = field(default_factory=list)

    def lay_out(self, rows: int, hidden: Set[int]) -> None:
        heights = (0 if row in hidden else self.own.get(row, self.usual) for row in range(rows))
        self._tops = list(accumulate(heights, initial=0.0))

    def level(self, edge: Edge) -> float:
        last = min(max(edge.row, 0), len(self._tops) - 1)
        return self._tops[last] + (edge.row - last) * self.usual + edge.below

    def row_at(self, level: float) -> int:
        return bisect_right(self._tops, level) - 1

    def is_hidden(self, row: int) -> bool:
        return 0 <= row < len(self._tops) - 1 and self._tops[row] == self._tops[row + 1]

    def covered(self, top: float, bottom: float) -> range:
        """The rows whose middles lie between these levels."""
        rows = range(len(self._tops) - 1)
        return range(bisect_left(rows, top, key=self._middle), bisect_left(rows, bottom, key=self._middle))

    def holder(self, top: float, bottom: float) -> int | None:
        """The row that has most of what lies between these levels."""
        row = self.row_at((top + bottom) / 2)
        if not 0 <= row < len(self._tops) - 1:
            return None
        return row if 2 * (min(bottom, self._tops[row + 1]) - max(top, self._tops[row])) > bottom - top else None

    def _middle(self, row: int) -> float:
        return (self._tops[row] + self._tops[row + 1]) / 2


def rows_of_pictures(
    in_cells: Mapping[tuple[int, int], CellPicture],
    floating: Sequence[Floating],
    heights: RowHeights,
    filled: Sequence[int],
    blocks: Mapping[tuple[int, int], range],
) -> dict[int, list[CellPicture]]:
    """`filled` lists the rows with any text, and `blocks` gives the rows of the merged cell at a row and column."""
    placed = list(in_cells.items())
    # Of the pictures that no row holds: the column, the places in `filled` of the rows covered, and the height.
    overflowing: list[tuple[CellPicture, int, range, float]] = []
    for picture, column, upper, lower in floating:
        top, bottom = heights.level(upper), heights.level(lower)
        if bottom <= top or heights.is_hidden(upper.row):
            continue
        middle = heights.row_at((top + bottom) / 2)
        if (middle, column) in blocks or heights.holder(top, bottom) is not None:
            placed.append(((middle, column), picture))
            continue
        rows = heights.covered(top, bottom)
        if covered := range(bisect_left(filled, rows.start), bisect_left(filled, rows.stop)):
            overflowing.append((picture, column, covered, bottom - top))

    starts = {(covered.start, column): height for _, column, covered, height in overflowing}
    for picture, column, covered, height in overflowing:
        # A list whose rows were never made taller has a picture like this one on the next row too. A banner has not.
        neighbours = (starts.get((covered.start + step, column), 0) for step in (-1, 1))
        if len(covered) <= 2 or any(height < 2 * other for other in neighbours):
            placed.append(((filled[covered.start], column), picture))

    found: defaultdict[int, dict[str, CellPicture]] = defaultdict(dict)
    for place, picture in sorted(placed, key=lambda each: each[0][1]):
        for row in blocks.get(place, [place[0]]):
            found[row].setdefault(picture.name, picture)
    return {row: list(pictures.values()) for row, pictures in found.items()}
