"""Making features that were measured at several angles indifferent to turning the picture."""

import numpy as np
from numpy.typing import NDArray


def across_angles(features: NDArray[np.float64]) -> NDArray[np.float64]:
    """The distinct DFT magnitudes along the last axis, n // 2 + 1 of n. The first is the mean.

    Turning the picture by one step of angle only shifts the features round, which changes no magnitude.
    """
    return np.abs(np.fft.rfft(features, norm="forward"))
