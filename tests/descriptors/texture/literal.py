"""Slow, literal versions of the definitions, which share no code with the descriptors."""

from itertools import product
from math import cos, floor, pi, sin

import numpy as np


def whole_corners(mask, side):
    height, width = mask.shape
    corners = product(range(height - side + 1), range(width - side + 1))
    return [(y, x) for y, x in corners if mask[y : y + side, x : x + side].all()]


def interpolated(plane, y, x):
    y, x = round(y, 12), round(x, 12)
    return sum(
        float(plane[row, column]) * weight
        for row, column in product((floor(y), floor(y) + 1), (floor(x), floor(x) + 1))
        if (weight := (1 - abs(row - y)) * (1 - abs(column - x))) > 0
    )


def least_rotation(bits):
    return min(sum(bit << place for place, bit in enumerate(bits[turn:] + bits[:turn])) for turn in range(len(bits)))


LEAST_ROTATIONS = sorted({least_rotation(bits) for bits in product((0, 1), repeat=8)})


def ring_counts(plane, thresholds, centres):
    """How many of the rings of eight about `centres` fall in each of the 36 classes."""
    counts = np.zeros(36)
    for y, x in centres:
        ring = [interpolated(plane, y - sin(k * pi / 4), x + cos(k * pi / 4)) for k in range(8)]
        bits = [int(value >= float(thresholds[y, x]) - 1e-9) for value in ring]
        counts[LEAST_ROTATIONS.index(least_rotation(bits))] += 1
    return counts


def whole_centres(mask):
    return [(y + 1, x + 1) for y, x in whole_corners(mask, 3)]


def neighbour_counts(first, second, mask):
    """The co-occurrence matrix of each material pixel with its eight neighbours."""
    counts = np.zeros((256, 256))
    material = {tuple(place) for place in np.argwhere(mask)}
    for (y, x), down, right in product(material, (-1, 0, 1), (-1, 0, 1)):
        if (down or right) and (y + down, x + right) in material:
            counts[first[y, x], second[y + down, x + right]] += 1
    return counts
