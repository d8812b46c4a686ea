"""From comparisons round a ring to codes, and from codes to histograms."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from descriptors.pictures.picture import Mask, Picture
from descriptors.texture.rings import Codes, Ring, shares, tally
from descriptors.texture.windows import whole_windows


def packed(bits: Iterable[Mask]) -> Codes:
    """The first comparison gives the lowest bit."""
    return np.asarray(sum(bit * np.uint16(1 << place) for place, bit in enumerate(bits)), np.uint16)


def histogram(picture: Picture, ring: Ring, bins: NDArray[np.integer], length: int) -> NDArray[np.float64]:
    """The share of each bin, among the rings that are wholly material."""
    counts = tally(bins.astype(np.uint16, copy=False), whole_windows(picture, ring.side), length)
    return shares(counts.astype(np.float64))
