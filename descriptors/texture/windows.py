"""Which square windows of a picture count."""

import numpy as np

from descriptors.pictures.picture import Mask, Picture
from descriptors.pictures.reading.margins import bounds


def whole_windows(picture: Picture, side: int) -> Mask:
    """For each place where a window fits, by its top left pixel: is all of it material?

    The shape is (height - side + 1, width - side + 1), or empty where the picture is smaller than the window.
    """
    height, width = picture.mask.shape
    if picture.is_whole or side > min(height, width):
        return np.ones((max(0, height - side + 1), max(0, width - side + 1)), dtype=bool)
    whole, covered = picture.mask, 1
    while covered < side:
        # Four overlapping windows make one of up to twice the side.
        step = min(covered, side - covered)
        whole = whole[step:] & whole[:-step]
        whole = whole[:, step:] & whole[:, :-step]
        covered += step
    return whole


def trimmed(picture: Picture) -> Picture:
    """The picture without the rows and columns at its edges that hold no material."""
    kept = bounds(picture.mask)
    return picture if picture.is_whole else Picture(picture.pixels[kept], picture.mask[kept])
