"""Opponent colour local binary patterns."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import PAIRS, channels
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.rings import SETTINGS, class_count, ring_of, shares
from descriptors.texture.windows import whole_windows


def oclbp(picture: Picture, *, points: int, radius: float) -> NDArray[np.float64]:
    """An LBP histogram for each pair of channels, with the ring from the first and the centre from the second.

    Returns (6 * class_count(points),) float64. See González et al. (2013).
    """
    ring, planes = ring_of(points, radius), channels(picture)
    whole = whole_windows(picture, ring.side)
    codes = (ring.codes(planes[first], planes[second]) for first, second in PAIRS)
    return np.concatenate([shares(ring.class_counts(pair, whole)) for pair in codes])


OCLBP = Descriptor(
    name="oclbp",
    label=tr("Fine grain in colour"),
    summary=tr("The tiny spots and edges within and between the colours; ignores how bright the light is."),
    family=Family.HYBRID,
    length=216,
    compute=oclbp,
    parameters={"points": 8, "radius": 1},
    settings=Settings(SETTINGS, length_for=lambda chosen: len(PAIRS) * class_count(chosen["points"])),
)
