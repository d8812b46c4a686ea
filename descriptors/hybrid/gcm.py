"""The generalised co-occurrence matrix of Hauta-Kasari et al., on a fixed palette."""

from gettext import gettext as tr
from math import comb

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import channels
from descriptors.pictures.picture import Picture, Pixels
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.cooccurrence import SETTINGS, cooccurrences
from descriptors.texture.rings import shares

_TINTS = 5
_NEUTRAL = 8  # Levels of red-green or of yellow-blue that still look grey.


def gcm(picture: Picture, *, distance: int, shades: int) -> NDArray[np.float64]:
    """The share of neighbouring pixels that have each pair of the palette's colours: the upper triangle, by rows.

    Returns (n * (n + 1) / 2,) float64, for n = 5 * `shades` colours. After Hauta-Kasari et al. (1996).
    """
    colours, size = palette_colours(picture, shades), _TINTS * shades
    matrix = cooccurrences(colours, colours, picture.mask, distance=distance, bits=8)[:size, :size]
    unordered = 2.0 * matrix - np.diag(np.diag(matrix))
    return shares(unordered[np.triu_indices(size)])


def palette_colours(picture: Picture, shades: int) -> Pixels:
    """Each pixel's place in the palette, (height, width) uint8.

    The palette has `shades` of grey from dark to light, then as many of red, green, yellow and blue.
    """
    red, green, blue = (channel.astype(np.int16) for channel in channels(picture))
    # Both are doubled, to stay whole.
    redness, yellowness = 2 * (red - green), red + green - 2 * blue
    tints = np.where(abs(redness) > abs(yellowness), np.uint8(1) + (redness < 0), np.uint8(3) + (yellowness < 0))
    tints *= np.maximum(abs(redness), abs(yellowness)) > 2 * _NEUTRAL
    return np.asarray(tints * shades + (red + green + blue) * shades // 768, dtype=np.uint8)


GCM = Descriptor(
    name="gcm",
    label=tr("Colours side by side"),
    summary=tr("Which colours lie next to which, and how often; ignores the larger pattern and which way it runs."),
    family=Family.HYBRID,
    length=1830,
    compute=gcm,
    parameters={"distance": 1, "shades": 12},
    settings=Settings(
        {"distance": SETTINGS["distance"], "shades": WholeSetting(tr("Shades of each tint"), 2, 16)},
        length_for=lambda parameters: comb(_TINTS * parameters["shades"] + 1, 2),
    ),
)
