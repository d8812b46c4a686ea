"""The eleven of Haralick's co-occurrence features that Kociołek studied."""

from gettext import gettext as tr
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.cooccurrence import SETTINGS, cooccurrences

ANGLES = {0: (0, 1), 45: (-1, 1), 90: (-1, 0), 135: (-1, -1)}
"""Degrees anticlockwise from the right, and the step down and to the right that each is."""


class Features(NamedTuple):
    """Haralick's features, in Kociołek's order. Grey levels are numbered from one, and entropies are in bits."""

    angular_second_moment: float
    contrast: float
    correlation: float
    sum_of_squares: float
    inverse_difference_moment: float
    sum_average: float
    sum_variance: float
    sum_entropy: float
    entropy: float
    difference_variance: float
    difference_entropy: float


def features_by_angle(picture: Picture, *, bits: int, distance: int = 1) -> dict[int, Features]:
    """The unscaled features at each of `ANGLES`, but for any at which no two pixels of material make a pair.

    Grey levels keep their top `bits` bits and are not stretched. Each symmetric matrix is divided by its sum.
    """
    grey = picture.grey
    matrices = {
        angle: cooccurrences(grey, grey, picture.mask, distance=distance, bits=bits, directions=[step])
        for angle, step in ANGLES.items()
    }
    return {angle: _features(matrix) for angle, matrix in matrices.items() if matrix.any()}


def haralick(picture: Picture, *, distance: int, bits: int) -> NDArray[np.float64]:
    """The `Features`, each brought to about 0..1 and averaged over the angles: (11,) float64.

    After Haralick, Shanmugam and Dinstein (1973), as Kociołek lists them.
    """
    by_angle = features_by_angle(picture, bits=bits, distance=distance)
    scaled = [_scaled(features, bits) for features in by_angle.values()]
    return np.asarray(np.mean(scaled, axis=0)) if scaled else np.zeros(len(Features._fields))


def _features(matrix: NDArray[np.uint32]) -> Features:
    # A small region fills few cells of a large matrix.
    cells = np.flatnonzero(matrix != 0)
    counts, (first, second) = matrix.ravel()[cells], np.divmod(cells, len(matrix))
    total = counts.sum()
    shares, sums, gaps = (np.bincount(bins, counts) / total for bins in (first, first + second, abs(first - second)))
    joint, squared_gaps = counts / total, np.arange(len(gaps)) ** 2
    contrast, variance = gaps @ squared_gaps, _variance(shares)
    return Features(
        angular_second_moment=np.square(joint).sum(),
        contrast=contrast,
        correlation=max(-1.0, 1 - contrast / (2 * variance)) if variance else 1.0,
        sum_of_squares=variance,
        inverse_difference_moment=gaps @ (1 / (1 + squared_gaps)),
        sum_average=sums @ np.arange(len(sums)) + 2,
        sum_variance=_variance(sums),
        sum_entropy=_entropy(sums),
        entropy=_entropy(joint),
        difference_variance=_variance(gaps),
        difference_entropy=_entropy(gaps),
    )


def _variance(shares: NDArray[np.float64]) -> float:
    bins = np.arange(len(shares))
    return float(shares @ (bins - shares @ bins) ** 2)


def _entropy(shares: NDArray[np.float64]) -> float:
    held = shares[shares > 0]
    return float((held * np.log2(1 / held)).sum())


def _scaled(raw: Features, bits: int) -> Features:
    """Second moments span orders of magnitude from porcelain to granite, so their roots are taken."""
    levels = 1 << bits
    return Features(
        angular_second_moment=sqrt(raw.angular_second_moment),
        contrast=sqrt(raw.contrast) / (levels / 4),
        correlation=(1 + raw.correlation) / 2,
        sum_of_squares=sqrt(raw.sum_of_squares) / (levels / 4),
        inverse_difference_moment=raw.inverse_difference_moment,
        sum_average=raw.sum_average / (2 * levels),
        sum_variance=sqrt(raw.sum_variance) / (levels / 2),
        sum_entropy=raw.sum_entropy / (bits + 1),
        entropy=raw.entropy / (2 * bits),
        difference_variance=sqrt(raw.difference_variance) / (levels / 4),
        difference_entropy=raw.difference_entropy / bits,
    )


HARALICK = Descriptor(
    name="haralick",
    label=tr("Tone and speckle"),
    summary=tr("How light the surface is and how much its tone varies, close up and overall; ignores colour."),
    family=Family.TEXTURE,
    length=11,
    compute=haralick,
    parameters={"distance": 1, "bits": 8},
    settings=Settings({**SETTINGS, "bits": WholeSetting(tr("Grey-level bits"), 4, 8)}),
)
