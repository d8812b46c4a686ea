"""What the robustness study does to the half of a picture that it tests."""

from enum import StrEnum
from gettext import gettext as tr
from math import ceil, cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.studies.specimens import part_of
from descriptors.pictures.light import as_srgb, from_srgb
from descriptors.pictures.picture import Picture

VERSION = 1
"""A number to raise whenever a change gives other pixels, so that cached vectors are computed again."""
AREA = 400 * 400
"""Half of this, at the largest scale, still fits the descriptors' working area. Reducing would undo the change."""
LONGEST_ASPECT = 3
CAMERA_DISTANCE = 2
"""The camera's distance, in lengths of the piece."""

Homography = NDArray[np.float64]


class Distortion(StrEnum):
    LIGHT = "light"
    CAST = "cast"
    TILT = "tilt"
    ROTATION = "rotation"
    SCALE = "scale"
    NOISE = "noise"

    @property
    def label(self) -> str:
        labels = tr("Light"), tr("Cast"), tr("Tilt"), tr("Rotation"), tr("Scale"), tr("Noise")
        return dict(zip(Distortion, labels, strict=True))[self]

    @property
    def unit(self) -> str:
        units = tr("stops"), tr("stops, red to blue"), tr("degrees"), tr("degrees"), tr("times"), tr("grey levels")
        return dict(zip(Distortion, units, strict=True))[self]

    @property
    def strengths(self) -> tuple[float, ...]:
        return {
            Distortion.LIGHT: (-1, -0.5, 0.5, 1),
            Distortion.CAST: (0.25, 0.5, 1),
            Distortion.TILT: (15, 30, 45, 60),
            Distortion.ROTATION: (15, 30, 45, 90),
            Distortion.SCALE: (0.5, 0.7, 1.4, 1.8),
            Distortion.NOISE: (2, 5, 10, 20),
        }[self]

    @property
    def neutral(self) -> float:
        """The strength that changes nothing."""
        return 1 if self is Distortion.SCALE else 0

    def applied(self, picture: Picture, strength: float, random: np.random.Generator) -> Picture:
        match self:
            case Distortion.LIGHT:
                return _relit(picture, np.full(picture.bands, strength))
            case Distortion.CAST:
                return _relit(picture, np.linspace(strength / 2, -strength / 2, picture.bands))
            case Distortion.NOISE:
                noisy = picture.filled + strength * random.standard_normal(picture.pixels.shape, np.float32)
                return Picture(noisy.round().clip(0, 255).astype(np.uint8), picture.mask)
            case Distortion.SCALE:
                return _warped(picture, np.diag([strength, strength, 1]))
        c, s = cos(radians(strength)), sin(radians(strength))
        if self is Distortion.ROTATION:
            return _warped(picture, np.array([[c, -s, 0], [s, c, 0], [0, 0, 1]]))
        return _warped(picture, np.array([[1, 0, 0], [0, c, 0], [0, -s / (CAMERA_DISTANCE * max(picture.size)), 1]]))


def halves(picture: Picture) -> tuple[Picture, Picture]:
    """The picture cut in two across its longer side. A plank gives only its middle."""
    spare_x, spare_y = (max(0, side - LONGEST_ASPECT * min(picture.size)) // 2 for side in picture.size)
    picture = part_of(picture, slice(spare_y, -spare_y or None), slice(spare_x, -spare_x or None)).reduced(AREA)
    (width, height), middle = picture.size, max(picture.size) // 2
    first, second = (
        part_of(picture, slice(None), half) if width >= height else part_of(picture, half, slice(None))
        for half in (slice(middle), slice(middle, 2 * middle))
    )
    return first, second


def _relit(picture: Picture, stops: NDArray[np.float64]) -> Picture:
    """The picture with each band's linear light changed by its stops. What passes white is clipped, as by a camera."""
    levels = from_srgb(np.arange(256) / 255)[:, None] * 2.0**stops
    table = (255 * as_srgb(levels.clip(0, 1))).round().astype(np.uint8)
    return Picture(table[picture.filled, np.arange(picture.bands)], picture.mask)


def _warped(picture: Picture, about_centre: Homography) -> Picture:
    """All of the picture, in a frame that just holds it. The frame's empty corners are not material."""
    import cv2

    size = np.array(picture.size)
    corners = np.column_stack([size / 2 * [[-1, -1], [1, -1], [1, 1], [-1, 1]], np.ones(4)]) @ about_centre.T
    corners = corners[:, :2] / corners[:, 2:]
    frame = [ceil(side - 1e-6) for side in np.ptp(corners, axis=0)]
    # OpenCV counts from the centre of the first pixel.
    matrix = _shift(-corners.min(axis=0) - 0.5) @ about_centre @ _shift(0.5 - size / 2)
    # A camera averages what it cannot resolve, and warping alone would alias it.
    shrinking = np.linalg.norm(about_centre[:2, :2], axis=0)
    across, down = (0.4 * np.sqrt((shrinking**-2 - 1).clip(0)) + 1e-3).tolist()
    bands = [
        cv2.warpPerspective(
            cv2.GaussianBlur(np.ascontiguousarray(band), (0, 0), sigmaX=across, sigmaY=down),
            matrix,
            frame,
            flags=cv2.INTER_CUBIC,
            borderMode=cv2.BORDER_REFLECT,
        )
        for band in np.moveaxis(picture.filled, 2, 0)
    ]
    mask = cv2.warpPerspective(picture.mask.astype(np.uint8), matrix, frame, flags=cv2.INTER_NEAREST) > 0
    return Picture(np.dstack(bands).astype(np.uint8), mask if mask.any() else ~mask)


def _shift(by: NDArray[np.float64]) -> Homography:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])
