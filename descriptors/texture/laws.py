"""Laws's texture energy measures."""

from collections.abc import Iterator
from gettext import gettext as tr
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.windows import Floats, square_sums, whole_windows

_VECTORS = {
    "level": (1, 4, 6, 4, 1),
    "edge": (-1, -2, 0, 2, 1),
    "spot": (-1, 0, 2, 0, -1),
    "wave": (-1, 2, 0, -2, 1),
    "ripple": (1, -4, 6, -4, 1),
}
_REACH = 2

KERNELS = list(combinations_with_replacement(_VECTORS, 2))[1:]
"""Each stands for its transpose too. Level by level is only the brightness, and is left out."""


def laws(picture: Picture, *, window: int) -> NDArray[np.float64]:
    """The mean of each kernel's energy, then the deviation of each, on a logarithmic scale of about 0..1.

    Returns (28,) float64. After Laws (1980).
    """
    whole = whole_windows(picture, window + 2 * _REACH)
    if not whole.any():
        return np.zeros(2 * len(KERNELS))
    counted = (energy[whole] for energy in _energies(picture, window))
    statistics = np.array([(energy.mean(), energy.std()) for energy in counted], dtype=np.float64)
    return np.asarray(np.log1p(statistics.T.ravel()) / np.log(256))


def laws_map(picture: Picture, *, window: int) -> Floats:
    """The energy about each pixel, summed over the kernels, as float32 laid out as `whole_windows` is."""
    total = np.zeros(whole_windows(picture, window + 2 * _REACH).shape, dtype=np.float32)
    return sum(_energies(picture, window), total) if total.size else total


def _energies(picture: Picture, window: int) -> Iterator[Floats]:
    """For each kernel, at unit length: its mean absolute response over each window, in grey levels."""
    import cv2

    grey = picture.grey.astype(np.float32)
    for names in KERNELS:
        first, second = (np.array(_VECTORS[name], dtype=np.float32) for name in names)
        responses = np.abs(cv2.sepFilter2D(grey, -1, first, second)) + np.abs(cv2.sepFilter2D(grey, -1, second, first))
        sums = square_sums(responses[_REACH:-_REACH, _REACH:-_REACH], window)
        yield sums / (2 * window**2 * np.linalg.norm(first) * np.linalg.norm(second))


LAWS = Descriptor(
    name="laws",
    label=tr("Edges, spots and ripples"),
    summary=tr("How strong the small edges, spots and ripples are, and how evenly spread; ignores colour."),
    family=Family.TEXTURE,
    length=28,
    compute=laws,
    parameters={"window": 15},
    settings=Settings({"window": WholeSetting(tr("Energy window in pixels"), 3, 31, 2)}),
    map=laws_map,
)
