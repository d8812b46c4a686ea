"""How many pixels of the material have each of the 256 levels."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.pictures.picture import Picture, Pixels


def level_counts(picture: Picture, pixels: Pixels) -> NDArray[np.int64]:
    """One row of 256 counts for each band of `pixels`, which are the picture's own or its grey."""
    mask = None if picture.is_whole else Image.fromarray(picture.mask)
    return np.array(Image.fromarray(pixels).histogram(mask), dtype=np.int64).reshape(-1, 256)
