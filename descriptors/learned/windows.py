"""The squares of a customer's photo that the network is shown."""

import cv2
import numpy as np

from descriptors.learned.views import solid_rectangle
from descriptors.pictures.picture import Picture, Pixels
from descriptors.pictures.reading.margins import bounds

GRID = 96
"""Squares are placed on a copy of the mask with about so many cells a side."""
PIECE_AREA, LONGEST_PIECE = 320 * 320, 1.6


def near_windows(picture: Picture) -> list[Pixels]:
    """Two windows, one turned, since the network is not quite blind to direction. A piece is also shown whole."""
    first, second = (2 * squares(picture, 2))[:2]
    kept = picture.mask[bounds(picture.mask)]
    is_piece = not kept.all() and max(kept.shape) < LONGEST_PIECE * min(kept.shape)
    whole = [solid_rectangle(picture.reduced(PIECE_AREA))] if is_piece else []
    return [first, np.rot90(second), *whole]


def far_windows(picture: Picture) -> list[Pixels]:
    """Windows under three guesses, since nothing tells a region's slant or its distance."""
    return [*squares(picture, 3), *_unslanted(picture), *squares(picture, 2, zoom=0.6)]


def laid_windows(picture: Picture) -> list[Pixels]:
    """Windows for the laid range. Two are from closer, as a whole floor may show more tiles than a laid view does."""
    return [*_unslanted(picture), *squares(picture, 2, zoom=0.5)]


def _unslanted(picture: Picture) -> list[Pixels]:
    """Windows twice as wide as high, which undoes a floor's slant; or the reverse for a tall strip, likely a wall."""
    width, height = picture.size
    return squares(picture, 2, stretch=0.5 if picture.is_whole and height > 1.5 * width else 2)


def squares(picture: Picture, count: int, zoom: float = 1, stretch: float = 1) -> list[Pixels]:
    """Up to `count` windows that lie on the material and are spread over it, as (height, width, 3) views.

    Each is `zoom` of the largest that fits, and `stretch` times as wide as it is high. None repeats another.
    """
    kept = bounds(picture.mask)
    pixels, mask = picture.pixels[kept], picture.mask[kept]
    height, width = mask.shape
    cell = np.sqrt(width * height / stretch) / GRID
    columns, rows = max(1, round(width / cell / stretch)), max(1, round(height / cell))
    inside = cv2.resize(255 * mask.view(np.uint8), (columns, rows), interpolation=cv2.INTER_AREA) > 252
    if not inside.any():
        return [solid_rectangle(picture)]
    room = 2 * cv2.distanceTransform(np.pad(inside, 1).astype(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1] - 1
    side = max(1, round(zoom * float(room.max())))
    places = np.argwhere(room >= side)
    middle = np.linalg.norm(places - places.mean(axis=0), axis=1)
    chosen = [places[middle.argmin() if count == 1 else middle.argmax()]]
    while len(chosen) < count:
        away = np.abs(places[:, None] - np.array(chosen)).max(axis=2).min(axis=1) - 1e-3 * middle
        if away.max() < 0.25 * side:
            break
        chosen.append(places[away.argmax()])
    scale = np.array([height / rows, width / columns])
    corners = ((np.array(chosen)[:, None] + 0.5 + [[-side / 2], [side / 2]]) * scale).round().astype(int)
    windows = [
        np.s_[top : max(bottom, top + 1), left : max(right, left + 1)] for (top, left), (bottom, right) in corners
    ]
    return [Picture(pixels[place], mask[place]).filled for place in windows]
