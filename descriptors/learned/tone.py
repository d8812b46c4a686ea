"""Colour and contrast in plain numbers, which a network trained to overlook them sees only faintly.

They tell apart the colourways of one design. In logarithms a cast or an exposure is a constant offset, so it moves the
three means and little else.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from descriptors.distances import Vector, Vectors
from descriptors.pictures.picture import Pixels

OCTAVES = 5
LENGTH = 3 + 8 * OCTAVES
# Lightness, amber against blue, and green against magenta.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [1, 0, -1], [-0.5, 1, -0.5]], np.float32)
# Keeps the noise in deep shadow from counting as contrast.
BLACK_LEVEL = 8
TRUE_COLOUR_SPREAD = np.array([0.08, 0.04, 0.025])
"""How far a photo's colour is still off after correction by a white point."""
MEAN_CONTRAST, HUE_SLOPES = 3, (6, 7)
"""Places among an octave's numbers."""


def opponent(pixels: Pixels) -> NDArray[np.float32]:
    """The logarithms of (height, width, 3) uint8 pixels along the `OPPONENTS`, as float32 of that shape."""
    return np.asarray(cv2.transform(np.log(pixels.astype(np.float32) + BLACK_LEVEL), OPPONENTS), np.float32)


def colour(pixels: Pixels) -> Vector:
    """The mean of `opponent`, (3,) float32."""
    return np.array(cv2.mean(opponent(pixels))[:3], np.float32)


def tone(view: Pixels) -> Vector:
    """The mean colour; then for each octave its contrasts, its skew, and how hue follows lightness: (43,) float32."""
    planes = opponent(view)
    numbers = list(cv2.mean(planes)[:3])
    for _ in range(OCTAVES):
        coarse = np.asarray(cv2.pyrDown(planes), np.float32)
        band = (planes - cv2.pyrUp(coarse, dstsize=planes.shape[1::-1]))[1:-1, 1:-1].reshape(-1, 3)
        moments = band.T @ band / len(band)
        contrast = np.sqrt(np.diag(moments) + 1e-7)
        light = band[:, 0] / contrast[0]
        numbers += [*np.log(contrast), np.log(np.abs(band[:, 0]).mean() + 2e-4)]
        numbers += [np.arcsinh((light * light * light).mean()), (light * np.abs(light)).mean()]
        numbers += [*moments[0, 1:] / contrast[0] ** 2]
        planes = coarse
    return np.array(numbers, np.float32)


def by_octave(described: Vectors) -> Vectors:
    """The octaves' numbers, (rows, octaves, 8), from rows that end in a tone."""
    return described[:, -8 * OCTAVES :].reshape(len(described), OCTAVES, 8)
