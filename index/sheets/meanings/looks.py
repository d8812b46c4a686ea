"""What a column's cells look like, for where its heading says too little."""

import re
from collections.abc import Callable, Sequence

from descriptors.pictures.reading import SUFFIXES
from index.model.notation import marks_beside
from index.model.sizes import begins_with_size
from index.model.units import marks
from index.sheets.meanings.headings import WORDS, Meaning

Sample = Sequence[str]
"""Some of a column's cells, none of them blank."""

ROWS_SAMPLED = 200
MOST = 0.7
"""The rest may be titles, footnotes and odd cells."""
_CODE = re.compile(r"(?=.*\d)[^\W_][\w./-]{2,29}")
_PICTURE = re.compile(rf"\.({'|'.join(suffix[1:] for suffix in SUFFIXES)})\b", re.IGNORECASE)


def samples(rows: Sequence[Sequence[str]], width: int) -> list[Sample]:
    """One for each column, from rows that are spread over the sheet."""
    some = rows[:: len(rows) // ROWS_SAMPLED + 1]
    cells = ([row[place] for row in some if place < len(row)] for place in range(width))
    return [
        [cell for cell in column if any(map(str.isalnum, cell)) and cell not in WORDS["nothing"]] for column in cells
    ]


def numeric(sample: Sample) -> bool:
    return _mostly(sample, marks_beside)


def like_words(sample: Sample) -> bool:
    """Such as `In stock`, where a number was expected."""
    return len(sample) > 2 and not any(map(marks_beside, sample))


def like_sizes(sample: Sample) -> bool:
    return _mostly(sample, begins_with_size)


def like_codes(sample: Sample) -> bool:
    return _mostly(sample, _CODE.fullmatch) and not (like_sizes(sample) or _mostly(sample, _PICTURE.search))


def _is_code_column(heading: str, sample: Sample) -> bool:
    """Numbers alone could be anything."""
    return like_codes(sample) and not numeric(sample) and _is_varied(sample) and not _mostly(sample, _has_no_letter)


def _is_name_column(heading: str, sample: Sample) -> bool:
    is_short_text = _mostly(
        sample, lambda cell: len(cell) < 120 and re.search(r"[^\W\d_]{3}", cell) and "/" not in cell
    )
    return is_short_text and _is_varied(sample) and not (numeric(sample) or like_codes(sample) or like_sizes(sample))


def _is_price_column(heading: str, sample: Sample) -> bool:
    """A sum that the shop pays, or that only holds for now, must never become its price."""
    has_money = marks(heading).currency or _mostly(
        sample, lambda cell: (beside := marks_beside(cell)) and beside.currency
    )
    return numeric(sample) and bool(has_money or heading in WORDS["price"]) and heading not in WORDS["other-price"]


def _may_be_price_column(heading: str, sample: Sample) -> bool:
    has_cents = _mostly(sample, re.compile(r"\d[.,]\d\d$").search) and not (
        marks(heading).unit or marks(heading).length
    )
    return _is_price_column(heading, sample) or (has_cents and heading not in WORDS["other-price"])


def _is_quantity_column(heading: str, sample: Sample) -> bool:
    return numeric(sample) and heading in WORDS["quantity"] and heading not in WORDS["other-quantity"]


def _is_unit_column(heading: str, sample: Sample) -> bool:
    return _mostly(sample, lambda cell: marks(cell).unit and not marks(cell).rest and "tile" not in cell.lower())


def _is_varied(sample: Sample) -> bool:
    return len(sample) > 1 and len(set(sample)) >= MOST * len(sample)


def _has_no_letter(cell: str) -> bool:
    return not any(map(str.isalpha, cell))


def _mostly(sample: Sample, test: Callable[[str], object]) -> bool:
    return bool(sample) and sum(1 for cell in sample if test(cell)) >= MOST * len(sample)


Look = Callable[[str, Sample], bool]
TELLING: dict[Meaning, Look] = {
    Meaning.SKU: _is_code_column,
    Meaning.SIZE: lambda heading, sample: like_sizes(sample) and not marks(heading).unit,
    Meaning.PRICE: _is_price_column,
    Meaning.UNIT: _is_unit_column,
    Meaning.PHOTOS: lambda heading, sample: _mostly(sample, _PICTURE.search),
}
"""Looks that are enough to give a column its meaning."""
SUGGESTIVE: dict[Meaning, Look] = {
    Meaning.NAME: _is_name_column,
    Meaning.PRICE: _may_be_price_column,
    Meaning.QUANTITY: _is_quantity_column,
}
"""Looks that only call for a word to the user."""
