"""Finding a loose piece: a patch of one material, about convex, with a sharp edge all round it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from descriptors.learned.model import PATCH
from descriptors.learned.tone import opponent
from descriptors.pictures.picture import Mask
from descriptors.surfaces.patches import Floats, Labels, Patches, overlap
from descriptors.tasks import on_every_core

FEWEST_PATCHES, LARGEST_SHARE = 6, 0.7
MOST_ON_THE_FRAME = 0.2
"""The share of a piece's outline that may be cut off. A surface that runs out of the photo is no piece."""
EDGE_POINTS, VISIBLE_STEP = 96, 0.05
BROKEN_EDGE = np.ones((7, 7), np.uint8)
"""What is taken off all round a piece: a break shows the tile's body, and throws a shadow."""
LEAST_CLARITY = 0.1
# Each sign of a piece counts for nothing at its first figure, and in full at its second.
SHARP_EDGE, CONVEX, UNLIKE_ITS_GROUND = (0.5, 0.9), (0.8, 0.92), (0.3, 0.55)
OFF_THE_FRAME = 0.75, 0.95
LARGE, COMPACT, ON_ONE_GROUND = (0.025, 0.06), (0.2, 0.6), (0.5, 0.58)


@dataclass(frozen=True)
class LoosePiece:
    outline: NDArray[np.int32]
    """(points, 2): x and y in `Patches.pixels`."""
    patches: Mask
    clarity: float
    """From 0 to 1: how surely it is a thing that lies on something else, rather than a door or a mirror."""


def pieces_in(patches: Patches, groupings: Iterable[Labels]) -> list[LoosePiece]:
    """The loose pieces, the clearest first. One may lie on another."""
    islands = [island for island in _islands(groupings) if _apartness(patches, island, island) > 0]
    if not islands:
        return []
    colours = np.asarray(cv2.GaussianBlur(opponent(patches.pixels), (0, 0), 0.8), np.float32)
    found = filter(None, on_every_core(partial(_traced, patches, colours), islands))
    pieces: list[LoosePiece] = []
    for piece in sorted(found, key=lambda piece: -piece.clarity):
        if piece.clarity >= LEAST_CLARITY and not any(overlap(piece.patches, each.patches) > 0.7 for each in pieces):
            pieces.append(piece)
    return pieces


def _islands(groupings: Iterable[Labels]) -> Iterator[Mask]:
    """Each compact group of patches that keeps off the frame, once."""
    groups = {(group := labels == label).tobytes(): group for labels in groupings for label in np.unique(labels)}
    seen: list[Mask] = []
    for group in groups.values():
        parts, _ = ndimage.label(group)
        for number in np.flatnonzero(np.bincount(parts.ravel())[1:] >= FEWEST_PATCHES) + 1:
            part = ndimage.binary_fill_holes(parts == number)
            core = ndimage.binary_opening(part, np.ones((2, 2), bool))
            on_frame = core.sum() - core[1:-1, 1:-1].sum()
            is_island = core.sum() >= max(FEWEST_PATCHES, 0.6 * part.sum()) and core.mean() <= LARGEST_SHARE
            is_island = is_island and on_frame <= 4 * MOST_ON_THE_FRAME * np.sqrt(core.sum())
            if is_island and not any(overlap(core, other) > 0.85 for other in seen):
                seen.append(core)
                yield core


def _traced(patches: Patches, colours: Floats, island: Mask) -> LoosePiece | None:
    """The island's edge, found to the pixel by a watershed between its middle and its surroundings."""
    coarse = cv2.resize(island.astype(np.uint8) * 255, None, fx=PATCH, fy=PATCH, interpolation=cv2.INTER_LINEAR)
    away = cv2.distanceTransform((coarse < 128).astype(np.uint8), cv2.DIST_L2, 3)
    depth = cv2.distanceTransform((coarse >= 128).astype(np.uint8), cv2.DIST_L2, 3)
    markers = np.where(depth > min(1.2 * PATCH, 0.6 * depth.max()), 1, 2 * (away > 2 * PATCH)).astype(np.int32)
    inside = (cv2.watershed(patches.pixels, markers) == 1).astype(np.uint8)
    inside = np.asarray(cv2.morphologyEx(inside, cv2.MORPH_OPEN, BROKEN_EDGE), np.uint8)
    cover = cv2.resize(inside.astype(np.float32), patches.shape[::-1], interpolation=cv2.INTER_AREA)
    if not (within := cover > 0.9).any():
        return None
    edge, face = _largest_contour(inside), _largest_contour(cv2.erode(inside, BROKEN_EDGE))
    _, sides, _ = cv2.minAreaRect(edge)
    clarity = _apartness(patches, within, cover > 0.1) * prod(
        float(np.interp(sign, span, (0, 1)))
        for sign, span in (
            (_edge_share(colours, edge), SHARP_EDGE),
            (cv2.contourArea(edge) / cv2.contourArea(cv2.convexHull(edge)), CONVEX),
            (
                ((edge > PATCH / 2) & (edge < np.array(inside.shape[::-1]) - PATCH / 2)).all(axis=1).mean(),
                OFF_THE_FRAME,
            ),
            (cover.mean(), LARGE),
            (min(sides) / max(sides), COMPACT),
            (patches.evenness(~within), ON_ONE_GROUND),
        )
    )
    return LoosePiece(np.asarray(cv2.approxPolyDP(face, 1, closed=True)[:, 0], np.int32), within, clarity)


def _largest_contour(inside: NDArray[Any]) -> NDArray[np.int32]:
    contours, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return np.asarray(max(contours, key=cv2.contourArea)[:, 0], np.int32)


def _apartness(patches: Patches, within: Mask, touched: Mask) -> float:
    """From 0 to 1: how unlike the patches `within` are to a ring beyond those that the piece touches."""
    near = ndimage.maximum_filter(touched, 3)
    around = ndimage.maximum_filter(near, 5) & ~near
    return float(np.interp(patches.unlikeness(within, around), UNLIKE_ITS_GROUND, (0, 1))) if around.any() else 0


def _edge_share(colours: Floats, outline: NDArray[np.int32]) -> float:
    """The share of the outline across which the colour steps by more than it does just inside."""
    at = np.linspace(0, len(outline), EDGE_POINTS, endpoint=False).astype(int)
    along = outline[(at + 5) % len(outline)] - outline[at - 5]
    inwards = along[:, ::-1] * [1, -1] / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1)

    def colour_at(depth: int) -> Floats:
        x, y = (outline[at] + depth * inwards).round().astype(int).clip(0, np.array(colours.shape[1::-1]) - 1).T
        return np.asarray(colours[y, x])

    inner = colour_at(4)
    step = np.max([np.linalg.norm(inner - colour_at(-reach), axis=1) for reach in (0, 1, 3)], axis=0)
    grain = np.median(np.linalg.norm(inner - colour_at(10), axis=1))
    return float(np.mean((step / (VISIBLE_STEP + 2 * grain)).clip(0, 1) ** 2))
