"""Median binary patterns (Hafiane, Seetharaman and Zavidovique, 2007)."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.rings import SETTINGS, class_count, histogram, packed, ring_of


def mbp_map(picture: Picture, *, points: int, radius: float) -> NDArray[np.intp]:
    """The class of each ring under the median of its points and centre: first for centres below it, then the rest."""
    ring = ring_of(points, radius)
    samples = ring.samples(picture.grey)
    values = [*samples.around, samples.centre]
    # A value reaches the median if it reaches more than half of the values. Counting is quicker than sorting.
    *around, centre = (sum((value >= other for other in values), np.uint8(0)) > len(values) // 2 for value in values)
    return np.asarray(ring.classes[packed(map(np.asarray, around))] + centre * class_count(points))


def mbp(picture: Picture, *, points: int, radius: float) -> NDArray[np.float64]:
    """The share of each bin of `mbp_map`: (2 * class_count(points),) float64."""
    bins = mbp_map(picture, points=points, radius=radius)
    return histogram(picture, ring_of(points, radius), bins, 2 * class_count(points))


MBP = Descriptor(
    name="mbp",
    label=tr("Fine grain, for grainy photos"),
    summary=tr("The tiny spots and edges, each judged against its surroundings; ignores colour and the odd speck."),
    family=Family.TEXTURE,
    length=72,
    compute=mbp,
    parameters={"points": 8, "radius": 1},
    settings=Settings(SETTINGS, length_for=lambda chosen: 2 * class_count(chosen["points"])),
    map=mbp_map,
)
