"""Whether the stock covers what a customer needs. Batches differ in shade, so one alone should do it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil

from index.model.records import Details, Product, Unit
from index.model.text import fold
from index.model.units import PIECES, SQUARE_METRES, usual_unit

SQUARE_MM_IN_A_SQUARE_METRE = 1_000_000
SMALLEST_SHEET = 0.035
"""In m²."""


@dataclass(frozen=True)
class Amount:
    quantity: float
    unit: Unit


class Cover(Enum):
    ONE_BATCH = auto()
    MIXED_BATCHES = auto()
    SHORT = auto()
    UNCOUNTED = auto()
    UNCONVERTIBLE = auto()
    """The product lacks the unit, size or box area that would turn the amount into what its stock counts."""


@dataclass(frozen=True)
class Coverage:
    cover: Cover
    needed: float | None = None
    """In the product's own unit."""
    shade: str | None = None
    """Of the smallest batch that is enough, which leaves the large ones for large orders."""


def coverage(product: Product, amount: Amount) -> Coverage:
    if product.quantity is None:
        return Coverage(Cover.UNCOUNTED)
    needed = _in_own_unit(product.details, amount)
    if needed is None:
        return Coverage(Cover.UNCONVERTIBLE if product.quantity > 0 else Cover.SHORT)
    # One shade and calibre is one batch, in however many places it is kept.
    lots: defaultdict[tuple[str, str], float] = defaultdict(float)
    for batch in product.batches:
        lots[_lot(batch.shade, batch.calibre)] += batch.quantity or 0
    if enough := [lot for lot, quantity in lots.items() if round(quantity, 6) >= needed]:
        smallest = min(enough, key=lots.__getitem__)
        shade = next(batch.shade for batch in product.batches if _lot(batch.shade, batch.calibre) == smallest)
        return Coverage(Cover.ONE_BATCH, needed, shade)
    return Coverage(Cover.MIXED_BATCHES if product.quantity >= needed else Cover.SHORT, needed)


def _lot(shade: str | None, calibre: str | None) -> tuple[str, str]:
    return fold(shade), fold(calibre)


def _in_own_unit(details: Details, amount: Amount) -> float | None:
    if details.unit == amount.unit:
        return amount.quantity
    needed = converted(details, amount.quantity, amount.unit, details.unit)
    return needed if needed is None or details.unit in SQUARE_METRES else ceil(needed)


def converted(details: Details, quantity: float, unit: str | None, to: str | None) -> float | None:
    """None if the product lacks the size or the box's contents that it takes."""
    return round(quantity * factor, 6) if (factor := how_many(details, to, in_one=unit)) else None


def how_many(details: Details, unit: str | None, *, in_one: str | None) -> float | None:
    """Such as how many m² there are in one box."""
    if unit is None or in_one is None:
        return None
    unit, in_one = usual_unit(unit), usual_unit(in_one)
    if fold(unit) == fold(in_one):
        return 1
    pieces = dict.fromkeys(PIECES, 1.0) | {Unit.BOX: details.pieces_per_box or 0}
    for measure in (pieces, _areas(details)):
        if measure.get(unit) and measure.get(in_one):
            return measure[in_one] / measure[unit]
    return None


def _areas(details: Details) -> dict[str, float]:
    """In m², and nought where it is not known. A box's own figures go before the size, which is often nominal."""
    box, count = details.m2_per_box or 0, details.pieces_per_box or 0
    piece = (
        box / count
        if box and count
        else (details.width_mm or 0) * (details.length_mm or 0) / SQUARE_MM_IN_A_SQUARE_METRE
    )
    # A mosaic's size is often that of its chips.
    sheet = piece if piece >= SMALLEST_SHEET else 0
    return SQUARE_METRES | dict.fromkeys(PIECES, piece) | {Unit.SHEET: sheet, Unit.BOX: box or piece * count}
