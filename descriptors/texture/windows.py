"""Square windows at every place in a picture: which of them count, and sums over them."""

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.pictures.picture import Mask, Picture
from descriptors.pictures.reading.margins import bounds

Floats = NDArray[np.float32]


def whole_windows(picture: Picture, side: int) -> Mask:
    """Whether each window is all material, by the place of its top left pixel.

    Returns (height - side + 1, width - side + 1) bool, which is empty if the picture is smaller than the window.
    """
    height, width = picture.mask.shape
    if picture.is_whole or side > min(height, width):
        return np.ones((max(0, height - side + 1), max(0, width - side + 1)), dtype=bool)
    whole, covered = picture.mask, 1
    while covered < side:
        # Four overlapping windows make one of up to twice the side.
        step = min(covered, side - covered)
        whole = whole[step:] & whole[:-step]
        whole = whole[:, step:] & whole[:, :-step]
        covered += step
    return whole


def trimmed(picture: Picture) -> Picture:
    """The picture without the rows and columns at its edges that hold no material."""
    kept = bounds(picture.mask)
    return picture if picture.is_whole else Picture(picture.pixels[kept], picture.mask[kept])


def square_sums(plane: NDArray[np.uint8] | Floats, side: int) -> Floats:
    """The sum over each square, as float32 laid out as `whole_windows` is. Exact for uint8 and sides up to 256."""
    import cv2

    sums = cv2.boxFilter(plane, cv2.CV_32F, (side, side), anchor=(0, 0), normalize=False)
    return np.asarray(sums[: max(0, sums.shape[0] - side + 1), : max(0, sums.shape[1] - side + 1)], dtype=np.float32)


def mean_products(
    planes: NDArray[np.float64], whole: Mask, taps: NDArray[np.intp], terms: NDArray[np.intp]
) -> NDArray[np.float64]:
    """For each term, the mean over the `whole` windows of the product of its three taps: (terms,) float64.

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
