"""Finding the row of headings below whatever title stands above it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from index.sheets.columns import recognised
from index.sheets.files.limits import MOST_COLUMNS
from index.sheets.headings import Meaning

ROWS_SEARCHED = 50
LONGEST_HEADING = 200


class Header(NamedTuple):
    """Of two readings of a file, the greater is the likelier."""

    has_sku: bool
    known: int
    width: int
    position: int


def find_header(rows: Iterable[Sequence[str]]) -> Header:
    """The first row with the most known headings or, if none has any to speak of, the first that is fairly full."""
    worded = ([cell for cell in row if any(map(str.isalnum, cell))] for row in rows)
    candidates = list(islice((_as_header(at, cells) for at, cells in enumerate(worded) if cells), ROWS_SEARCHED))
    if not candidates:
        return Header(False, 0, 0, 0)
    widest = max(each.width for each in candidates)
    best = max(candidates, key=lambda each: (each.known, each.has_sku))
    if best.has_sku or best.known > 2:
        return best
    return next(each for each in candidates if 2 * each.width > widest)


def _as_header(position: int, cells: Sequence[str]) -> Header:
    meanings = {recognised(cell).meaning for cell in cells[:MOST_COLUMNS] if len(cell) <= LONGEST_HEADING}
    return Header(Meaning.SKU in meanings, len(meanings - {Meaning.FIELD}), len(cells), position)
