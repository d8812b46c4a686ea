"""Rotation-invariant colour ranklets: by how much one part of a round window outranks the rest.

A window's points lie on circles, and each falls in one of twelve sectors. Every split of the window is made of whole
sectors, and a larger window only adds circles to a smaller one, so any two points are compared just once.
"""

from gettext import gettext as tr
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import PAIRS
from descriptors.pictures.picture import Mask, Picture, Pixels
from descriptors.settings import Settings, Several, WholeSetting
from descriptors.texture.circles import across_angles, circle_taps
from descriptors.texture.windows import whole_windows

Indices = NDArray[np.intp]
Samples = NDArray[np.int16]

_SECTORS = 12
_HALVES = np.array([np.roll([True] * 6 + [False] * 6, turn) for turn in range(6)])
_QUADRANTS = np.array([np.roll(([True] * 3 + [False] * 3) * 2, turn) for turn in range(3)])
_SPLITS = np.concatenate([_HALVES, _QUADRANTS])

_UNIT = 256  # Samples then fit in 16 bits, and twice as many are compared at once as in 32.
_SIDES = range(2, 20, 2)  # Beyond these, a margin would overflow 16 bits.
_BATCH = 1280  # Windows whose samples stay in the processor's cache together.


def ranklets(picture: Picture, *, sides: tuple[int, ...], windows: int | None) -> NDArray[np.float64]:
    """For each side, pair of channels, and mean then deviation: four magnitudes of the halves and two of the quadrants.

    `sides` are even and rising. All are measured where the largest is whole: at about `windows` places spread over the
    material, or at every one if that is None.

    Returns (72 * len(sides),) float64. See González et al. (2013).
    """
    if not sides or list(sides) != sorted(set(sides)) or not set(sides) <= set(_SIDES):
        raise ValueError("The sides of ranklet windows must be even, from 2 to 18, and rising, such as (4, 6, 8).")
    radii, angles = _points(sides[-1])
    taps = circle_taps(radii, angles, side=sides[-1], unit=_UNIT)
    sectors = (angles * _SECTORS / (2 * np.pi)).astype(np.intp)
    sizes = np.array(sides) ** 2
    tops, lefts = np.nonzero(_thinned(whole_windows(picture, sides[-1]), windows))

    sums = np.zeros((len(sides), len(PAIRS), 2, len(_SPLITS)))
    pixels = np.ascontiguousarray(picture.pixels)
    for start in range(0, len(tops), _BATCH):
        batch = slice(start, start + _BATCH)
        samples = _sample(pixels, tops[batch], lefts[batch], sides[-1], *taps)
        for pair, (first, second) in enumerate(PAIRS):
            sums[:, pair] += _response_sums(samples[first], samples[second], first == second, sectors, sizes, _SPLITS)

    mean, mean_square = np.moveaxis(sums, 2, 0) / max(1, len(tops))
    statistics = np.stack([mean, np.sqrt(np.maximum(0, mean_square - mean**2))], axis=2)
    halves, quadrants = np.split(statistics, [len(_HALVES)], axis=-1)
    return np.concatenate([across_angles(halves), across_angles(quadrants)], axis=-1).ravel()


