"""Local autocorrelations of the first and second order at several scales, after Kreutz, Völpel and Janßen."""

from gettext import gettext as tr
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_SIGNED
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.windows import mean_products, square_sums, whole_windows

_PLACES = [divmod(place, 3) for place in range(9)]
_CENTRE = 4


def _shapes(size: int) -> list[tuple[int, ...]]:
    """The sets of `size` places in a 3 x 3 window that hold its centre. Of sets that a shift makes equal, the first."""
    distinct: dict[bytes, tuple[int, ...]] = {}
    for shape in combinations(range(9), size):
        if _CENTRE in shape:
            points = np.array(_PLACES)[list(shape)]
            distinct.setdefault((points - points[0]).tobytes(), shape)
    return list(distinct.values())


PAIRS, TRIPLES = _shapes(2), _shapes(3)
_TERMS = np.array([*((*pair, -1) for pair in PAIRS), *TRIPLES])


def acf(picture: Picture, *, scales: int) -> NDArray[np.float64]:
    """For squares of side 1, 2, 4 and so on: the mean product of each of the 4 pairs, then of each of the 20 triples.

    Returns (24 * scales,) float64. A scale that is flat, or whose window fits nowhere in the material, gives zeros.
    After Kreutz, Völpel and Janßen (1996).
    """
    return np.concatenate([_correlations(picture, 1 << scale) for scale in range(scales)])


def acf_map(picture: Picture, *, scales: int) -> NDArray[np.float64]:
    """The root of each pixel's mean product with its neighbours, if positive: (height - 2, width - 2) float64."""
    plane = _standardised(picture, 1)
    centres = plane[1:-1, 1:-1]
    neighbours = (square_sums(plane.astype(np.float32), 3) - centres) / 8
    return np.asarray(np.sqrt((centres * neighbours).clip(0)))


def _correlations(picture: Picture, side: int) -> NDArray[np.float64]:
    whole = whole_windows(picture, 3 * side)
    if not whole.any():
        return np.zeros(len(_TERMS))
    taps = side * np.array([(0, *place) for place in _PLACES])
    pairs, triples = np.split(mean_products(_standardised(picture, side)[None], whole, taps, _TERMS), [len(PAIRS)])
    # A few dark specks on a plain tile make every triple huge, and the triples outnumber the pairs.
    return np.concatenate([pairs.clip(-1, 1), np.tanh(triples) * len(PAIRS) / len(TRIPLES)])


def _standardised(picture: Picture, side: int) -> NDArray[np.float64]:
    """The grey of each square, with a mean of zero and a deviation of one over those that are all material."""
    squares = square_sums(picture.grey, side).astype(np.float64)
    material = squares[whole_windows(picture, side)]
    return np.asarray((squares - material.mean()) / (material.std() or 1))


ACF = Descriptor(
    name="acf",
    label=tr("Reach of the pattern"),
    summary=tr("How far light and dark carry on in each direction, so a turned sample differs; ignores colour."),
    family=Family.TEXTURE,
    length=96,
    compute=acf,
    parameters={"scales": 4},
    settings=Settings(
        {"scales": WholeSetting(tr("Scales"), 1, 6)}, length_for=lambda parameters: parameters["scales"] * len(_TERMS)
    ),
    map=acf_map,
    distances=FOR_SIGNED,
)
