"""What a descriptor is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import FOR_NON_NEGATIVE, Distance, Vector
from descriptors.picture import Picture


class Family(StrEnum):
    COLOUR = "colour"
    TEXTURE = "texture"
    HYBRID = "hybrid"
    LEARNED = "learned"


@dataclass(frozen=True, kw_only=True, eq=False)
class Descriptor:
    """A named, pure function from a picture to `length` numbers."""

    name: str
    label: str
    summary: str
    """What it sees and what it ignores, in the shop's words."""
    family: Family
    length: int
    compute: Callable[..., NDArray[np.floating]]
    """Takes the working picture, then `parameters` as keywords."""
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

    def describe(self, picture: Picture) -> Vector:
        return self.compute(picture.working, **self.parameters).astype(np.float32)