def _points(side: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The radii and angles of a window's side * side points, from the inside out. None lies on a sector's edge."""
    counts = range(4, 4 * side, 8)
    radii = np.repeat(np.arange(0.5, side / 2), counts)
    return radii, np.concatenate([2 * np.pi * (np.arange(count) + 0.5) / count for count in counts])


def _thinned(whole: Mask, wanted: int | None) -> Mask:
    """About `wanted` of the windows, on a stride that is the same from every edge, so that turning changes nothing.

    The stride is uneven, by the golden ratio, since an even one falls in step with a weave or with JPEG's blocks.
    """
    count = np.count_nonzero(whole)
    if wanted is None or count <= wanted:
        return whole
    rows, columns = (
        np.minimum(np.arange(length), np.arange(length)[::-1]) * (sqrt(5) - 1) / 2 % 1 < sqrt(wanted / count)
        for length in whole.shape
    )
    return whole & rows[:, None] & columns


@compiled
def _sample(
    pixels: Pixels,
    tops: Indices,
    lefts: Indices,
    side: int,
    rows: Indices,
    columns: Indices,
    weights: NDArray[np.int32],
) -> Samples:
    """The value of each point, (channels, points, windows), shifted into the signed range."""
    count = len(tops)
    patches = np.empty((side, side, 3, count), dtype=np.uint8)
    for y in range(side):
        for window in range(count):
            line = pixels[tops[window] + y, lefts[window] :]
            for x in range(side):
                for channel in range(3):
                    patches[y, x, channel, window] = line[x, channel]
    samples = np.full((3, len(weights), count), -(1 << 15), dtype=np.int16)
    for channel in range(3):
        for point in range(len(weights)):
            sample = samples[channel, point]
            for tap in range(4):
                weight, pixel = weights[point, tap], patches[rows[point, tap], columns[point, tap], channel]
                for window in range(count):
                    sample[window] += weight * pixel[window]
    return samples


@compiled
def _response_sums(
    first: Samples, second: Samples, same: bool, sectors: Indices, sizes: Indices, splits: Mask
) -> NDArray[np.float64]:
    """The sums over windows of the response and of its square, (sizes, 2, splits).

    Either set of a split may be the one from the first channel. Both ways are averaged, or a half turn would change
    the result. Within one channel they are the same, and only one is worked out.
    """
    count = first.shape[1]
    ways = 1 if same else 2
    # Wins less losses of the first channel's set, which is twice the Mann-Whitney statistic less its mean.
    margins = np.zeros((len(sizes), len(splits), ways, count), dtype=np.int16)
    margin = np.empty(count, dtype=np.int16)
    members = [np.flatnonzero(sectors == sector) for sector in range(_SECTORS)]
    for here in range(_SECTORS):
        for there in range(here if same else _SECTORS):
            if here == there:
                continue
            margin[:] = 0
            for step, size in enumerate(sizes):
                compared = sizes[step - 1] if step else 0
                for i in members[here]:
                    for j in members[there]:
                        if compared <= max(i, j) < size:
                            a, b = first[i], second[j]
                            for window in range(count):
                                # The sign of a - b, in the one spelling that stays in 16 bits when vectorised.
                                margin[window] += (a[window] > b[window]) + (a[window] >= b[window]) - 1
                for split in range(len(splits)):
                    if splits[split, here] != splits[split, there]:
                        way = int(splits[split, there])
                        total, sign = margins[step, split, way % ways], np.int16(-1 if same and way else 1)
                        for window in range(count):
                            total[window] += sign * margin[window]

    sums = np.zeros((len(sizes), 2, len(splits)))
    for step, size in enumerate(sizes):
        pairs = (size // 2) ** 2
        for split in range(len(splits)):
            responses = margins[step, split].ravel()
            absolute = squares = 0
            for window in range(len(responses)):
                absolute += abs(responses[window])
                squares += responses[window] * responses[window]
            sums[step, 0, split], sums[step, 1, split] = absolute / (ways * pairs), squares / (ways * pairs**2)
    return sums


RANKLETS = Descriptor(
    name="ranklets",
    label=tr("Small shapes in colour"),
    summary=tr("Short edges and corners within and between the colours; ignores how bright the light is."),
    family=Family.HYBRID,
    length=216,
    compute=ranklets,
    parameters={"sides": (4, 6, 8), "windows": 12_000},
    settings=Settings(
        {"sides": Several(WholeSetting(tr("Window sides in pixels"), 2, _SIDES[-1], step=2), 1, len(_SIDES))},
        length_for=lambda chosen: 72 * len(chosen["sides"]),
    ),
)
