"""Chetverikov's interaction map, at the angles and distances of Amorim et al."""

from functools import lru_cache
from gettext import gettext as tr
from math import ceil

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Mask, Picture, Pixels
from descriptors.settings import NumberSetting, Settings, Several, WholeSetting
from descriptors.texture.circles import Taps, circle_taps
from descriptors.texture.windows import whole_windows

_UNIT = 1 << 16
_STRONG = 32  # Grey levels between neighbours in a busy granite.


def interaction_maps(picture: Picture, *, angles: int, distances: tuple[float, ...]) -> NDArray[np.float64]:
    """For each distance, and each angle anticlockwise from the right: how much a pixel differs from the point there.

    Returns (len(distances) * angles,) float64.
    """
    side = 2 * ceil(max(distances)) + 1
    whole = whole_windows(picture, side)
    count = np.count_nonzero(whole)
    if not count:
        return np.zeros(len(distances) * angles)
    return _summed_differences(picture.grey, whole, *_taps(angles, distances, side)) / (count * _UNIT * _STRONG)


@lru_cache(maxsize=16)
def _taps(angles: int, distances: tuple[float, ...], side: int) -> Taps:
    turns = np.pi * np.arange(angles) / angles
    return circle_taps(np.repeat(distances, angles), np.tile(turns, len(distances)), side=side, unit=_UNIT)


@compiled
def _summed_differences(
    grey: Pixels, whole: Mask, rows: NDArray[np.intp], columns: NDArray[np.intp], weights: NDArray[np.int32]
) -> NDArray[np.int64]:
    # The picture is read as one long row, which keeps a small window quick. Places that wrap round are not counted.
    (height, width), stride = whole.shape, grey.shape[1]
    places = np.zeros((height, stride), dtype=np.int32)
    for y in range(height):
        for x in range(width):
            places[y, x] = whole[y, x]
    pixels, counted, reach = grey.ravel(), places.ravel(), (stride - width) // 2
    centres = pixels[reach * stride + reach :]
    sums = np.zeros(len(weights), dtype=np.int64)
    for point in range(len(weights)):
        a, b, c, d = weights[point]
        upper = pixels[rows[point, 0] * stride + columns[point, 0] :]
        lower, total = upper[stride:], 0
        for x in range((height - 1) * stride + width):
            gap = np.int32(a * upper[x] + b * upper[x + 1] + c * lower[x] + d * lower[x + 1] - _UNIT * centres[x])
            total += int(np.int32(np.int32(abs(gap)) * counted[x]))
        sums[point] = total
    return sums


INTERACTION_MAPS = Descriptor(
    name="interaction-maps",
    label=tr("Change in each direction"),
    summary=tr("How quickly the tone changes in each direction, so a turned sample differs; ignores colour."),
    family=Family.TEXTURE,
    length=36,
    compute=interaction_maps,
    parameters={"angles": 18, "distances": (1, 2)},
    settings=Settings(
        {
            "angles": WholeSetting(tr("Angles"), 2, 36),
            "distances": Several(NumberSetting(tr("Distances in pixels"), 1, 16), 1, 8),
        },
        length_for=lambda parameters: parameters["angles"] * len(parameters["distances"]),
    ),
)
