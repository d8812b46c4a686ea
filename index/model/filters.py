"""Which products to look among, and in what order."""

from dataclasses import dataclass
from enum import StrEnum

SIZE_TOLERANCE_MM = 5.0


@dataclass(frozen=True, kw_only=True)
class Filter:
    text: str = ""
    """Each of its words is part of a word of the product's, whatever the case and accents."""
    material: str | None = None
    supplier: str | None = None
    finish: str | None = None
    size_mm: tuple[float, float] | None = None
    """Either way round."""
    size_tolerance_mm: float = SIZE_TOLERANCE_MM
    thickness_mm: float | None = None
    in_stock: bool = False
    discontinued: bool | None = None
    removed: bool = False
    """Look among the removed products instead."""


EVERY_PRODUCT = Filter()


@dataclass(frozen=True)
class Choices:
    """The values that some product has, to filter by or to suggest."""

    materials: tuple[str, ...] = ()
    suppliers: tuple[str, ...] = ()
    finishes: tuple[str, ...] = ()
    currencies: tuple[str, ...] = ()
    sizes_mm: tuple[tuple[float, float], ...] = ()
    thicknesses_mm: tuple[float, ...] = ()


class Order(StrEnum):
    SKU = "sku"
    NAME = "name"
    NEWEST = "newest"
    CHEAPEST = "cheapest"
    MOST_STOCK = "most-stock"
