"""The joint colour histogram on opponent axes, after Swain and Ballard."""

from gettext import gettext as tr
from math import prod

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture, Pixels
from descriptors.settings import Settings, Several, WholeSetting


def colour_histogram(picture: Picture, *, bins: tuple[int, int, int]) -> NDArray[np.float64]:
    """The share of the material in each cell of R-G by 2B-R-G by R+G+B, the last axis running fastest.

    Returns (the product of `bins`,) float64. See González et al. (2013).
    """
    return _cell_counts(picture.material, *bins) / len(picture.material)


@compiled
def _cell_counts(colours: Pixels, red_greens: int, blue_yellows: int, white_blacks: int) -> NDArray[np.int64]:
    counts = np.zeros((red_greens, blue_yellows, white_blacks), dtype=np.int64)
    for pixel in range(len(colours)):
        red, green, blue = np.int64(colours[pixel, 0]), np.int64(colours[pixel, 1]), np.int64(colours[pixel, 2])
        red_green = (red - green + 256) * red_greens // 512
        blue_yellow = (2 * blue - red - green + 512) * blue_yellows // 1024
        white_black = (red + green + blue) * white_blacks // 768
        counts[red_green, blue_yellow, white_black] += 1
    return counts.ravel()


COLOUR_HISTOGRAM = Descriptor(
    name="colour-histogram",
    label=tr("Colour mix"),
    summary=tr("How much there is of each colour; ignores where the colours lie."),
    family=Family.COLOUR,
    length=2048,
    compute=colour_histogram,
    parameters={"bins": (16, 16, 8)},
    settings=Settings(
        {"bins": Several(WholeSetting(tr("Quantisation levels of each axis"), 1, 32), 3, 3, rising=False)},
        length_for=lambda chosen: prod(chosen["bins"]),
    ),
)
