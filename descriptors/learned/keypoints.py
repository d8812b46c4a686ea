"""RootSIFT keypoints, and the homography that takes one picture's onto another's."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from descriptors.learned.tone import BLACK_LEVEL
from descriptors.picture import Picture, Pixels

LEAST_INLIERS = 7
INLIER_PIXELS = 3.0
# How far perspective may take one pair's scale and angle, and its position, from what another pair predicts.
TURN_TOLERANCE, PLACE_TOLERANCE = 0.45, 0.35

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Keypoints:
    points: Floats
    """x, y, size and angle in degrees."""
    sift: NDArray[np.uint8]

    @classmethod
    def of(cls, picture: Picture, most: int) -> "Keypoints":
        detector = cv2.SIFT.create(most, contrastThreshold=0.02)
        found, sift = detector.detectAndCompute(_even_contrast(picture.grey), picture.mask.astype(np.uint8))
        points = np.array([(*point.pt, point.size, point.angle) for point in found], np.float32).reshape(-1, 4)
        # On a perfectly regular pattern SIFT keeps every tie.
        return cls(points[:most], np.array(sift if found else [], np.uint8).reshape(-1, 128)[:most])

    @cached_property
    def root_sift(self) -> Floats:
        sift = self.sift.astype(np.float32)
        return np.asarray(np.sqrt(sift / (sift.sum(axis=1, keepdims=True) + 1)))


def homography(piece: Keypoints, face: Keypoints) -> NDArray[np.float64] | None:
    if min(len(piece.points), len(face.points)) < LEAST_INLIERS:
        return None
    likeness = piece.root_sift @ face.root_sift.T
    partner = likeness.argmax(axis=1)
    mutual = likeness[np.arange(len(partner)), partner] >= likeness.max(axis=0)[partner]
    here, there = piece.points[mutual], face.points[partner[mutual]]
    agreeing = _largest_agreeing_group(here, there)
    if agreeing.sum() < LEAST_INLIERS:
        return None
    here, there = here[agreeing, :2], there[agreeing, :2]
    matrix, inliers = cv2.findHomography(here, there, cv2.RANSAC, INLIER_PIXELS, maxIters=500)
    # SIFT reports one spot once for each of its orientations.
    if matrix is None or len(np.unique(there[inliers.ravel() > 0].round(), axis=0)) < LEAST_INLIERS:
        return None
    return np.asarray(matrix, np.float64)


def blurred(planes: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(planes, (0, 0), sigma), np.float32)


def _largest_agreeing_group(here: Floats, there: Floats) -> NDArray[np.bool_]:
    """One pair of keypoints implies a scale, an angle and a shift. Voting on those spares RANSAC most false pairs."""
    start, end = here[:, 0] + 1j * here[:, 1], there[:, 0] + 1j * there[:, 1]
    turn = (there[:, 2] / here[:, 2] * np.exp(1j * np.radians(there[:, 3] - here[:, 3])))[:, None]
    expected, found = turn * (start - start[:, None]), end - end[:, None]
    agree = np.abs(turn.T - turn) < TURN_TOLERANCE * np.abs(turn)
    agree &= np.abs(found - expected) <= PLACE_TOLERANCE * np.abs(found)
    return np.asarray(agree[agree.sum(axis=1).argmax()])


def _even_contrast(grey: Pixels) -> Pixels:
    """Faint prints get as many keypoints as bold ones, and glare gets none."""
    level = np.log(grey.astype(np.float32) + BLACK_LEVEL)
    detail = level - blurred(level, 8)
    spread = np.sqrt(blurred(detail * detail, 16)) + 0.002
    return np.asarray((128 + 40 * detail / spread).clip(0, 255), np.uint8)
