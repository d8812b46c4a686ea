"""Colour statistics in CIELAB, where equal steps look about equally large."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_SIGNED
from descriptors.pictures.picture import Picture


def shade(picture: Picture) -> NDArray[np.float64]:
    """The means of L*, a* and b* (D65), then their standard deviations: (6,) float64."""
    from skimage.color import rgb2lab

    # A material has far fewer colours than pixels, so each is converted once.
    red, green, blue = picture.material.astype(np.uint32).T
    codes, counts = np.unique(red << 16 | green << 8 | blue, return_counts=True)
    lab = rgb2lab(np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]) / 255)
    mean = np.average(lab, axis=0, weights=counts)
    return np.concatenate([mean, np.sqrt(np.average((lab - mean) ** 2, axis=0, weights=counts))])


SHADE = Descriptor(
    name="shade",
    label=tr("Shade"),
    summary=tr("The exact average colour and how much it varies; for photos taken under one light."),
    family=Family.COLOUR,
    length=6,
    compute=shade,
    distances=FOR_SIGNED,
)
