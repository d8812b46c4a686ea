"""Finding rows of headings: the first, below whatever stands above it, and those of later sections."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import islice
from typing import NamedTuple

from index.model.notation import WorkbookNumber
from index.sheets.files.cells import Broken, WorkbookDate
from index.sheets.files.limits import MOST_COLUMNS
from index.sheets.meanings.columns import recognised
from index.sheets.meanings.headings import Meaning

ROWS_SEARCHED = 50
LONGEST_HEADING = 200
# A year may head a column of prices.
_FIGURE = re.compile(r"(?!20\d\d$)[-$€£ ]*\d[\d.,]*[$€£% ]*")
_CODE = re.compile(r"\S*\d\d\S*|[A-Za-z]+-?\d")


class Header(NamedTuple):
    """Of two readings of a file, the greater is the likelier."""

    has_sku: bool
    known: int
    width: int
    position: int


def find_header(rows: Iterable[Sequence[str]]) -> Header:
    """The first row with the most known headings or, if none has any to speak of, the first that is fairly full."""
    worded = ([cell for cell in row if is_worded(cell)] for row in rows)
    candidates = list(islice((_as_header(at, cells) for at, cells in enumerate(worded) if cells), ROWS_SEARCHED))
    if not candidates:
        return Header(False, 0, 0, 0)
    widest = max(each.width for each in candidates)
    best = max(candidates, key=lambda each: (each.known, each.has_sku))
    if best.has_sku or best.known > 2:
        return best
    return next(each for each in candidates if 2 * each.width > widest)


def first_header(rows: Sequence[Sequence[str]], best: int) -> int:
    """The best header may be a later section's. An earlier one has products between itself and that."""
    seen = {cell.casefold() for cell in rows[best]}
    for at, cells in enumerate(rows[:best]):
        if any(cells) and not any(map(is_code, cells)) and is_header(cells, seen):
            sku_at = place_of_sku(cells)
            codes = (below[sku_at] for below in rows[at + 1 : best + 1] if sku_at < len(below))
            if any(is_code(code) or is_figure(code) for code in codes):
                return at
    return best


def place_of_sku(headings: Sequence[str]) -> int:
    """Or else the first."""
    return next((at for at, heading in enumerate(headings) if meaning_of(heading) is Meaning.SKU), 0)


def is_header(cells: Sequence[str], seen: Set[str]) -> bool:
    """It has no figure, and either names the SKUs and one thing more or is mostly headings.

    `seen` are the headings of other sections, in lower case.
    """
    if any(is_figure(cell) and cell not in seen for cell in cells):
        return False
    filled = [cell for cell in cells if is_worded(cell)]
    like = sum(cell.casefold() in seen or is_known(cell) for cell in filled)
    return like >= 2 if Meaning.SKU in map(meaning_of, filled) else like > 2 and 2 * like > len(filled)


def meaning_of(cell: str) -> Meaning:
    return recognised(cell).meaning if 0 < len(cell) <= LONGEST_HEADING else Meaning.FIELD


def is_known(cell: str) -> bool:
    """A field such as `Colour` or `Dealer price` is a known heading too."""
    return meaning_of(cell) is not Meaning.FIELD or (len(cell) <= LONGEST_HEADING and bool(recognised(cell).role))


def is_worded(cell: str) -> bool:
    return any(map(str.isalnum, cell))


def is_figure(cell: str) -> bool:
    is_value = isinstance(cell, WorkbookNumber | WorkbookDate | Broken) and not re.fullmatch(r"20\d\d", cell)
    return is_value or bool(_FIGURE.fullmatch(cell))


def is_code(cell: str) -> bool:
    return len(cell) <= LONGEST_HEADING and bool(_CODE.fullmatch(cell))


def _as_header(position: int, cells: Sequence[str]) -> Header:
    meanings = set(map(meaning_of, cells[:MOST_COLUMNS]))
    return Header(Meaning.SKU in meanings, len(meanings - {Meaning.FIELD}), len(cells), position)
