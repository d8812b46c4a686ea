"""What a descriptor is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import FOR_NON_NEGATIVE, Distance, Vector
from descriptors.matching import Learner
from descriptors.picture import Picture
from descriptors.tasks import Task


class Family(StrEnum):
    COLOUR = "colour"
    TEXTURE = "texture"
    HYBRID = "hybrid"
    LEARNED = "learned"


class Description(NamedTuple):
    features: Vector
    lesson: Vector | None = None
    """What a learner needs of a picture that it is to learn from."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Descriptor:
    """A named, pure function from a picture to `length` numbers."""

    name: str
    label: str
    summary: str
    """What it sees and what it ignores, in the shop's words."""
    family: Family
    length: int
    compute: Callable[..., NDArray[np.floating]] | Learner
    """A function of the working picture and `parameters`; or a learner, if it is fitted to the catalogue."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    version: int = 1
    """Raised whenever `compute` gives other numbers, so that stored ones are computed again."""
    distances: tuple[Distance, ...] = FOR_NON_NEGATIVE
    """The ones that suit it, the default first."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "parameters", MappingProxyType(dict(self.parameters)))

    @cached_property
    def identity(self) -> str:
        """Equal for two descriptors only if they give the same numbers. Stored features are filed under it."""
        parameters = sha256(repr(sorted(self.parameters.items())).encode()).hexdigest()[:8]
        return f"{self.name}-v{self.version}-{parameters}"

    @property
    def learner(self) -> Learner | None:
        return None if callable(self.compute) else self.compute

    @property
    def precision(self) -> str:
        """The type that its numbers are stored in. A learner's are long, and half precision serves them."""
        return "<f2" if self.learner else "<f4"

    def suitable(self, distance: Distance | None) -> Distance:
        """That distance, or the default if none is given."""
        if distance and distance not in self.distances:
            raise ValueError(f"{self.name} takes {', '.join(self.distances)}")
        return distance or self.distances[0]

    def prepare(self) -> Task[None]:
        """Get what it needs to run, or raise `UnavailableError`."""
        if self.learner:
            yield from self.learner.prepare()

    def describe(self, picture: Picture) -> Vector:
        return self.examine(picture).features

    def examine(self, picture: Picture) -> Description:
        if callable(self.compute):
            return Description(self.compute(picture.working, **self.parameters).astype(np.float32))
        # Rounded as they will be stored, so that fresh and stored numbers agree.
        return Description(*(part.astype(self.precision).astype(np.float32) for part in self.compute.examine(picture)))
