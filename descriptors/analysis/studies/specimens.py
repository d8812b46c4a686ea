"""The pictures of a study, and the promise that nothing is computed from one of them twice."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Description, Descriptor
from descriptors.pictures.picture import Picture

Parts = Sequence[NDArray[Any]]
Numbers = NDArray[np.intp]
"""Places in a list of specimens, or of classes."""


@dataclass(frozen=True)
class Specimen:
    name: str
    """The name that goes into reports, so never an absolute path."""
    label: str
    """Its class."""
    content: str
    """A key that is equal for two specimens only if their pixels are."""
    load: Callable[[], Picture]
    stored: Callable[[Descriptor], Description | None] = lambda descriptor: None
    """What a catalogue holds for it already."""


class Computed(NamedTuple):
    parts: Parts
    seconds: float


class Memory(Protocol):
    def recall(self, key: str, compute: Callable[[], Parts]) -> Computed:
        """What was computed under that key before, or else now. Safe to call from several threads."""

    def has(self, key: str) -> bool: ...


def timed(compute: Callable[[], Parts]) -> Computed:
    """The result, timed by the thread's own processor time, which other work on the computer hardly changes."""
    start = time.thread_time()
    parts = compute()
    return Computed(parts, time.thread_time() - start)


def content_of(picture: Picture) -> str:
    digest = sha256(repr(picture.pixels.shape).encode())
    digest.update(picture.filled.tobytes())
    digest.update(picture.mask.tobytes())
    return digest.hexdigest()[:32]


def classes_of(specimens: Sequence[Specimen]) -> tuple[list[str], Numbers]:
    """The labels in order of appearance, and each specimen's place among them."""
    places = {label: place for place, label in enumerate(dict.fromkeys(specimen.label for specimen in specimens))}
    return list(places), np.array([places[specimen.label] for specimen in specimens], np.intp)


def part_of(picture: Picture, rows: slice, columns: slice) -> Picture:
    """A part of the picture. If it holds no material at all, it counts as plain, in the material's mean colour."""
    mask = picture.mask[rows, columns]
    return Picture(np.ascontiguousarray(picture.filled[rows, columns]), mask.copy() if mask.any() else ~mask)


def quarter(picture: Picture, number: int) -> Picture:
    """A quarter of the picture, numbered from 0 in reading order."""
    (width, height), (row, column) = (side // 2 for side in picture.size), divmod(number, 2)
    return part_of(picture, slice(row * height, (row + 1) * height), slice(column * width, (column + 1) * width))
