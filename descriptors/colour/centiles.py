"""Colour centiles: the levels that cut each channel into equal shares."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import level_counts
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting


def colour_centiles(picture: Picture, *, centiles: int) -> NDArray[np.float64]:
    """Red's centiles in rising order, then green's and blue's: (3 * centiles,) float64, from 0 to 1.

    Each is the lowest level with at least its share of the material at or below it. See González et al. (2013).
    """
    running = level_counts(picture, picture.pixels).cumsum(axis=1)
    shares = running[0, -1] * np.arange(1, centiles + 1) / (centiles + 1)
    return np.concatenate([np.searchsorted(channel, shares) / 255 for channel in running])


COLOUR_CENTILES = Descriptor(
    name="colour-centiles",
    label=tr("Colour range"),
    summary=tr("The shades from the darker parts to the lighter ones; ignores the pattern and the odd speck."),
    family=Family.COLOUR,
    length=15,
    compute=colour_centiles,
    parameters={"centiles": 5},
    settings=Settings(
        {"centiles": WholeSetting(tr("Number of percentiles"), 1, 99)}, length_for=lambda chosen: 3 * chosen["centiles"]
    ),
)
