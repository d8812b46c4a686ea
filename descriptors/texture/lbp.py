"""Rotation-invariant local binary patterns."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.rings import SETTINGS, class_count, ring_of, shares
from descriptors.texture.windows import whole_windows


def lbp(picture: Picture, *, points: int, radius: float) -> NDArray[np.float64]:
    """The share of pixels in each class of ring, with the pixel itself as the threshold.

    Returns (class_count(points),) float64. See González et al. (2013).
    """
    ring = ring_of(points, radius)
    codes = ring.codes(picture.grey, picture.grey)
    return shares(ring.class_counts(codes, whole_windows(picture, ring.side)))


def lbp_map(picture: Picture, *, points: int, radius: float) -> NDArray[np.intp]:
    """Each pixel's class of ring, as intp laid out as `whole_windows` is."""
    ring = ring_of(points, radius)
    return ring.classes[ring.codes(picture.grey, picture.grey)]


LBP = Descriptor(
    name="lbp",
    label=tr("Fine grain"),
    summary=tr("The tiny spots, edges and smooth patches of the surface; ignores colour and how bright the light is."),
    family=Family.TEXTURE,
    length=36,
    compute=lbp,
    parameters={"points": 8, "radius": 1},
    settings=Settings(SETTINGS, length_for=lambda chosen: class_count(chosen["points"])),
    map=lbp_map,
)
