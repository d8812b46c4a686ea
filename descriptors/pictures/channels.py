"""A picture taken apart into its channels, or in the Lab its bands."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.pictures.picture import Picture, Pixels

MOST_BANDS = 64
PAIRS = ((0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2))
"""The channels that hybrid descriptors pair: R, G and B each with itself, then RG, RB and GB."""


def channels(picture: Picture) -> list[Pixels]:
    """Red, green and blue, each (height, width) uint8 and contiguous."""
    return [np.asarray(band) for band in Image.fromarray(picture.pixels).split()]


def grey_pictures(picture: Picture) -> list[Picture]:
    """Each band as a picture of its own."""
    return [Picture(picture.pixels[..., band, None], picture.mask) for band in range(picture.bands)]


def level_counts(picture: Picture, pixels: Pixels) -> NDArray[np.int64]:
    """How much of the material has each level: (bands, 256) int64. `pixels` are the picture's own or its grey."""
    mask = None if picture.is_whole else Image.fromarray(picture.mask)
    return np.array(Image.fromarray(pixels).histogram(mask), dtype=np.int64).reshape(-1, 256)
