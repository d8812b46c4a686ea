"""sRGB's curve, between a signal and the light that it stands for. Both run from 0 to 1."""

import numpy as np
from numpy.typing import NDArray

Light = NDArray[np.float64]


def from_srgb(signal: Light) -> Light:
    """Linear light from sRGB's signal, as float64 of the same shape."""
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def as_srgb(light: Light) -> Light:
    """sRGB's signal from linear light, as float64 of the same shape."""
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
