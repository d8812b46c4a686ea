"""The joint colour histogram on opponent axes, after Swain and Ballard."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.picture import Picture


def colour_histogram(picture: Picture, *, bins: tuple[int, int, int]) -> NDArray[np.float64]:
    """The share of the material in each cell of R-G by 2B-R-G by R+G+B, the last axis running fastest."""
    red, green, blue = picture.material.T.astype(np.int32, order="C")
    red_green = (red - green + 256) * bins[0] // 512
    blue_yellow = (2 * blue - red - green + 512) * bins[1] // 1024
    white_black = (red + green + blue) * bins[2] // 768
    cells = (red_green * bins[1] + blue_yellow) * bins[2] + white_black
    return np.bincount(cells, minlength=prod(bins)) / len(cells)


COLOUR_HISTOGRAM = Descriptor(
    name="colour-histogram",
    label="Colour mix",
    summary="How much there is of each colour; ignores where the colours lie.",
    family=Family.COLOUR,
    length=2048,
    compute=colour_histogram,
    parameters={"bins": (16, 16, 8)},
)
