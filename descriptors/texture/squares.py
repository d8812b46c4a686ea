"""Looking at a picture in squares larger than a pixel, at every place rather than on a grid."""

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.pictures.picture import Mask

Floats = NDArray[np.float32]


def square_sums(plane: NDArray[np.uint8] | Floats, side: int) -> Floats:
    """The sum over each square, laid out as `whole_windows` is. It is exact for 8-bit squares of up to 256 a side."""
    import cv2

    sums = cv2.boxFilter(plane, cv2.CV_32F, (side, side), anchor=(0, 0), normalize=False)
    return np.asarray(sums[: max(0, sums.shape[0] - side + 1), : max(0, sums.shape[1] - side + 1)], dtype=np.float32)


def mean_products(
    planes: NDArray[np.float64], whole: Mask, taps: NDArray[np.intp], terms: NDArray[np.intp]
) -> NDArray[np.float64]:
    """For each term, the mean over the `whole` windows of the product of its three taps.

    A tap is (plane, row, column) within a window. A term is three indices into `taps`, where -1 stands for one.
    """
    return _summed_products(planes, whole, taps, terms) / np.count_nonzero(whole)


@compiled
def _summed_products(
    planes: NDArray[np.float64], whole: Mask, taps: NDArray[np.intp], terms: NDArray[np.intp]
) -> NDArray[np.float64]:
    height, width = whole.shape
    rows, sums = np.empty((len(taps) + 1, width)), np.zeros(len(terms))
    for y in range(height):
        counted = whole[y]
        for x in range(width):
            rows[-1, x] = counted[x]
        for tap in range(len(taps)):
            row, source = rows[tap], planes[taps[tap, 0], y + taps[tap, 1], taps[tap, 2] :]
            for x in range(width):
                row[x] = source[x] * counted[x]
        for term in range(len(terms)):
            first, second, third = rows[terms[term, 0]], rows[terms[term, 1]], rows[terms[term, 2]]
            total = 0.0
            for x in range(width):
                total += first[x] * second[x] * third[x]
            sums[term] += total
    return sums
