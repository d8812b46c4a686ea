"""Showing what a descriptor finds at each pixel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.pictures.picture import NEUTRAL_GREY, Mask, Pixels

PixelMap = NDArray[Any]
"""(height, width). Whole numbers name classes of pixel, from zero; floats are strengths, from zero up."""

_BRIGHTEST_CENTILE = 99


def spread_to(values: PixelMap, shape: tuple[int, ...]) -> PixelMap:
    """A map of the windows that fit in a picture, continued evenly to its edges."""
    if not values.size:
        return np.zeros(shape, values.dtype)
    margins = np.subtract(shape, values.shape)
    return np.pad(values, [(margin // 2, margin - margin // 2) for margin in margins], mode="edge")


def coloured(values: PixelMap, mask: Mask) -> Pixels:
    """A map as sRGB, (height, width, 3) uint8: its classes or strengths run from dark blue to yellow."""
    from matplotlib import colormaps

    top = np.percentile(values[mask], _BRIGHTEST_CENTILE) if values.dtype.kind == "f" else values[mask].max()
    colours = colormaps["viridis"](values / float(top or 1), bytes=True)[..., :3]
    return np.where(mask[..., None], colours, np.uint8(NEUTRAL_GREY))
