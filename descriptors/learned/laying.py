"""Simulated photos of a stock face as it looks laid: repeated, jointed, in perspective and under a room's light."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from descriptors.learned.camera import in_a_room, photographed
from descriptors.learned.views import CORNERS, latin_hypercube, resized
from descriptors.pictures.picture import Pixels

ROWS, COLUMNS = 6, 3
"""The tiles in the patch of floor that repeats. Six rows close a bond of halves or of thirds."""
LEAST_ACROSS, MOST_ACROSS = 0.6, 3.6
"""The width of a view, in sides of a square with the face's area."""
MOST_SQUASH = 3.0
LEAST_DETAIL, MOST_DETAIL = 120, 280
OVERSAMPLING = 1.6
BRIGHTEST = 220
"""The highest mean level of a view: a camera that sees mostly floor does not let a white one burn out."""


def laid_views(pixels: Pixels, random: Generator, count: int, side: int) -> Iterator[Pixels]:
    """`count` views, (side, side, 3), of floors and walls that are laid with the face."""
    for zoom, slant, detail, jointing, *light in latin_hypercube(random, count, 6):
        across = LEAST_ACROSS * (MOST_ACROSS / LEAST_ACROSS) ** zoom
        small = round(LEAST_DETAIL * (MOST_DETAIL / LEAST_DETAIL) ** detail)
        canvas = round(OVERSAMPLING * small)
        floor = _floor(pixels, canvas / across, jointing, random)
        corners = _in_sight(random, canvas, slant) + random.random(2) * floor.shape[1::-1]
        view = _seen(floor, corners, (canvas, round(canvas * MOST_SQUASH**slant)), small)
        view = np.asarray(cv2.convertScaleAbs(view, alpha=min(1, BRIGHTEST / (view.mean() + 1))), np.uint8)
        view = in_a_room(view, random) if random.random() < 0.7 else view
        yield resized(photographed(view, random, *light), side, side)


def _floor(face: Pixels, tile_side: float, jointing: float, random: Generator) -> Pixels:
    """A patch that repeats without a seam, of tiles with an area of `tile_side` squared."""
    face = face if face.shape[1] >= face.shape[0] else np.ascontiguousarray(np.rot90(face))
    stretch = np.sqrt(face.shape[1] / face.shape[0])
    length, width = max(2, round(tile_side * stretch)), max(2, round(tile_side / stretch))
    tile = np.asarray(cv2.resize(face, (length, width), interpolation=cv2.INTER_AREA), np.uint8)
    # One floor in five shows no joints: a slab, a sheet, or grout of the tile's own colour.
    joint = max(0, jointing - 0.2) * 0.02 * tile_side / stretch**0.5
    shade = np.array(cv2.mean(tile)[:3]) * random.uniform(0.45, 1.15)
    grout = shade if random.random() < 0.6 else np.full(3, random.uniform(50, 235))
    turns = [_grouted(turn, joint, grout) for turn in (tile[::-1, ::-1], tile[::-1], tile[:, ::-1], tile)]
    bond = random.choice([0, 0, 1 / 2, 1 / 3]) if stretch < 1.7 else random.choice([1 / 2, 1 / 3])
    unevenness = random.uniform(0, 0.04)

    def row(number: int) -> Pixels:
        tiles = [
            cv2.convertScaleAbs(turns[way], alpha=random.normal(1, unevenness))
            for way in random.integers(4, size=COLUMNS)
        ]
        return np.roll(np.hstack(tiles), round(number * bond * length), axis=1)

    return np.vstack([row(number) for number in range(ROWS)])


def _grouted(tile: Pixels, joint: float, grout: NDArray[np.float64]) -> Pixels:
    """The tile with a joint, which may be a fraction of a pixel wide, along two of its edges."""
    tile = tile.copy()
    for lines in (tile, tile.swapaxes(0, 1)):
        cover = (joint - np.arange(min(int(joint) + 1, len(lines)))).clip(0, 1)[:, None, None]
        lines[: len(cover)] = lines[: len(cover)] * (1 - cover) + grout.clip(0, 255) * cover
    return tile


def _in_sight(random: Generator, width: float, slant: float) -> NDArray[np.float64]:
    """The four corners of floor that a square view takes in. The further edge is the longer."""
    widening = 0.3 * slant * random.uniform(0.3, 1)
    corners = CORNERS * [1, MOST_SQUASH**slant] * width / 2
    corners[:, 0] *= 1 - widening * CORNERS[:, 1]
    # A view to one side of the photo's middle sees the joints lean.
    corners[:, 0] += random.normal(0, 0.35) * slant * corners[:, 1]
    # Rooms are often photographed square to their walls.
    angle = 2 * np.pi * (random.random() if random.random() < 0.3 + 0.4 * slant else random.integers(4) / 4)
    return np.asarray(corners @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _seen(floor: Pixels, corners: NDArray[np.float64], canvas: tuple[int, int], side: int) -> Pixels:
    matrix = cv2.getPerspectiveTransform(((CORNERS + 1) / 2 * canvas).astype(np.float32), corners.astype(np.float32))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(floor, matrix, canvas, flags=flags, borderMode=cv2.BORDER_WRAP)
    return np.asarray(cv2.resize(warped, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
