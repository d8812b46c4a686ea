"""What the catalogue holds, as plain values."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Original:
    """A picture file, kept once however many products show it."""

    hash: str
    suffix: str


@dataclass(frozen=True, slots=True)
class Photo:
    id: int
    original: Original
    file_name: str
    """What the file was called when it was added."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    shade: str | None = None
    calibre: str | None = None
    quantity: float | None = None
    location: str | None = None
    counted_on: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What staff know about a product."""

    sku: str
    name: str
    material: str | None = None
    supplier: str | None = None
    finish: str | None = None
    width_mm: float | None = None
    length_mm: float | None = None
    thickness_mm: float | None = None
    price: Decimal | None = None
    currency: str | None = None
    unit: str | None = None
    """What the price and the batches' quantities count: piece, box or m²."""


@dataclass(frozen=True, slots=True)
class Product:
    id: int
    uuid: str
    details: Details
    batches: tuple[Batch, ...]
    photos: tuple[Photo, ...]

    @property
    def quantity(self) -> float | None:
        """The stock in all batches, or None if none has been counted."""
        counted = [batch.quantity for batch in self.batches if batch.quantity is not None]
        return round(sum(counted), 6) if counted else None
