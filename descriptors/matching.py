"""The steps from a customer's photos to an ordered answer, as far as they depend on the descriptor.

A fit turns a query into a question. The question names the spaces to search in, and has the last word on the nearest
candidates. A descriptor with a learner gets its fit from the catalogue; any other is `Unfitted`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol, runtime_checkable

from numpy.typing import NDArray

from descriptors.distances import Distance, Vector, Vectors
from descriptors.pictures.picture import Picture, Query
from descriptors.tasks import Task

Arrays = Mapping[str, NDArray[Any]]
Outline = Sequence[tuple[float, float]]
"""Corners on a stock face, as shares of its width and height. They may lie beyond its edges."""

SHOWN = 4
"""How many matches are shown unless another number is asked for. A verdict speaks of so many."""
SURE = 0.8
"""The least chance at which a verdict names one product."""


class Verdict(StrEnum):
    SAME_PRINT = "same-print"
    LIKELY = "likely"
    POSSIBLE = "possible"
    """The photo's product is probably one of the first four."""
    NOTHING_CLOSE = "nothing-close"

    @property
    def is_sure(self) -> bool:
        return self in (Verdict.SAME_PRINT, Verdict.LIKELY)


@dataclass(frozen=True)
class Candidate:
    """A product, by its best photo."""

    product_id: int
    photo_id: int
    distance: float
    outline: Outline | None = None
    """Where the customer's piece lies on that photo, if its very print was found."""
    chance: float | None = None
    """The chance that the customer's photo is of this product, if the descriptor can tell."""
    vectors: tuple[Vector, ...] = field(default=(), compare=False, repr=False)
    """The query's vector and the product's after a review, in the space that counted most."""


@dataclass(frozen=True)
class Review:
    candidates: Sequence[Candidate]
    verdict: Verdict | None = None
    """The verdict on the first candidate."""
    colourways: Collection[int] = ()
    """The ids of the products that have the photo's design, if that is sure and only the colour is open."""
    chance_among_first: float = 0
    """The chance that the photo's product is one of the first `SHOWN` candidates."""


class Faces(Protocol):
    """The stock photos of the candidates."""

    def features(self, product_id: int) -> Mapping[int, Vector]:
        """The features of each of the product's photos, by photo id."""

    def derived(self, photo_id: int, name: str, derive: Callable[[Picture], Arrays]) -> Arrays:
        """What `derive` makes of the photo, cached under `name`."""


class Space(Protocol):
    """Where stock and query meet. Each space has an index of its own."""

    @property
    def identity(self) -> str: ...

    def vectors(self, features: Vectors) -> Vectors:
        """The search vectors of stock photos, from their stored features. Both are float32, a row a photo."""


class Probe(NamedTuple):
    """A query as a point in one space."""

    space: Space
    vector: Vector


class Question(Protocol):
    @property
    def probes(self) -> Sequence[Probe]: ...

    @property
    def shortlist_length(self) -> int:
        """How many designs to fetch for each probe, whatever the filter and however few are asked for."""

    def review(
        self, leading: Sequence[Candidate], further: Sequence[Candidate], distance: Distance, faces: Faces
    ) -> Task[Review]:
        """Put the candidates in their final order, with a verdict if the descriptor gives one.

        `leading` is the shortlist, on which the verdict rests, and `further` whatever else may be shown. A slow review
        first gives a quick one, with no verdict, as a progress's `so_far`.
        """


class Fit(Protocol):
    """What turns features into search vectors, and a query into a question."""

    @property
    def spaces(self) -> Sequence[Space]: ...

    def ask(self, query: Query) -> Question: ...


@runtime_checkable
class Glancing(Protocol):
    """A fit that can tell from a glance at a part of a photo whether that looks like stock."""

    def probe(self, glance: Vector) -> Probe: ...

    def familiarity(self, glances: Vectors, nearest: Vectors) -> list[float]:
        """The logarithm of how well each glance fits, given the features of the product nearest to its probe."""
