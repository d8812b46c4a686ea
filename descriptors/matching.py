"""The steps from a customer's photos to an ordered answer, as far as they depend on the descriptor.

A fit turns a query into a question. The question names the space to search in, and has the last word on the nearest
candidates. Most descriptors are `Unfitted`: features are searched as they are, and the order stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

import numpy as np

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance, Vector, Vectors
from descriptors.picture import Picture


class Verdict(StrEnum):
    SAME_PRINT = "same-print"
    LIKELY = "likely"
    NOTHING_CLOSE = "nothing-close"


@dataclass(frozen=True)
class Query:
    pictures: Sequence[Picture]
    """One or more photos of one surface."""


@dataclass(frozen=True)
class Candidate:
    """A product, by the photo that is nearest to the query."""

    product_id: int
    photo_id: int
    distance: float


@dataclass(frozen=True)
class Review:
    candidates: Sequence[Candidate]
    verdict: Verdict | None = None


class Space(Protocol):
    """Where stock and query meet. Each space has an index of its own."""

    @property
    def identity(self) -> str: ...

    def vectors(self, features: Vectors) -> Vectors:
        """The search vectors of stock photos, from their stored features."""


class Question(Protocol):
    @property
    def space(self) -> Space: ...

    @property
    def vector(self) -> Vector: ...

    @property
    def shortlist(self) -> int:
        """How many candidates `review` wants to see, however few are asked for."""

    def review(self, nearest: Sequence[Candidate], distance: Distance) -> Review: ...


class Fit(Protocol):
    def ask(self, query: Query) -> Question: ...


@dataclass(frozen=True)
class Unfitted:
    descriptor: Descriptor

    @property
    def identity(self) -> str:
        return self.descriptor.identity

    def vectors(self, features: Vectors) -> Vectors:
        return features

    def ask(self, query: Query) -> Question:
        return _PlainQuestion(self, np.mean([self.descriptor.describe(p) for p in query.pictures], axis=0))


@dataclass(frozen=True)
class _PlainQuestion:
    space: Space
    vector: Vector
    shortlist: int = 0

    def review(self, nearest: Sequence[Candidate], distance: Distance) -> Review:
        return Review(nearest)
