"""What a search gives back."""

from collections.abc import Sequence
from dataclasses import dataclass

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance
from descriptors.matching import Verdict
from index.records import Photo, Product

SHOWN = 4


@dataclass(frozen=True)
class Match:
    product: Product
    photo: Photo
    distance: float


@dataclass(frozen=True)
class Answer:
    descriptor: Descriptor
    distance: Distance
    verdict: Verdict | None
    matches: Sequence[Match]
    """Distinct products, best first."""
