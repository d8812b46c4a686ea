"""The colour attributes of Amorim et al.: means and coarse joint histograms in HSV and in RGB."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture, Pixels


def hsv_rgb(picture: Picture) -> NDArray[np.float64]:
    """The means of H, S, V, R, G and B from 0 to 1, then the share of the material in 27 cells of HSV and 27 of RGB.

    Returns (60,) float64. See Table III of Amorim et al.
    """
    return _sums(picture.material) / len(picture.material)


@compiled
def _sums(colours: Pixels) -> NDArray[np.float64]:
    def cell(first: int, second: int, third: int, spans: tuple[int, int, int]) -> int:
        """Which third of its span each value is in. Whole numbers settle a colour on a boundary exactly."""
        index = 0
        for value, span in ((first, spans[0]), (second, spans[1]), (third, spans[2])):
            index = 3 * index + (3 * value >= span) + (3 * value >= 2 * span)
        return index

    counts = np.zeros((2, 27), dtype=np.int64)
    hues = saturations = 0.0
    values = reds = greens = blues = 0
    for pixel in range(len(colours)):
        colour = colours[pixel]
        red, green, blue = int(np.int64(colour[0])), int(np.int64(colour[1])), int(np.int64(colour[2]))
        value = max(red, green, blue)
        chroma = value - min(red, green, blue)
        if value == red:
            hue = green - blue + 6 * chroma * (green < blue)
        else:
            hue = blue - red + 2 * chroma if value == green else red - green + 4 * chroma
        circle, full = max(1, 6 * chroma), max(1, value)
        hues, saturations, values = hues + hue / circle, saturations + chroma / full, values + value
        reds, greens, blues = reds + red, greens + green, blues + blue
        counts[0, cell(hue, chroma, value, (circle, full, 255))] += 1
        counts[1, cell(red, green, blue, (255, 255, 255))] += 1
    channels = np.array([hues, saturations, values / 255, reds / 255, greens / 255, blues / 255])
    return np.concatenate((channels, counts.ravel().astype(np.float64)))


HSV_RGB = Descriptor(
    name="hsv-rgb",
    label=tr("Broad colours"),
    summary=tr("The overall hue, vividness and lightness, and the mix of a few broad colours; ignores the pattern."),
    family=Family.COLOUR,
    length=60,
    compute=hsv_rgb,
)
