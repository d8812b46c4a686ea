"""Square views of a picture: simulated customers' photos of stock, and plain crops."""

from collections.abc import Iterator
from math import ceil

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import distance_transform_edt

from descriptors.learned.camera import in_a_room, photographed
from descriptors.pictures.picture import Picture, Pixels
from descriptors.pictures.reading.margins import bounds

MOST_CROPS = 4
MIRRORINGS = 4
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


def solid_rectangle(picture: Picture) -> Pixels:
    """A full rectangle of material: whatever the mask leaves out is filled with the material's mirror image."""
    kept = bounds(picture.mask)
    pixels, mask = picture.filled[kept].copy(), picture.mask[kept].copy()
    for _ in range(MIRRORINGS):
        if mask.all():
            break
        edge = distance_transform_edt(~mask, return_distances=False, return_indices=True)
        y, x = (2 * edge[axis] - np.indices(mask.shape)[axis] for axis in (0, 1))
        y, x = y.clip(0, mask.shape[0] - 1), x.clip(0, mask.shape[1] - 1)
        pixels, mask = np.where(mask[y, x, None], pixels[y, x], pixels), mask[y, x]
    return np.ascontiguousarray(pixels)


def near_views(pixels: Pixels, random: Generator, count: int, side: int) -> Iterator[Pixels]:
    """Views as a phone sees a piece in the hand: about half to all of the face's width, at any angle.

    There are `count`, each (side, side, 3) uint8.
    """
    for place, zoom, turn, *light in latin_hypercube(random, count, 5):
        outline = _outline(random, 0.45 + 0.55 * zoom, 2 * np.pi * turn, squash=1)
        yield photographed(_cut(pixels, outline, place, random, side), random, *light)


def far_views(pixels: Pixels, random: Generator, count: int, side: int) -> Iterator[Pixels]:
    """Views as a worktop shows in a room: small, at a slant, veiled by reflections, often past the swatch.

    There are `count`, each (side, side, 3) uint8.
    """
    for place, zoom, slant, detail, *light in latin_hypercube(random, count, 6):
        # Worktops tend to be photographed along an edge.
        turn = random.random() if random.random() < 0.6 else random.integers(4) / 4
        outline = _outline(random, 0.45 * (1.6 / 0.45) ** zoom, 2 * np.pi * turn, squash=3**slant)
        small = _cut(pixels, outline, place, random, round(56 * (200 / 56) ** detail))
        yield resized(photographed(in_a_room(small, random), random, *light), side, side)


def crops(pixels: Pixels, side: int) -> list[Pixels]:
    """Squares that cover the picture along its length, as far as four can."""
    height, width = pixels.shape[:2]
    short, long = sorted((height, width))
    count = min(MOST_CROPS, ceil(long / short - 0.1))
    starts = np.linspace(0, long - short, count).astype(int) if count > 1 else [(long - short) // 2]
    squares = (pixels[at : at + short] if height > width else pixels[:, at : at + short] for at in starts)
    return [resized(square, side, side) for square in squares]


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.BICUBIC))


def latin_hypercube(random: Generator, count: int, choices: int) -> NDArray[np.float64]:
    """A Latin hypercube in 0..1, (count, choices): a few views then span each range, and their mean is steady."""
    ranks = random.permuted(np.tile(np.arange(count), (choices, 1)), axis=1).T
    return np.asarray((ranks + random.random((count, choices))) / count)


def _outline(random: Generator, width: float, angle: float, squash: float) -> NDArray[np.float64]:
    """Four corners about the origin, in units of the face's short side, with a little perspective."""
    corners = CORNERS * width / 2 * random.uniform(0.88, 1.12, (4, 2)) * [1, squash]
    return np.asarray(corners @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _cut(pixels: Pixels, outline: NDArray[np.float64], place: float, random: Generator, side: int) -> Pixels:
    """What lies in the outline, `place` of the way along the face. Past its edges the face is mirrored."""
    # Warping at twice the size and then averaging keeps fine grain from aliasing.
    across, down = np.linalg.norm(outline[[1, 3]] - outline[0], axis=1)
    size = np.array(pixels.shape[1::-1])
    if (scale := 2 * side / (across * size.min())) < 1:
        size = np.ceil(size * scale).astype(int)
        pixels = np.asarray(cv2.resize(pixels, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
    corners = outline * size.min()
    reach = np.minimum(np.abs(corners).max(axis=0), size / 2)
    position = [place, random.random()] if size[0] > size[1] else [random.random(), place]
    corners += reach + (size - 2 * reach) * position
    canvas = 2 * side, round(2 * side * down / across)
    matrix = cv2.getPerspectiveTransform(((CORNERS + 1) / 2 * canvas).astype(np.float32), corners.astype(np.float32))
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(pixels, matrix, canvas, flags=flags, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.resize(warped, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
