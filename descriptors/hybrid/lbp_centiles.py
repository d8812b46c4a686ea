"""Local binary patterns and colour centiles, side by side."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.colour.centiles import COLOUR_CENTILES, colour_centiles
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.lbp import LBP, lbp
from descriptors.texture.rings import class_count


def lbp_centiles(picture: Picture, *, points: int, radius: float, centiles: int) -> NDArray[np.float64]:
    """The LBP histogram, then the centiles, weighted so that either part adds at most 2 to an L1 distance.

    Returns (class_count(points) + 3 * centiles,) float64. See González et al. (2013).
    """
    colour = colour_centiles(picture, centiles=centiles)
    return np.concatenate([lbp(picture, points=points, radius=radius), colour * 2 / len(colour)])


LBP_CENTILES = Descriptor(
    name="lbp-centiles",
    label=tr("Colour and grain"),
    summary=tr("The range of shades together with the fine grain; ignores the larger pattern."),
    family=Family.HYBRID,
    length=LBP.length + COLOUR_CENTILES.length,
    compute=lbp_centiles,
    parameters={**LBP.parameters, **COLOUR_CENTILES.parameters},
    settings=Settings(
        {**LBP.settings, **COLOUR_CENTILES.settings},
        length_for=lambda chosen: class_count(chosen["points"]) + 3 * chosen["centiles"],
    ),
)
