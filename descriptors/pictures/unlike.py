"""Telling pictures that can hardly show one material, by their typical colours."""

import numpy as np

from descriptors.distances import Vector
from descriptors.pictures.copies import lab_square
from descriptors.pictures.picture import Picture

UNLIKE_FROM = 10.0
_WEIGHTS = np.array([0.5, 1, 1], np.float32)  # Faces and exposures differ most in lightness.


def typical_colour(picture: Picture) -> Vector:
    """The median in CIELAB, which veins hardly move, with L* halved: (3,) float32."""
    return np.asarray(np.median(lab_square(picture.filled, 32), axis=(0, 1)) * _WEIGHTS, np.float32)


def are_unlike(one: Vector, other: Vector, leeway: float = 1) -> bool:
    return bool(np.linalg.norm(one - other) > leeway * UNLIKE_FROM)
