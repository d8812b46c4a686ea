"""Binary patterns: which points on a ring about each pixel reach a threshold."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.picture import Mask, Pixels
from descriptors.texture.circles import Taps, circle_taps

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
        """The code about each of the centres, whose threshold is its pixel in `thresholds`. A tie sets the bit."""
        height, width = self.centres(plane).shape
        if not (height and width):
            return np.zeros((height, width), dtype=np.uint16)
        # The planes are read as one long row, and the codes of rings that wrap round an edge are dropped.
        stride, reach = plane.shape[1], self.side // 2
        offsets, count = self.taps.rows * stride + self.taps.columns, (height - 1) * stride + width
        codes = _codes(plane.ravel(), thresholds.ravel()[reach * stride + reach :], offsets, self.taps.weights, count)
        return sliding_window_view(codes, width)[::stride]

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
    pixels: Pixels, thresholds: Pixels, offsets: NDArray[np.intp], weights: NDArray[np.int32], count: int
) -> Codes:
    codes = np.zeros(count, dtype=np.uint16)
    for point in range(len(weights)):
        bit, clear = np.uint16(1 << point), np.uint16(0)
        a, b, c, d = weights[point]
        if max(a, b, c, d) == _UNIT:
            pixel = pixels[offsets[point, weights[point].argmax()] :]
            for x in range(count):
                codes[x] |= bit if pixel[x] >= thresholds[x] else clear
        else:
            upper, lower = pixels[offsets[point, 0] :], pixels[offsets[point, 2] :]
            for x in range(count):
                value = np.int32(a * upper[x] + b * upper[x + 1] + c * lower[x] + d * lower[x + 1])
                codes[x] |= bit if value >= np.int32(_UNIT * thresholds[x]) else clear
    return codes


@compiled
def _tally(codes: Codes, counted: Mask, length: int) -> NDArray[np.uint32]:
    counts = np.zeros(length, dtype=np.uint32)
    for y in range(codes.shape[0]):
        for x in range(codes.shape[1]):
            counts[codes[y, x]] += counted[y, x]
    return counts
