"""RootSIFT keypoints, and the homography that takes one picture's onto another's."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from descriptors.learned.tone import BLACK_LEVEL
from descriptors.pictures.picture import Picture, Pixels

LEAST_INLIERS = 7
INLIER_PIXELS = 3.0
MOST_PAIRS, RIVAL_GROUPS = 400, 8
ROWS_AT_ONCE = 128
"""How many keypoints are matched together, so that their likenesses stay in the processor's cache."""
# How far perspective may take one pair's scale and angle, and its position, from what another pair predicts.
TURN_TOLERANCE, PLACE_TOLERANCE = 0.45, 0.35

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Keypoints:
    points: Floats
    """(count, 4): x, y, size and angle in degrees."""
    sift: NDArray[np.uint8]

    @classmethod
    def of(cls, picture: Picture, most: int) -> "Keypoints":
        detector = cv2.SIFT.create(most, contrastThreshold=0.02)
        found, sift = detector.detectAndCompute(_even_contrast(picture.grey), picture.mask.astype(np.uint8))
        points = np.array([(*point.pt, point.size, point.angle) for point in found], np.float32).reshape(-1, 4)
        # On a perfectly regular pattern SIFT keeps every tie.
        return cls(points[:most], np.array(sift if found else [], np.uint8).reshape(-1, 128)[:most])

    def enlarged(self, times: float) -> "Keypoints":
        middle = np.array([0.5, 0.5, 0, 0], np.float32)
        return Keypoints((self.points + middle) * np.array([times, times, times, 1], np.float32) - middle, self.sift)

    @cached_property
    def halves(self) -> tuple[Floats, Floats]:
        """RootSIFT as two halves, (count, 64) each: what a mirror leaves alone, and what it negates."""
        sift = self.sift.astype(np.float32)
        cells = np.sqrt(sift / (2 * sift.sum(axis=1, keepdims=True) + 2)).reshape(-1, 4, 4, 8)
        upper, lower = cells[:, :2].reshape(-1, 64), cells[:, :1:-1][..., -np.arange(8)].reshape(-1, 64)
        return upper + lower, upper - lower


def homographies(piece: Keypoints, face: Keypoints) -> Iterator[NDArray[np.float64]]:
    """(3, 3) float64 maps from the piece to the face: at most one as it is, and one for a mirrored print."""
    if min(len(piece.points), len(face.points)) < RIVAL_GROUPS:
        return
    ours, theirs, is_mirrored = _telling_pairs(piece, face)
    for mirrored in (False, True):
        here, there = piece.points[ours[is_mirrored == mirrored]], face.points[theirs[is_mirrored == mirrored]]
        if (
            len(here) < LEAST_INLIERS
            or (agreeing := _largest_agreeing_group(here, there, mirrored)).sum() < LEAST_INLIERS
        ):
            continue
        here, there = here[agreeing, :2], there[agreeing, :2]
        matrix, inliers = cv2.findHomography(there, here, cv2.RANSAC, INLIER_PIXELS, maxIters=300)
        # SIFT reports one spot once for each of its orientations.
        if matrix is not None and len(np.unique(there[inliers.ravel() > 0].round(), axis=0)) >= LEAST_INLIERS:
            yield np.asarray(np.linalg.pinv(matrix), np.float64)


def _telling_pairs(piece: Keypoints, face: Keypoints) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_]]:
    """The keypoints of the piece whose best partners stand out most, those partners, and whether each is mirrored."""
    (kept, negated), usable = piece.halves, len(face.points) // RIVAL_GROUPS * RIVAL_GROUPS
    face_kept, face_negated = (half[:usable] for half in face.halves)
    partners, leads = [], []
    for start in range(0, len(kept), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        likeness = np.abs(negated[rows] @ face_negated.T)
        likeness += kept[rows] @ face_kept.T
        partners.append(likeness.argmax(axis=1))
        rivals = np.sort(likeness.reshape(len(likeness), RIVAL_GROUPS, -1).max(axis=2))
        leads.append((1 - rivals[:, -1]) / (1.001 - rivals[:, -4:-1].mean(axis=1)))
    ours = np.argsort(np.concatenate(leads))[:MOST_PAIRS]
    theirs = np.concatenate(partners)[ours]
    return ours, theirs, (negated[ours] * face_negated[theirs]).sum(axis=1) < 0


def blurred(planes: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(planes, (0, 0), sigma), np.float32)


def _largest_agreeing_group(here: Floats, there: Floats, mirrored: bool) -> NDArray[np.bool_]:
    """The most pairs of keypoints that imply one scale, angle and shift. This spares RANSAC most false pairs."""
    here = here * np.array([1, -1, 1, -1], np.float32) if mirrored else here
    start, end = here[:, 0] + 1j * here[:, 1], there[:, 0] + 1j * there[:, 1]
    turn = (there[:, 2] / here[:, 2] * np.exp(1j * np.radians(there[:, 3] - here[:, 3])))[:, None]
    expected, found = turn * (start - start[:, None]), end - end[:, None]
    agree = np.abs(turn.T - turn) < TURN_TOLERANCE * np.abs(turn)
    agree &= np.abs(found - expected) <= PLACE_TOLERANCE * np.abs(found)
    return np.asarray(agree[agree.sum(axis=1).argmax()])


def _even_contrast(grey: Pixels) -> Pixels:
    """The grey with its contrast evened, so that faint prints get as many keypoints as bold ones, and glare none."""
    level = np.log(grey.astype(np.float32) + BLACK_LEVEL)
    detail = level - blurred(level, 8)
    spread = np.sqrt(blurred(detail * detail, 16)) + 0.002
    return np.asarray((128 + 40 * detail / spread).clip(0, 255), np.uint8)
