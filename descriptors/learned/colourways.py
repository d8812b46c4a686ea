"""Products that are one design in several colours: knowing them for sisters, and telling them apart.

A *colouring* is six numbers: the mean colour along the axes of `tone.opponent`, the logarithm of the pattern's
contrast, and how its two hues follow its lightness. A cast or an exposure moves the first three, and little else.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import Vectors, unit
from descriptors.learned import tone
from descriptors.learned.keypoints import blurred
from descriptors.learned.ranges import COLOUR, NEAR
from descriptors.learned.views import resized
from descriptors.matching import Arrays
from descriptors.pictures.picture import Picture

Colourings = NDArray[np.float64]

LAYOUT_SIDE, LAYOUT_RIM = 48, 4
SAME_LAYOUT = 0.4
"""The least correlation of one layout. One face in two colours is above 0.7, and unrelated faces below 0.2."""
# How a photo's colouring differs from that of the very face that it shows.
USUAL_LIGHT, LIGHT_SPREAD = np.array([-0.07, 0, 0]), np.array([0.17, 0.13, 0.03])
PATTERN_SPREAD = np.array([0.13, 0.08, 0.03])
UNSEEN = 1.4
"""The pattern's spread is so many times as wide for a sister that lacks the face."""
FREEDOM = 4
"""The degrees of freedom of Student's distribution. Glare and odd lamps make large errors commoner than normal."""
OCTAVES = slice(1, 3)
"""The octaves of a near view's tone that a sighting measures."""


def face_layout(picture: Picture) -> Arrays:
    """Where a face is lighter and darker, whatever its colour and contrast."""
    level = np.log(resized(picture.grey, LAYOUT_SIDE, LAYOUT_SIDE).astype(np.float32) + tone.BLACK_LEVEL)
    detail = level - blurred(level, 2)
    even = (detail / np.sqrt(blurred(detail * detail, 3) + 1e-7))[LAYOUT_RIM:-LAYOUT_RIM, LAYOUT_RIM:-LAYOUT_RIM]
    return {"layout": even - even.mean()}


def share_a_face(some: Iterable[Arrays], others: Iterable[Arrays]) -> bool:
    """Whether two products have a layout in common, however it is turned or mirrored."""
    ours = [
        np.rot90(side, turns).ravel()
        for each in some
        for side in (each["layout"], each["layout"].T)
        for turns in range(4)
    ]
    theirs = [each["layout"].ravel() for each in others]
    return bool((unit(np.array(ours)) @ unit(np.array(theirs)).T).max() >= SAME_LAYOUT)


def colourings(features: Vectors) -> Colourings:
    """The products' colourings, (products, 6) float64, from their features."""
    octaves = tone.by_octave(features[:, NEAR.in_features])[:, OCTAVES].mean(axis=1)
    return np.hstack([features[:, COLOUR], octaves[:, [tone.MEAN_CONTRAST, *tone.HUE_SLOPES]]], dtype=np.float64)


def plausibility(differences: Colourings, *, is_seen: bool, has_true_colour: bool) -> NDArray[np.float64]:
    """The log-likelihood that light and camera explain each row, a photo's colouring less a face's. At most 0."""
    light, spread = (np.zeros(3), tone.TRUE_COLOUR_SPREAD) if has_true_colour else (USUAL_LIGHT, LIGHT_SPREAD)
    widening = 1 if is_seen else UNSEEN
    errors = (differences - [*light, 0, 0, 0]) / [*spread, *widening * PATTERN_SPREAD]
    return np.asarray(-(FREEDOM + 1) / 2 * np.log1p(errors**2 / FREEDOM).sum(axis=-1) - 3 * np.log(widening))
