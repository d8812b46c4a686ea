"""Palm's integrative co-occurrence matrices."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import PAIRS, channels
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


def integrative_cm(
    picture: Picture, *, distance: int, bits: int, directions: tuple[int, ...] = ANGLES
) -> NDArray[np.float64]:
    """The five features of `glcm` for each of six pairs of channels: (30,) float64. See González et al. (2013)."""
    planes, steps = channels(picture), steps_at(directions)
    matrices = (
        cooccurrences(planes[first], planes[second], picture.mask, distance=distance, bits=bits, directions=steps)
        for first, second in PAIRS
    )
    return np.concatenate([five_features(matrix) for matrix in matrices])


INTEGRATIVE_CM = Descriptor(
    name="integrative-cm",
    label=tr("Smooth or busy, in colour"),
    summary=tr("How even or speckled each colour is, and how the colours go together; ignores the larger pattern."),
    family=Family.HYBRID,
    length=30,
    compute=integrative_cm,
    parameters={"distance": 1, "bits": 8, "directions": ANGLES},
    settings=Settings({**SETTINGS, "directions": DIRECTIONS_SETTING}, added_later=("directions",)),
)
