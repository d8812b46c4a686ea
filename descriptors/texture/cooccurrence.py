"""Co-occurrence matrices: how often each level lies beside each other level."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from descriptors.picture import Mask, Pixels
from descriptors.texture.compiled import compiled

Matrix = NDArray[np.uint32]

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1))
"""Steps down and to the right. Each is also taken backwards."""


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

    Levels keep their top `bits` bits. A pair counts if both its pixels are material.
    """
    if not (distance >= 1 and 1 <= bits <= 8):
        raise ValueError("Co-occurrence needs a distance of 1 or more, and 1 to 8 bits.")
    steps, dropped = distance * np.array(directions), 8 - bits
    forwards = _count_pairs(first >> dropped, second >> dropped, mask, steps, 1 << bits)
    backwards = (
        forwards if first is second else _count_pairs(second >> dropped, first >> dropped, mask, steps, 1 << bits)
    )
    return forwards + backwards.T


def five_features(matrix: Matrix) -> NDArray[np.float64]:
    """Contrast, correlation, energy, entropy and homogeneity, each brought to about 0..1; zeros for an empty matrix."""
    if not matrix.any():
        return np.zeros(5)
    contrast, correlation, energy, entropy, homogeneity = _statistics(matrix)
    levels = len(matrix)
    # Contrast spans three orders of magnitude from porcelain to granite. No divisor suits both, but one suits its root.
    return np.array(
        [np.sqrt(contrast) / (levels / 4), (1 + correlation) / 2, energy, entropy / np.log(levels**2), homogeneity]
    )


@compiled
def _count_pairs(first: Pixels, second: Pixels, mask: Mask, steps: NDArray[np.int64], levels: int) -> Matrix:
    height, width = mask.shape
    counts = np.zeros(levels * levels, dtype=np.uint32)
    cells, counted = np.empty(width, dtype=np.uint16), np.empty(width, dtype=np.uint8)
    for down, right in steps:
        start, length = max(0, -right), width - abs(right)
        for y in range(max(0, -down), height - max(0, down)):
            here, here_counts = first[y, start:], mask[y, start:]
            there, there_counts = second[y + down, start + right :], mask[y + down, start + right :]
            # Two loops, because only the first can be vectorised.
            for x in range(length):
                cells[x] = here[x] * levels + there[x]
                counted[x] = here_counts[x] & there_counts[x]
            for x in range(length):
                counts[cells[x]] += counted[x]
    return counts.reshape(levels, levels)


@compiled
def _statistics(matrix: Matrix) -> tuple[float, float, float, float, float]:
    rows, columns = np.nonzero(matrix)
    total = float(matrix.sum())
    row_mean = column_mean = 0.0
    for i, j in zip(rows, columns):  # noqa: B905 (numba's zip has no `strict`)
        row_mean += i * float(matrix[i, j])
        column_mean += j * float(matrix[i, j])
    row_mean, column_mean = row_mean / total, column_mean / total

    contrast = squares = entropy = homogeneity = row_variance = column_variance = covariance = 0.0
    for i, j in zip(rows, columns):  # noqa: B905
        share = matrix[i, j] / total
        contrast += share * (i - j) ** 2
        squares += share**2
        entropy -= share * np.log(share)
        homogeneity += share / (1 + (i - j) ** 2)
        row_variance += share * (i - row_mean) ** 2
        column_variance += share * (j - column_mean) ** 2
        covariance += share * (i - row_mean) * (j - column_mean)
    spread = np.sqrt(row_variance * column_variance)
    correlation = max(-1.0, covariance / spread) if spread > 0 else 1.0
    return contrast, correlation, np.sqrt(squares), entropy, homogeneity
