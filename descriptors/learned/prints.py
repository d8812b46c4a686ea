"""Finding a customer's piece on a stock face. Ink-jet tiles repeat their faces, so the very pattern may be there.

Keypoints propose where the piece lies. Then the pixels have to agree over most of it, which chance keypoints or a grid
of joints do not achieve.
"""

from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.learned.camera import USUAL_LIGHT, USUAL_SPREAD
from descriptors.learned.keypoints import Keypoints, blurred, homography
from descriptors.learned.tone import opponent
from descriptors.matching import Arrays, Outline
from descriptors.picture import Picture, Pixels

FACE_AREA, FACE_KEYPOINTS = 720 * 720, 4000
PIECE_AREA, PIECE_KEYPOINTS = 448 * 448, 1000
LEAST_OVERLAP = 0.1
LEAST_AGREEMENT = 0.15
"""A correlation. Unrelated patterns give about 0, and the same one about 0.8."""
# How far a camera moves the logarithm of a pattern's contrast, and the way that its hue follows its lightness.
CONTRAST_SPREAD, HUE_SPREAD = 0.15, 0.07

Planes = NDArray[np.float32]


@dataclass(frozen=True)
class Sighting:
    outline: Outline
    strength: float
    """From 0 to 1: how well both the pattern and its colouring agree. Another colourway of the print scores low."""


def face_pattern(picture: Picture) -> Arrays:
    """All that `Piece.find_on` needs of a stock face, small enough to cache."""
    picture = picture.reduced(FACE_AREA)
    keypoints = Keypoints.of(picture, FACE_KEYPOINTS)
    saved = BytesIO()
    Image.fromarray(picture.filled).save(saved, "JPEG", quality=95, subsampling=0)
    return {"points": keypoints.points, "sift": keypoints.sift, "jpeg": np.frombuffer(saved.getvalue(), np.uint8)}


class Piece:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture.reduced(PIECE_AREA)
        self._keypoints = Keypoints.of(self._picture, PIECE_KEYPOINTS)

    def find_on(self, face: Arrays) -> Sighting | None:
        matrix = homography(self._keypoints, Keypoints(face["points"], face["sift"]))
        if matrix is None:
            return None
        pixels = np.asarray(Image.open(BytesIO(face["jpeg"].tobytes())))
        width, height = self._picture.size
        corners = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float32)
        outline = (cv2.perspectiveTransform(corners, matrix)[0] / pixels.shape[1::-1]).astype(np.float32)
        if not cv2.isContourConvex(outline):
            return None
        strength = self._strength(pixels, matrix)
        return Sighting([(x, y) for x, y in outline.tolist()], strength) if strength else None

    @cached_property
    def _colours(self) -> Planes:
        return opponent(_halved(self._picture.filled))

    def _strength(self, face: Pixels, matrix: NDArray[np.float64]) -> float:
        """Lay the face under the piece and compare them. Zero if they are not one print."""
        size, flags = self._picture.size, cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
        laid = opponent(_halved(cv2.warpPerspective(face, matrix, size, flags=flags, borderMode=cv2.BORDER_REFLECT)))
        on_face = cv2.warpPerspective(np.full(face.shape[:2], 255, np.uint8), matrix, size, flags=flags)
        shared = _halved(on_face * self._picture.mask) > 250
        if shared.mean() < LEAST_OVERLAP * self._picture.mask.mean():
            return 0
        ours, theirs = (blurred(planes, 1.2) - blurred(planes, 6) for planes in (self._colours, laid))
        agreement = float(np.median(blurred(_even(ours[..., 0]) * _even(theirs[..., 0]), 6)[shared]))
        if agreement < LEAST_AGREEMENT:
            return 0
        light = ((self._colours - laid)[shared].mean(axis=0) - USUAL_LIGHT) / USUAL_SPREAD
        colouring = (_colouring(ours[shared]) - _colouring(theirs[shared])) / [CONTRAST_SPREAD, HUE_SPREAD, HUE_SPREAD]
        misfit = float(light @ light + colouring @ colouring)
        # Six spreads are summed, so the right colourway's misfit is about 6.
        return min(1, agreement) / (1 + misfit / 6)


def _halved(pixels: NDArray[np.generic]) -> Pixels:
    return np.asarray(Image.fromarray(pixels).reduce(2))


def _even(detail: Planes) -> Planes:
    return np.asarray(detail / np.sqrt(blurred(detail * detail, 4) + 1e-8))


def _colouring(detail: Planes) -> NDArray[np.float64]:
    """What no cast or exposure changes: the pattern's contrast, and how its hues follow its lightness."""
    energy, *hues = detail[:, 0].astype(np.float64) @ detail + [1e-9, 0, 0]
    return np.array([np.log(energy) / 2, *(hue / energy for hue in hues)])
