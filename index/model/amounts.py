"""Whether the stock covers what a customer needs. Batches differ in shade, so one alone should do it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil

from index.model.records import Details, Product, Unit
from index.model.text import fold

SQUARE_MM_IN_A_SQUARE_METRE = 1_000_000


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
    return needed if needed is None or details.unit == Unit.SQUARE_METRE else ceil(needed)


def converted(details: Details, quantity: float, unit: str | None, to: str | None) -> float | None:
    """None if the product lacks the size or the box area that it takes."""
    area, other_area = area_of(details, unit), area_of(details, to)
    return round(quantity * area / other_area, 6) if area and other_area else None


def area_of(details: Details, unit: str | None) -> float | None:
    """In square metres."""
    match unit:
        case Unit.SQUARE_METRE:
            return 1
        case Unit.BOX:
            return details.m2_per_box
        case Unit.PIECE if details.width_mm and details.length_mm:
            return details.width_mm * details.length_mm / SQUARE_MM_IN_A_SQUARE_METRE
    return None
