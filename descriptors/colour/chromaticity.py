"""Paschos's chromaticity moments: where the colours lie in the CIE xy plane."""

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.picture import Picture, Pixels

_XYZ_FROM_LINEAR = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]], dtype=np.float32
)
_CODED = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_CODED <= 0.04045, _CODED / 12.92, ((_CODED + 0.055) / 1.055) ** 2.4)
# Black has no chromaticity. A trace of light in every channel gives it that of the greys.
_LINEAR[0] = 1e-12


def chromaticity_moments(picture: Picture, *, levels: int) -> NDArray[np.float64]:
    """The means of x, y and xy over the occupied cells of a `levels` by `levels` grid, then over the pixels."""
    column, row = (_chromaticities(picture.material) * levels).astype(np.int32)
    histogram = np.bincount(column * levels + row)
    occupied = np.flatnonzero(histogram)
    x, y = (np.array(np.divmod(occupied, levels)) + 0.5) / levels
    terms = np.array([x, y, x * y])
    return np.concatenate([terms.mean(axis=1), np.average(terms, axis=1, weights=histogram[occupied])])


def _chromaticities(colours: Pixels) -> NDArray[np.float32]:
    """x and y, (2, count), of sRGB colours, (count, 3)."""
    red, green, blue = (_LINEAR.take(channel) for channel in colours.T)
    # Not a matrix product, which would start BLAS threads inside every importing thread.
    x, y, z = (r * red + g * green + b * blue for r, g, b in _XYZ_FROM_LINEAR)
    return np.asarray(np.array([x, y]) / (x + y + z))


CHROMATICITY_MOMENTS = Descriptor(
    name="chromaticity-moments",
    label="Tint",
    summary="How warm, cool or vivid the colours are; ignores the pattern and how light or dark it is.",
    family=Family.COLOUR,
    length=6,
    compute=chromaticity_moments,
    parameters={"levels": 100},
)
