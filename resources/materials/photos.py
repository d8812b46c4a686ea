"""What a customer's phone makes of a tile."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from resources.materials.canvas import Canvas


def customer_photo(face: NDArray[np.uint8], seed: int, side: int = 640) -> NDArray[np.uint8]:
    """A square RGB shot of part of `face`: turned, in perspective, unevenly lit, a little soft and noisy."""
    canvas = Canvas(side, side, seed)
    random = canvas.random()
    return _shot(_view(face, random, side).astype(np.float32), canvas, random)


def through_a_phone(scene: NDArray[np.float32], seed: int) -> NDArray[np.uint8]:
    """The scene unevenly lit, a little soft and noisy."""
    canvas = Canvas(scene.shape[0], scene.shape[1], seed)
    return _shot(scene, canvas, canvas.random())


def _shot(scene: NDArray[np.float32], canvas: Canvas, random: np.random.Generator) -> NDArray[np.uint8]:
    view = canvas.blur(scene, random.uniform(0.0005, 0.0014))

    warmth, tint = random.uniform(-0.04, 0.05), random.uniform(-0.012, 0.012)
    cast = np.array([1 + warmth, 1 + tint, 1 - warmth], np.float32) * random.uniform(0.93, 1.05)
    x, y = canvas.x / canvas.length - 0.5, canvas.y - 0.5
    rightwards, downwards = random.uniform(-0.14, 0.14, 2).tolist()
    light = 1 + x * rightwards + y * downwards - (x * x + y * y) * 0.14
    view *= light[..., np.newaxis] * cast

    glare_x, glare_y = random.uniform(-0.45, 0.45, 2).tolist()
    glare = np.exp(-((x - glare_x) ** 2 + (y - glare_y) ** 2) / random.uniform(0.12, 0.25) ** 2)
    view += (255 - view) * (glare * random.uniform(0.05, 0.18))[..., np.newaxis]
    view += random.standard_normal((*scene.shape[:2], 1), np.float32) * random.uniform(1, 2.5)
    return np.asarray(np.clip(view + 0.5, 0, 255), np.uint8)


def _view(face: NDArray[np.uint8], random: np.random.Generator, side: int) -> NDArray[np.uint8]:
    """Rectify a turned, keystoned quadrilateral that lies wholly inside the face."""
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    tilt = random.uniform(0.04, 0.13) * np.exp(1j * random.uniform(0, math.tau))
    turned = square / (1 + (square * tilt).real) * np.exp(1j * random.uniform(0, math.tau))
    corners = np.column_stack([turned.real, turned.imag])
    corners -= corners.min(axis=0)
    room = np.array(face.shape[1::-1]) - 1
    corners *= (room / corners.max(axis=0)).min() * random.uniform(0.85, 0.98)
    corners += (room - corners.max(axis=0)) * random.random(2)

    frame = (np.column_stack([square.real, square.imag]) + 1) * (side - 1) / 2
    homography = cv2.getPerspectiveTransform(corners.astype(np.float32), frame.astype(np.float32))
    view = cv2.warpPerspective(face, homography, (side, side), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(view, np.uint8)
