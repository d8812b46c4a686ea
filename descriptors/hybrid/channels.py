"""The six ways in which the hybrid descriptors pair the colour channels."""

import numpy as np
from PIL import Image

from descriptors.pictures.picture import Picture, Pixels

PAIRS = ((0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2))
"""R, G and B each with itself, then RG, RB and GB."""


def channels(picture: Picture) -> list[Pixels]:
    """Red, green and blue, each (height, width) and contiguous."""
    return [np.asarray(band) for band in Image.fromarray(picture.pixels).split()]
