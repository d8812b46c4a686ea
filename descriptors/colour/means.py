"""The mean of each channel."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import level_counts
from descriptors.pictures.picture import Picture


def rgb_means(picture: Picture) -> NDArray[np.float64]:
    """The material's mean red, green and blue: (3,) float64, from 0 to 1. See González et al. (2013)."""
    counts = level_counts(picture, picture.pixels)
    return np.asarray(counts @ np.arange(256) / counts.sum(axis=1) / 255)


RGB_MEANS = Descriptor(
    name="rgb-means",
    label=tr("Average colour"),
    summary=tr("The one colour seen from across the room; ignores the pattern."),
    family=Family.COLOUR,
    length=3,
    compute=rgb_means,
)
