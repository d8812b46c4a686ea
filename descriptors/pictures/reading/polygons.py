"""Finding a hexagonal, turned or slanted tile that stands alone on white."""

import numpy as np

from descriptors.pictures.picture import Mask, Pixels

_CLEARLY_MARKED = 235  # Darker than compression noise on white.
_LEAST_SHARE = 0.2  # Of the picture; anything smaller may be a motif on a white tile.
_MOST_CORNERS = 8
_SOLID = 0.98
_CONTRAST = 20  # Levels between the two sides of the outline, three pixels from it.


def polygon_on_white(pixels: Pixels) -> Mask | None:
    """The mask of one solid convex shape with crisp straight sides, if all that is not white makes one."""
    import cv2

    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)  # JPEG smears colour across an edge.
    marked = cv2.medianBlur((grey < _CLEARLY_MARKED).astype(np.uint8), 3)
    if marked.mean() < _LEAST_SHARE:
        return None
    hull = cv2.convexHull(cv2.findNonZero(marked))
    corners = cv2.approxPolyDP(hull, max(2, 0.003 * cv2.arcLength(hull, closed=True)), closed=True)
    shape = cv2.fillConvexPoly(np.zeros_like(marked), hull, (1,))
    if len(corners) > _MOST_CORNERS or marked.sum() < _SOLID * shape.sum():
        return None

    square = np.ones((3, 3), np.uint8)
    rim = shape > cv2.erode(shape, square, iterations=3)
    surround = cv2.dilate(shape, square, iterations=3) > shape
    if not surround.any() or grey[surround].mean() - grey[rim].mean() < _CONTRAST:
        return None
    return cv2.erode(shape, square).astype(bool)  # The outermost pixels are blended with white.
