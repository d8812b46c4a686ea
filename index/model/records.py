"""What the catalogue holds, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

SMALL, LARGE, CLOSE = 320, 800, 1600
"""The sizes of thumbnails: each is the side of a square with that area."""


class Unit(StrEnum):
    SQUARE_METRE = "m²"
    PIECE = "piece"
    BOX = "box"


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
    display_only: bool = False
    """Shown, but never matched: a room scene, say."""
    uncropped: Original | None = None
    """The file that `original` was cut from, if staff cropped it."""
    shade: str | None = None
    """The shade of the batches that it is a reference picture of, for grading."""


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
    """What the price and the batches' quantities count: a `Unit`, or any other word that the shop uses."""
    m2_per_box: float | None = None
    discontinued: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)
    """Whatever else the shop records, by its own headings."""


@dataclass(frozen=True, slots=True)
class Product:
    id: int
    uuid: str
    details: Details
    batches: tuple[Batch, ...]
    photos: tuple[Photo, ...]
    provider: str | None = None
    """The name of the supplier or branch whose file it was merged from."""

    @property
    def faces(self) -> tuple[Photo, ...]:
        """The photos that are matched."""
        return tuple(photo for photo in self.photos if not photo.display_only)

    @property
    def cover(self) -> Photo | None:
        """The photo that stands for the product."""
        return next(iter(self.faces or self.photos), None)

    @property
    def quantity(self) -> float | None:
        """The stock in all batches, or None if none has been counted."""
        counted = [batch.quantity for batch in self.batches if batch.quantity is not None]
        return round(sum(counted), 6) if counted else None


@dataclass(frozen=True)
class Face:
    """A photo that is matched, with its product's SKU."""

    sku: str
    photo: Photo


@dataclass(frozen=True)
class SavedItem:
    """A study or a trained inspector that is kept in the catalogue."""

    name: str
    tags: tuple[str, ...]
    saved_at: datetime


class SavedKind(StrEnum):
    STUDY = "study"
    INSPECTOR = "inspector"
