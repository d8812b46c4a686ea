"""Co-occurrence matrices: how often each level lies beside each other level."""

from collections.abc import Sequence
from gettext import gettext as tr
from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.pictures.picture import Mask, Pixels
from descriptors.settings import Several, WholeSetting

Matrix = NDArray[np.uint32]
Counts = NDArray[np.uint32]
Levels = NDArray[np.uint16]

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1))
"""Steps down and to the right. Each is also taken backwards."""

ANGLES = (0, 45, 90, 135)
"""The same four, in degrees anticlockwise from the right."""

SETTINGS = {
    "distance": WholeSetting(tr("Distance in pixels"), 1, 32),
    "bits": WholeSetting(tr("Grey-level bits"), 1, 8),
}
DIRECTIONS_SETTING = Several(WholeSetting(tr("Directions in degrees"), 0, 135, step=45), 1, 4)

# n log n for the small counts that fill most of a matrix.
_COUNT_LOGS = np.arange(1024) * np.log(np.arange(1024).clip(1))
_POWERS = np.arange(511) ** np.arange(3)[:, None]


def steps_at(angles: Sequence[int]) -> list[tuple[int, int]]:
    """The step of `DIRECTIONS` for each of the `ANGLES` given."""
    return [DIRECTIONS[-angle // 45] for angle in angles]


def cooccurrences(
    first: Pixels,
    second: Pixels,
    mask: Mask,
    *,
    distance: int,
    bits: int,
    directions: Sequence[tuple[int, int]] = DIRECTIONS,
) -> Matrix:
    """Counts of (level in `first`, level in `second` at `distance` steps from it), summed over the directions.

    The planes are (height, width) uint8, and the result is (2**bits, 2**bits) uint32. Levels keep their top `bits`
    bits. A pair counts if both its pixels are material.
    """
    if not (distance >= 1 and 1 <= bits <= 8):
        raise ValueError("Co-occurrence needs a distance of 1 or more, and 1 to 8 bits.")
    frame, levels = distance * max(abs(part) for step in directions for part in step), 1 << bits
    offsets = tuple(distance * (down * (mask.shape[1] + frame) + right) for down, right in directions)
    here = _framed(first, mask, bits, frame)
    there = here if first is second else _framed(second, mask, bits, frame)
    forwards = _count_pairs(here, there, offsets, levels)
    backwards = forwards if first is second else _count_pairs(there, here, offsets, levels)
    return forwards + backwards.T


def five_features(matrix: Matrix) -> NDArray[np.float64]:
    """A matrix's contrast, correlation, energy, entropy and homogeneity: (5,) float64.

    Each is brought to about 0..1. An empty matrix gives zeros.
    """
    rows, columns, diagonals, squares, count_logs = _sums(matrix, _COUNT_LOGS)
    total, levels = int(rows.sum()), len(matrix)
    if not total:
        return np.zeros(5)
    gaps = np.arange(1 - levels, levels) ** 2
    first, second, difference = (_variance(counts) for counts in (rows, columns, diagonals))
    correlation = (first + second - difference) / (2 * sqrt(first * second)) if first and second else 1
    features = [
        # Contrast spans orders of magnitude from porcelain to granite. No divisor suits both, but one suits its root.
        sqrt(diagonals @ gaps / total) / (levels / 4),
        (1 + correlation) / 2,
        sqrt(squares) / total,
        (total * log(total) - count_logs) / total / log(levels**2),
        diagonals @ (1 / (1 + gaps)) / total,
    ]
    return np.array(features, dtype=np.float64).clip(0)  # Rounding can leave a zero just below.


def _variance(counts: Counts) -> float:
    """The variance of the bins' numbers, from whole-number sums so that a single bin gives exactly zero."""
    total, plain, squared = (_POWERS[:, : len(counts)] @ counts).tolist()
    return float((total * squared - plain**2) / total**2)


@compiled
def _framed(plane: Pixels, mask: Mask, bits: int, frame: int) -> Levels:
    """The rows end to end with a frame between and about them. It and what is left out have a level of their own."""
    height, width = mask.shape
    left_out, shift = np.uint16(1 << bits), np.uint16(8 - bits)
    framed = np.full((height + 2 * frame + 2, width + frame), left_out, dtype=np.uint16)
    for y in range(height):
        line, pixels, counted = framed[y + frame + 1], plane[y], mask[y]
        for x in range(width):
            level = np.uint16(pixels[x] >> shift)
            line[x] = level if counted[x] else left_out
    return framed.ravel()


@compiled
def _count_pairs(first: Levels, second: Levels, offsets: tuple[int, ...], levels: int) -> Matrix:
    """All of a pixel's pairs are counted together, since they fall in one row of the matrix."""
    counts = np.zeros((levels + 1, levels + 1), dtype=np.uint32)
    for place in range(max(0, -min(offsets)), len(first) - max(0, max(offsets))):
        level = first[np.uint64(place)]
        for number in range(len(offsets)):
            counts[level, second[np.uint64(place + offsets[number])]] += 1
    return counts[:levels, :levels]


@compiled
def _sums(matrix: Matrix, count_logs: NDArray[np.float64]) -> tuple[Counts, Counts, Counts, int, float]:
    """The sums of each row, column and diagonal, then of n squared and of n log n over all the counts."""
    levels = len(matrix)
    rows, columns = np.zeros(levels, dtype=np.uint32), np.zeros(levels, dtype=np.uint32)
    diagonals = np.zeros(2 * levels - 1, dtype=np.uint32)
    squares, logs = 0, 0.0
    for i in range(levels):
        row, diagonal = matrix[i], diagonals[levels - 1 - i :]
        rows[i] = row.sum()
        for j in range(levels):
            columns[j] += row[j]
            diagonal[j] += row[j]
            squares += int(np.int64(row[j]) ** 2)
        for j in range(levels):
            count = np.int64(row[j])
            logs += count_logs[row[j]] if count < len(count_logs) else count * np.log(count)
    return rows, columns, diagonals, squares, logs
