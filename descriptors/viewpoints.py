"""A learner taken apart for a study, which fits it a hundred times and can afford to look at each picture only once."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from descriptors.distances import Vector
from descriptors.matching import Space, TrainingPhoto
from descriptors.pictures.picture import Picture
from descriptors.tasks import Task


class Viewpoint(Protocol):
    """One of a learner's spaces. A search holds a query against the mean of each product's faces in it."""

    @property
    def name(self) -> str: ...

    def suits(self, query: Picture) -> bool:
        """True of just one of a learner's viewpoints."""

    def examine(self, picture: Picture) -> tuple[Vector, Vector]:
        """As `Learner.examine`, with zeros for all that this space has no use for."""

    def observe(self, query: Picture) -> Vector:
        """What a query shows, laid out as a stock photo's features are."""

    def learn(self, examples: Sequence[TrainingPhoto]) -> Task[Space]: ...


@runtime_checkable
class WithViewpoints(Protocol):
    """A learner that sees a query otherwise than it sees stock."""

    def viewpoints(self) -> Sequence[Viewpoint]: ...
