"""Scale-selective extended local binary patterns (Hu, Long and AlRegib, 2017).

The paper first brings the picture to zero mean and unit deviation. That changes no comparison, so levels stay whole
numbers here, in 256ths of a grey level, and equal values tie exactly.
"""

from collections.abc import Iterator
from gettext import gettext as tr
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_COUNTS
from descriptors.pictures.picture import Mask, Picture
from descriptors.settings import NumberSetting, Settings, Several, WholeSetting
from descriptors.texture.circles import circle_taps
from descriptors.texture.rings import histogram, ring_of

Levels = NDArray[np.uint16]

_POINTS = 8
_CLASSES = _POINTS + 2
_BINS = 2 * _CLASSES**2
_UNIT = 1 << 12  # The sum of eight samples then fits in 32 bits.
_GAUSSIAN = np.rint(4096 * np.exp(-((np.arange(-3, 4) / 2**0.25) ** 2) / 2))


def sselbp(picture: Picture, *, radii: tuple[float, ...], scales: int) -> NDArray[np.float64]:
    """For each radius, the histogram of centre by neighbours by radial difference. A bin is its most at any scale.

    Returns (200 * len(radii),) float64.
    """
    widest = ring_of(_POINTS, radii[-1])
    histograms = [
        [histogram(picture, widest, bins, _BINS) for bins in _patterns(plane, picture.mask, radii)]
        for plane in islice(_scale_space(picture), scales)
    ]
    return np.asarray(np.max(histograms, axis=0).ravel())


def sselbp_map(picture: Picture, *, radii: tuple[float, ...], scales: int) -> Levels:
    """Each pixel's bin at the first radius, before any blur, as uint16 laid out as `whole_windows` is."""
    return np.asarray(_patterns(next(_scale_space(picture)), picture.mask, radii[:1])[0])


def _scale_space(picture: Picture) -> Iterator[Levels]:
    """The picture, then ever more blurred. A blur averages the material alone, and leaves zeros elsewhere."""
    plane = np.asarray(picture.grey * picture.mask * np.uint16(256), np.uint16)
    yield plane
    weights = _blurred(picture.mask.astype(np.uint16), _GAUSSIAN)
    reciprocals = picture.mask / np.maximum(weights, 1)
    while True:
        sums = _blurred(plane, _GAUSSIAN)
        sums *= reciprocals
        yield (plane := np.rint(sums, out=sums).astype(np.uint16))


def _patterns(plane: Levels, mask: Mask, radii: tuple[float, ...]) -> Levels:
    """(radii, height, width) bins, wherever the widest ring fits."""
    widest, angles = ring_of(_POINTS, radii[-1]), 2 * np.pi * np.arange(_POINTS) / _POINTS
    taps = circle_taps(np.repeat(radii, _POINTS), np.tile(angles, len(radii)), side=widest.side, unit=_UNIT)
    mean = -(-int(plane.sum(dtype=np.uint64)) // np.count_nonzero(mask))
    return _bins(plane, int(mean), widest.side, *taps)


@compiled
def _blurred(plane: Levels, kernel: NDArray[np.float64]) -> NDArray[np.float64]:
    """Under seven taps down and across, with zeros beyond the edges. All sums are whole, and so exact."""
    height, width = plane.shape
    blurred, line = np.empty((height, width)), np.zeros(width + 6)
    inside = line[3:-3]
    a, b, c, d = kernel[:4]
    for y in range(height):
        inside[:] = 0
        for row in range(max(0, y - 3), min(height, y + 4)):
            weight, source = kernel[row - y + 3], plane[row]
            for x in range(width):
                inside[x] += weight * source[x]
        sums = blurred[y]
        for x in range(width):
            outer = a * (line[x] + line[x + 6]) + b * (line[x + 1] + line[x + 5])
            sums[x] = outer + c * (line[x + 2] + line[x + 4]) + d * line[x + 3]
    return blurred


@compiled
def _bins(
    plane: Levels, mean: int, side: int, rows: NDArray[np.intp], columns: NDArray[np.intp], weights: NDArray[np.int32]
) -> Levels:
    def uniform(code: np.uint16) -> np.uint16:
        """`Ring.uniform_classes` by arithmetic, which unlike a table can be vectorised."""
        changes = np.uint8(code ^ (code >> 1 | code << 7))
        beyond_one = np.uint8(changes & (changes - 1))
        pairs = np.uint8(code - (code >> 1 & 0x55))
        fours = np.uint8((pairs & 0x33) + (pairs >> 2 & 0x33))
        return np.uint16(_POINTS + 1 if np.uint8(beyond_one & (beyond_one - 1)) else (fours + (fours >> 4)) & 15)

    height, width = max(0, plane.shape[0] - side + 1), max(0, plane.shape[1] - side + 1)
    bins = np.empty((len(weights) // _POINTS, height, width), dtype=np.uint16)
    samples, total = np.empty((_POINTS, width), dtype=np.int32), np.empty(width, dtype=np.int32)
    neighbours, radial = np.empty(width, dtype=np.int32), np.empty(width, dtype=np.int32)
    for y in range(height if width else 0):
        centres = plane[y + side // 2, side // 2 :]
        for point in range(_POINTS):
            sample = samples[point]
            for x in range(width):
                sample[x] = _UNIT * centres[x]
        for ring in range(len(bins)):
            total[:], neighbours[:], radial[:] = 0, 0, 0
            for point in range(_POINTS):
                tap, sample, bit, clear = ring * _POINTS + point, samples[point], np.int32(1 << point), np.int32(0)
                upper, lower = plane[y + rows[tap, 0], columns[tap, 0] :], plane[y + rows[tap, 2], columns[tap, 0] :]
                a, b, c, d = weights[tap]
                for x in range(width):
                    value = np.int32(a * upper[x] + b * upper[x + 1] + c * lower[x] + d * lower[x + 1])
                    radial[x] |= bit if value >= sample[x] else clear
                    sample[x] = value
                    total[x] += value
            for point in range(_POINTS):
                sample, bit, clear = samples[point], np.int32(1 << point), np.int32(0)
                for x in range(width):
                    neighbours[x] |= bit if np.int32(_POINTS * sample[x]) >= total[x] else clear
            line, threshold = bins[ring, y], np.uint16(mean)
            for x in range(width):
                light = _CLASSES if centres[x] >= threshold else 0
                line[x] = (light + uniform(np.uint16(neighbours[x]))) * _CLASSES + uniform(np.uint16(radial[x]))
    return bins


SSELBP = Descriptor(
    name="sselbp",
    label=tr("Grain at any distance"),
    summary=tr("The spots and edges of the surface at several sizes; ignores colour, and allows for a nearer photo."),
    family=Family.TEXTURE,
    length=4 * _BINS,
    compute=sselbp,
    parameters={"radii": (2, 3, 4, 7), "scales": 4},
    settings=Settings(
        {
            "radii": Several(NumberSetting(tr("Radii"), 1, 16), 1, 8),
            "scales": WholeSetting(tr("Number of scales"), 1, 8),
        },
        length_for=lambda chosen: len(chosen["radii"]) * _BINS,
    ),
    map=sselbp_map,
    distances=FOR_COUNTS,
)
