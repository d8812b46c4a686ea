"""Features of the grey-level co-occurrence matrix."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.cooccurrence import (
    ANGLES,
    DIRECTIONS_SETTING,
    SETTINGS,
    cooccurrences,
    five_features,
    steps_at,
)


def glcm(picture: Picture, *, distance: int, bits: int, directions: tuple[int, ...] = ANGLES) -> NDArray[np.float64]:
    """Contrast, correlation, energy, entropy and homogeneity of the directions together: (5,) float64.

    See González et al. (2013).
    """
    grey, steps = picture.grey, steps_at(directions)
    return five_features(cooccurrences(grey, grey, picture.mask, distance=distance, bits=bits, directions=steps))


GLCM = Descriptor(
    name="glcm",
    label=tr("Smooth or busy"),
    summary=tr("How even or speckled the surface looks close up; ignores colour."),
    family=Family.TEXTURE,
    length=5,
    compute=glcm,
    parameters={"distance": 1, "bits": 8, "directions": ANGLES},
    settings=Settings({**SETTINGS, "directions": DIRECTIONS_SETTING}, added_later=("directions",)),
)
