"""Joining a header that is written on several rows: `Price` above `SF` and `Carton`, or `Width` above `mm`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from index.model.records import Unit
from index.model.units import NO_MARKS, marks
from index.sheets.files.cells import Grid, one_line
from index.sheets.meanings.headings import LENGTHS, Meaning
from index.sheets.tables.header import LONGEST_HEADING, is_figure, is_known, is_worded, meaning_of

_PACKS = (Unit.BOX, "pallet")
_TURNED_BY_A_WORD = (Meaning.FIELD, Meaning.QUANTITY, *LENGTHS)
"""`Qty` with `per box` is not the stock, and `Size` with `Box` not the tile's."""
LONGEST_ABBREVIATION = 3


class Tiers(NamedTuple):
    headings: list[str]
    rows: range
    """The rows that hold nothing but headings."""
    rest_above: list[str]
    """What the row above them has, apart from headings."""


class _Pair(NamedTuple):
    upper: str
    lower: str
    is_group: bool
    """The upper text stands over several columns."""


def joined_header(grid: Grid, position: int) -> Tiers:
    headings, first, last = grid.rows[position], position, position
    above = grid.rows[position - 1] if position else []
    if any(above) and not any(map(is_figure, above)):
        filled = [at for at, cell in enumerate(above) if cell]
        are_groups = len(filled) > 1 and not above[0] and any(map(is_known, above))
        pairs = _pairs(grid, position - 1, above, headings, spreads_freely=are_groups)
        helping = [at for at in filled if _helps(pairs[at]) or (len(filled) > 1 and pairs[at].is_group)]
        if 2 * len(helping) > len(filled):
            headings, first = _joined(pairs), position - 1
            above = grid.rows[first - 1] if first else []
        elif 2 * len(filled) <= sum(map(bool, headings)):
            # A title may share its row with a heading or two.
            used = {above[at] for at in helping if at != filled[0] and _helps(pairs[at])}
            headings = _joined([pair if pair.upper in used else _Pair("", pair.lower, False) for pair in pairs])
            above = ["" if cell in used else cell for cell in above]
    below = grid.rows[position + 1] if position + 1 < len(grid.rows) else []
    if any(below) and _continues(pairs := _pairs(grid, position, headings, below, spreads_freely=True)):
        headings, last = _joined(pairs), position + 1
    return Tiers(headings, range(first, last + 1), above)


def _pairs(grid: Grid, row: int, upper: Sequence[str], lower: Sequence[str], *, spreads_freely: bool) -> list[_Pair]:
    """A merged cell is over all its columns. A CSV file has lost its merges, and leaves blanks to the right instead."""
    pairs = [_Pair(over, under, False) for over, under in zip_longest(upper, lower, fillvalue="")]
    has_merges = any((row, at) in grid.spans for at in range(len(upper)))
    for start, text in enumerate(upper):
        end = start + 1
        reach = min(start + grid.spans.get((row, start), 1), len(pairs)) if has_merges else len(pairs)
        while text and end < reach and not pairs[end].upper and pairs[end - 1].lower and pairs[end].lower:
            is_over = all(_helps(_Pair(text, pairs[at].lower, True)) for at in (start, end))
            if not (has_merges or spreads_freely or is_over):
                break
            end += 1
        if end > start + 1:
            pairs[start:end] = [_Pair(text, pair.lower, True) for pair in pairs[start:end]]
    return pairs


def _continues(pairs: Sequence[_Pair]) -> bool:
    """Whether the lower row is more of the header, and not the first product or a title."""
    if any(is_figure(pair.lower) for pair in pairs):
        return False
    meanings = [meaning_of(pair.upper) for pair in pairs]
    naming = [pairs[meanings.index(each)] for each in (Meaning.SKU, Meaning.NAME) if each in meanings] or pairs[:1]
    for pair in naming:
        if is_worded(pair.lower) and not (is_known(pair.lower) or pair.is_group or _changes_meaning(pair)):
            return False
    worded = [pair for pair in pairs if is_worded(pair.lower) or _is_units(pair.lower)]
    telling = [pair for pair in worded if pair.is_group or _is_units(pair.lower) or _is_heading(pair)]
    others = [pair for pair in worded if pair not in telling and len(pair.lower) > LONGEST_ABBREVIATION]
    return len(telling) > len(others)


def _is_heading(pair: _Pair) -> bool:
    return _changes_meaning(pair) if pair.upper else is_known(pair.lower)


def _changes_meaning(pair: _Pair) -> bool:
    return meaning_of(f"{pair.upper} {pair.lower}") not in (Meaning.FIELD, meaning_of(pair.upper))


def _helps(pair: _Pair) -> bool:
    """Whether the upper text adds to the heading below it."""
    upper, lower, _ = pair
    if not lower:
        return is_known(upper)
    if _is_units(lower):
        return is_known(upper) or _is_units(upper) or pair.is_group
    if _is_units(upper):
        return meaning_of(lower) in (Meaning.PRICE, Meaning.COST, *_TURNED_BY_A_WORD)
    return is_known(f"{upper} {lower}") or (not is_known(lower) and is_known(f"{lower} {upper}"))


def _joined(pairs: Sequence[_Pair]) -> list[str]:
    counts = Counter(pair.lower for pair in pairs)
    return [_heading(pair, is_repeated=counts[pair.lower] > 1) for pair in pairs]


def _heading(pair: _Pair, *, is_repeated: bool) -> str:
    if not pair.upper or not pair.lower.strip("-\u2013\u2014"):
        return pair.upper or pair.lower
    upper, lower = one_line(pair.upper), one_line(pair.lower)
    if _is_units(upper) and _is_units(lower) and not re.search(r"/|\bper\b", f"{upper} {lower}", re.IGNORECASE):
        is_upper_the_pack = marks(upper).unit in _PACKS and marks(lower).unit != "pallet"
        return f"{lower} per {upper}" if is_upper_the_pack else f"{upper} per {lower}"
    if _is_units(lower) and not _is_units(upper):
        both = f"{upper} ({lower.strip('()[]')})"
        if pair.is_group and not (is_known(upper) or is_known(both)) and meaning_of(lower) not in _TURNED_BY_A_WORD:
            return lower  # As `SF/Box` below `Packaging`.
        return both if is_known(both) or meaning_of(upper) in _TURNED_BY_A_WORD else upper
    choices = [f"{upper} {lower}", f"{lower} {upper}"]
    # A group such as `Dimensions (mm)` has nothing to add to `Width` but its unit.
    if pair.is_group and not is_repeated and meaning_of(lower) is not Meaning.QUANTITY:
        if units := " ".join(filter(None, (marks(upper).currency, marks(upper).unit, marks(upper).length))):
            choices.append(f"{lower} ({units})")
        choices.append(lower)
    elif meaning_of(lower) in (Meaning.SKU, Meaning.NAME) and not is_known(upper) and not is_repeated:
        choices.append(lower)
    return next(filter(is_known, choices), choices[0])


def _is_units(text: str) -> bool:
    return len(text) <= LONGEST_HEADING and (found := marks(text)) != NO_MARKS and not found.rest
