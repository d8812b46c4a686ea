"""Reading a picture at points round a circle, and making what is measured there indifferent to turning."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Taps(NamedTuple):
    """The four pixels of a window that each point is interpolated from. Every array is (points, 4)."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    weights: NDArray[np.int32]


def circle_taps(radii: NDArray[np.float64] | float, angles: NDArray[np.float64], *, side: int, unit: int) -> Taps:
    """Bilinear taps for points about the middle of a square window, at `angles` anticlockwise from the right.

    A point's weights are whole numbers that add up to `unit`. Sums of them are exact, so equal values tie: in floating
    point, rounding decides the comparisons on a flat area, and differently after a gain or a quarter turn.
    """
    middle = (side - 1) / 2
    places = np.array([middle - radii * np.sin(angles), middle + radii * np.cos(angles)])
    corners = np.clip(np.floor(places), 0, side - 2).astype(np.intp)
    taps = corners[..., None] + np.array([[[0, 0, 1, 1]], [[0, 1, 0, 1]]])
    weights = np.rint(unit * (1 - np.abs(taps - places[..., None])).prod(axis=0)).astype(np.int32)
    weights[np.arange(len(angles)), weights.argmax(axis=1)] += unit - weights.sum(axis=1)
    return Taps(taps[0], taps[1], weights)


def across_angles(features: NDArray[np.float64]) -> NDArray[np.float64]:
    """The distinct DFT magnitudes along the last axis: (..., n) to (..., n // 2 + 1) float64, the mean first.

    Turning the picture by one step of angle only shifts the features round, which changes no magnitude.
    """
    return np.abs(np.fft.rfft(features, norm="forward"))
