"""Centralised binary patterns (Fu and Wei, 2008)."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.rings import SETTINGS, UNIT, Codes, histogram, packed, ring_of


def cbp_map(picture: Picture, *, points: int, radius: float, threshold: int) -> Codes:
    """Each pixel's code, as uint16 laid out as `whole_windows` is.

    It has a bit for each opposite pair that differs by `threshold` or more, then one for the centre against the mean.
    """
    around, centre = ring_of(points, radius).samples(picture.grey)
    pairs = np.abs(around[: points // 2] - around[points // 2 :]) >= threshold * UNIT
    stands_out = np.abs(points * centre - around.sum(axis=0)) >= (points + 1) * threshold * UNIT
    return packed([*pairs, stands_out])


def cbp(picture: Picture, *, points: int, radius: float, threshold: int) -> NDArray[np.float64]:
    """The share of each code of `cbp_map`: (2 ** (points // 2 + 1),) float64."""
    codes = cbp_map(picture, points=points, radius=radius, threshold=threshold)
    return histogram(picture, ring_of(points, radius), codes, 2 << points // 2)


CBP = Descriptor(
    name="cbp",
    label=tr("Clear edges and specks"),
    summary=tr("The small edges and specks that stand out, and which way they run; ignores colour and faint grain."),
    family=Family.TEXTURE,
    length=32,
    compute=cbp,
    parameters={"points": 8, "radius": 1, "threshold": 6},
    settings=Settings(
        {
            **SETTINGS,
            "points": WholeSetting(tr("Number of pixels"), 4, 16, step=2),
            "threshold": WholeSetting(tr("Threshold in grey levels"), 1, 64),
        },
        length_for=lambda chosen: 2 << chosen["points"] // 2,
    ),
    map=cbp_map,
)
