"""Reducing a picture by averaging areas. OpenCV gives the same pixels, in two or three times as long."""

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.pictures.picture import Pixels


def shrunk(pixels: Pixels, width: int, height: int) -> Pixels:
    rows = pixels.reshape(len(pixels), -1)
    return _average(rows, *_shares(pixels.shape[0], height), *_shares(pixels.shape[1], width)).reshape(height, width, 3)


def _shares(length: int, shorter: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """For each new place, the first old one that it covers, and the share that it takes of each from there on."""
    step = length / shorter
    starts, reach = step * np.arange(shorter)[:, None], min(int(step) + 2, length)
    first = np.minimum(starts.astype(np.int64), length - reach)
    places = first + np.arange(reach)
    overlaps = np.minimum(places + 1, starts + step) - np.maximum(places, starts)
    return first[:, 0], (overlaps.clip(0) / step).astype(np.float32)


@compiled
def _average(
    rows: Pixels,
    tops: NDArray[np.int64],
    down: NDArray[np.float32],
    lefts: NDArray[np.int64],
    across: NDArray[np.float32],
) -> Pixels:
    result = np.empty((len(tops), 3 * len(lefts)), np.uint8)
    line = np.empty(rows.shape[1], np.float32)
    for y in range(len(tops)):
        line[:] = 0
        for step in range(down.shape[1]):
            row, share = rows[tops[y] + step], down[y, step]
            if share:
                for place in range(len(line)):
                    line[place] += share * np.float32(row[place])
        for x in range(len(lefts)):
            red = green = blue = np.float32(0)
            for step in range(across.shape[1]):
                at, share = np.uint64(3 * (lefts[x] + step)), across[x, step]
                red += share * line[at]
                green += share * line[at + np.uint64(1)]
                blue += share * line[at + np.uint64(2)]
            result[y, 3 * x], result[y, 3 * x + 1], result[y, 3 * x + 2] = np.rint(red), np.rint(green), np.rint(blue)
    return result
