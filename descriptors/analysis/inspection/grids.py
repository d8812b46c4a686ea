"""Filters for a grid that has one number a patch."""

import numpy as np

from descriptors.analysis.inspection.patches import Floats
from descriptors.pictures.picture import Mask

BLUR = 0.7
EDGE_LINES = 3
LINE_LENGTH, LINE_WIDTH, LINE_REACH = 3, 0.5, 6
"""In patches: a Gaussian's deviations along and across a line, and where it is cut off."""
DIRECTIONS = 8


def as_grid(values: Floats, is_material: Mask) -> Floats:
    """The patches' values as a smoothed float32 grid, less what runs along a whole side: the piece's edge or border."""
    import cv2

    grid = np.full(is_material.shape, usual := np.median(values), np.float32)
    grid[is_material] = values
    for lines in (grid, grid.T):
        for line in range(min(EDGE_LINES, len(lines) // 4)):
            for edge in (lines[line], lines[-1 - line]):
                edge -= max(0, np.median(edge) - usual)
    return np.asarray(cv2.GaussianBlur(grid, (0, 0), BLUR), np.float32)


def along_lines(grid: Floats) -> Floats:
    """The greatest mean along any line through each cell, but never more than the cell's own value."""
    import cv2

    y, x = np.mgrid[-LINE_REACH : LINE_REACH + 1, -LINE_REACH : LINE_REACH + 1]
    means = []
    for direction in range(DIRECTIONS):
        turned = (x + 1j * y) * np.exp(1j * np.pi * direction / DIRECTIONS)
        weights = np.exp(-((turned.real / LINE_LENGTH) ** 2 + (turned.imag / LINE_WIDTH) ** 2) / 2)
        means.append(cv2.filter2D(grid, -1, weights / weights.sum(), borderType=cv2.BORDER_CONSTANT))
    return np.asarray(np.minimum(grid, np.max(means, axis=0)), np.float32)
