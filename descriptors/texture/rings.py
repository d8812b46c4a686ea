"""Binary patterns: which points on a ring about each pixel reach a threshold."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from descriptors.picture import Mask, Pixels
from descriptors.texture.circles import Taps, circle_taps
from descriptors.texture.compiled import compiled

Codes = NDArray[np.uint16]

_UNIT = 1 << 22  # 255 times this fits in 32 bits.


@dataclass(frozen=True)
class Ring:
    """Evenly spaced points about a pixel. Point k, anticlockwise from the right, gives bit k of a code."""

    points: int
    radius: float

    def __post_init__(self) -> None:
        if not (2 <= self.points <= 16 and self.radius > 0):
            raise ValueError("A ring needs 2 to 16 points and a radius above zero.")

    @property
    def side(self) -> int:
        """The side of the window that holds the ring."""
        return 2 * ceil(self.radius) + 1

    @cached_property
    def taps(self) -> Taps:
        return circle_taps(self.radius, 2 * np.pi * np.arange(self.points) / self.points, side=self.side, unit=_UNIT)

    @cached_property
    def classes(self) -> NDArray[np.intp]:
        """For each code, its class under rotation. Classes are numbered in rising order of their least code."""
        codes = np.arange(1 << self.points)
        turned = [(codes >> turn | codes << self.points - turn) % len(codes) for turn in range(self.points)]
        return np.unique(np.min(turned, axis=0), return_inverse=True)[1]

    def centres(self, plane: Pixels) -> Pixels:
        """The pixels that have room for the ring about them, laid out as `whole_windows` is."""
        reach = self.side // 2
        return plane[reach:-reach, reach:-reach]

    def codes(self, plane: Pixels, thresholds: Pixels) -> Codes:
        """The code about each of the centres. `thresholds` has one for each; a point that equals it sets its bit."""
        return _codes(plane, thresholds, *self.taps)

    def class_counts(self, codes: Codes, counted: Mask) -> NDArray[np.float64]:
        """How many of the `counted` codes fall in each class."""
        return np.bincount(self.classes, _tally(codes, counted, len(self.classes))).astype(np.float64)


@lru_cache(maxsize=16)
def ring_of(points: int, radius: float) -> Ring:
    """A shared ring, whose tables are worked out once."""
    return Ring(points, radius)


def shares(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """A histogram that adds up to one, or zeros if nothing was counted."""
    return counts / max(1.0, float(counts.sum()))


@compiled
def _codes(
    plane: Pixels, thresholds: Pixels, rows: NDArray[np.intp], columns: NDArray[np.intp], weights: NDArray[np.int32]
) -> Codes:
    height, width = thresholds.shape
    codes = np.zeros((height, width), dtype=np.uint16)
    for y in range(height):
        line, threshold = codes[y], thresholds[y]
        for point in range(len(weights)):
            bit = np.uint16(1 << point)
            top, left = y + rows[point, 0], columns[point, 0]
            upper, lower = plane[top, left:], plane[top + 1, left:]
            a, b, c, d = weights[point]
            if max(a, b, c, d) == _UNIT:
                tap = weights[point].argmax()
                pixels = plane[y + rows[point, tap], columns[point, tap] :]
                for x in range(width):
                    line[x] |= bit if pixels[x] >= threshold[x] else np.uint16(0)
            else:
                for x in range(width):
                    value = np.int32(a * upper[x] + b * upper[x + 1] + c * lower[x] + d * lower[x + 1])
                    line[x] |= bit if value >= np.int32(_UNIT * threshold[x]) else np.uint16(0)
    return codes


@compiled
def _tally(codes: Codes, counted: Mask, length: int) -> NDArray[np.uint32]:
    counts = np.zeros(length, dtype=np.uint32)
    for y in range(codes.shape[0]):
        for x in range(codes.shape[1]):
            counts[codes[y, x]] += counted[y, x]
    return counts
