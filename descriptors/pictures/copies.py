"""Telling a picture that was saved again from another picture of a like material.

A fingerprint of the coarse layout proposes; laying one picture over the other decides. A mirror image is no copy:
book-matched slabs are each other's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import Vector, Vectors
from descriptors.pictures.picture import Pixels

WAVES = 8
FINGERPRINT_LENGTH = 3 + WAVES * WAVES
SEARCH_COLOUR = 4.0
"""How far a crop may move the mean colour, in CIE76 units as all colour differences here."""
SEARCH_LAYOUT = 0.5
CANDIDATES = 3

SIDE = 128
CELLS = 6
LEAST_OVERLAP = 0.7
LEAST_ALIGNED = 0.7
LEAST_CELLS = 5
FAINTEST_DETAIL = 0.06
"""The least detail that counts, in units of L*. Anything fainter is rounding."""

LEAST_AGREEMENT = 0.75
MOST_SHIFT = 1.5
MOST_LOCAL_SHIFT = 3.0

Floats = NDArray[np.float32]


class Likeness(NamedTuple):
    agreement: float
    """How well fine detail agrees in the median cell of a grid: 1 if it is the same, about 0 if unrelated."""
    shift: float
    """The difference between the mean colours: colourways of one print agree in all else."""
    local_shift: float
    """That difference in the cell that differs most: one room may be drawn with many worktops."""

    @property
    def is_copy(self) -> bool:
        return self.agreement >= LEAST_AGREEMENT and self.shift <= MOST_SHIFT and self.local_shift <= MOST_LOCAL_SHIFT


def fingerprint(pixels: Pixels) -> Vector:
    """The mean colour, then the longest cosine waves of the lightness as a unit vector: (67,) float32."""
    import cv2

    lab = lab_square(pixels, 4 * WAVES)
    # Long waves are the strongest in any picture, and would drown the rest.
    waves = cv2.dct(lab[..., 0])[:WAVES, :WAVES] * np.hypot(*np.indices((WAVES, WAVES))) ** 0.75
    return np.concatenate([lab.mean(axis=(0, 1)), waves.ravel() / (np.linalg.norm(waves) + 1e-3)], dtype=np.float32)


def turnings(own: Vector) -> Vectors:
    """The fingerprint after none to three quarter turns of its picture, (4, 67) float32."""
    turned = [own[3:].reshape(WAVES, WAVES)]
    for _ in range(3):
        # A quarter turn is a transposition and a flip, and a flip negates the odd waves.
        turned.append(turned[-1].T * (-1) ** np.arange(WAVES, dtype=np.int8)[:, None])
    return np.array([[*own[:3], *waves.ravel()] for waves in turned], np.float32)


def balanced(fingerprints: Vectors) -> Vectors:
    """Fingerprints, (count, 67), scaled so that under L2 the furthest colour searched equals the least like layout."""
    return np.hstack([fingerprints[:, :3] / np.float32(SEARCH_COLOUR), fingerprints[:, 3:]])


def candidates(own: Vector, others: Vectors) -> list[tuple[int, int]]:
    """The few rows that might be copies, the likeliest first, each with the quarter turns that lay `own` over it."""
    offsets = others[:, :3] - own[:3]
    rows = np.flatnonzero(np.einsum("ij,ij->i", offsets, offsets) <= SEARCH_COLOUR**2)
    scores = others[rows, 3:] @ turnings(own)[:, 3:].T
    places, turns = np.nonzero(scores >= SEARCH_LAYOUT)
    best = np.argsort(-scores[places, turns], kind="stable")[:CANDIDATES]
    return [(int(rows[places[each]]), int(turns[each])) for each in best]


def likeness(first: Pixels, second: Pixels, turns: int = 0) -> Likeness | None:
    """How alike two pictures are, or None if the first, so turned, cannot be laid over most of the second."""
    import cv2

    own, other = lab_square(np.rot90(first, turns), SIDE), lab_square(second, SIDE)
    warp = _alignment(own[..., 0], other[..., 0])
    if warp is None:
        return None
    corners = np.array([[0, 0], [SIDE, SIDE]])
    low, high = (corners - warp[:, 2]) / warp.diagonal()
    (left, top), (right, bottom) = np.maximum(low, 0).astype(int) + 3, np.minimum(high, SIDE).astype(int) - 3
    shared = max(right - left + 6, 0) * max(bottom - top + 6, 0) / SIDE**2
    if shared * min(1, warp.diagonal().prod()) < LEAST_OVERLAP:
        return None
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    laid = cv2.warpAffine(other, warp, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    own, other = own[top:bottom, left:right], np.asarray(laid, np.float32)[top:bottom, left:right]
    shifts = _by_cell(own - other).reshape(-1, 3)
    return Likeness(
        _agreement(_detail(own[..., 0]), _detail(other[..., 0])),
        float(np.linalg.norm(shifts.mean(axis=0))),
        float(np.linalg.norm(shifts, axis=1).max()),
    )


def lab_square(pixels: Pixels, side: int) -> Floats:
    """The pixels in CIELAB, stretched to a square: (side, side, 3) float32."""
    import cv2

    square = cv2.resize(pixels.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(square / 255, cv2.COLOR_RGB2Lab), np.float32)


def _alignment(own: Floats, other: Floats) -> Floats | None:
    """The affine map from places in `own` to places in `other`, found from coarse to fine."""
    import cv2

    warp = np.eye(2, 3, dtype=np.float32)
    until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3
    for side in (SIDE // 8, SIDE // 4, SIDE // 2):
        a, b = (cv2.resize(each, (side, side), interpolation=cv2.INTER_AREA) for each in (own, other))
        a, b, everywhere = a - a.mean(), b - b.mean(), np.ones((side, side), np.uint8)
        try:
            correlation, found = cv2.findTransformECC(a, b, warp, cv2.MOTION_AFFINE, until, everywhere, 3)
        except cv2.error:  # Its way of saying that the two have nothing in common.
            return None
        if correlation < LEAST_ALIGNED:
            return None
        warp = np.asarray(found, np.float32)
        # The same map between pictures twice the size, whose pixels' centres lie half a pixel further out.
        warp[:, 2] = 2 * warp[:, 2] + 0.5 * (1 - warp[:, :2].sum(axis=1))
    return warp


def _agreement(a: Floats, b: Floats) -> float:
    """Only inner cells with detail have a say, and they must be several: plain tiles may share an edge or a logo."""
    shared, of_a, of_b = (_by_cell(product)[1:-1, 1:-1] for product in (a * b, a * a, b * b))
    strength = (of_a + of_b) / 2
    has_say = strength >= FAINTEST_DETAIL**2
    return float(np.median(shared[has_say] / strength[has_say])) if has_say.sum() >= LEAST_CELLS else 0.0


def _detail(lightness: Floats) -> Floats:
    """Without the lighting, which two pictures from one studio share, and the grain, which compression changes."""
    import cv2

    return np.asarray(cv2.GaussianBlur(lightness, (0, 0), 1) - cv2.GaussianBlur(lightness, (0, 0), 3), np.float32)


def _by_cell(values: Floats) -> Floats:
    import cv2

    return np.asarray(cv2.resize(values, (CELLS, CELLS), interpolation=cv2.INTER_AREA), np.float32)
