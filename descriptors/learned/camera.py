"""What unknown light and a phone's camera do to a view."""

from io import BytesIO

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from descriptors.pictures.picture import Pixels


def in_a_room(view: Pixels, random: Generator) -> Pixels:
    """The view with a room's reflections and shadows on it, and varied as slabs and retouchers vary.

    Both are (height, width, 3) uint8.
    """

    def patches() -> NDArray[np.float32]:
        coarse = random.random((random.integers(1, 4), random.integers(2, 8)), np.float32)
        return np.asarray(cv2.resize(coarse, view.shape[1::-1], interpolation=cv2.INTER_CUBIC), np.float32)[..., None]

    light = view.astype(np.float32) / 255
    grey = light.mean(axis=2, keepdims=True)
    light = grey + (light - grey) * random.lognormal(0, 0.25)
    light += (light - cv2.GaussianBlur(light, (0, 0), 1)) * random.uniform(-0.6, 1)
    light *= 1 + 0.4 * random.random() ** 2 * (patches() - 0.5)
    light += 0.5 * random.random() ** 2 * patches() * (random.uniform(0.4, 0.9) - light)
    return np.asarray((255 * light.clip(0, 1) ** random.lognormal(0, 0.15)).round(), np.uint8)


def photographed(view: Pixels, random: Generator, exposure: float, warmth: float) -> Pixels:
    """The view as a phone would save it, (height, width, 3) uint8. `exposure` and `warmth` run from 0 to 1."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, length, dtype=np.float32) for length in view.shape[:2]), indexing="ij")
    # Gains are on sRGB's values, where 0.3 in the logarithm is about a stop.
    cast = 0.3 * (warmth - 0.5)
    gains = np.exp(0.55 * exposure - 0.4 + np.array([cast, random.normal(0, 0.02), -cast])).astype(np.float32)
    shading = 1 + random.normal(0, 0.06) * x + random.normal(0, 0.06) * y - random.uniform(0, 0.05) * (x * x + y * y)
    light = view * (gains / 255) * shading[..., None]
    if random.random() < 0.5:
        distance = (x - random.uniform(-1, 1)) ** 2 + (y - random.uniform(-1, 1)) ** 2
        light += random.uniform(0, 0.18) * np.exp(-distance / random.uniform(0.05, 0.6))[..., None]
    blurred = cv2.GaussianBlur(255 * light, (0, 0), random.uniform(0.1, 0.7))
    noisy = blurred + random.uniform(0, 2) * random.standard_normal(view.shape, np.float32)
    saved = BytesIO()
    Image.fromarray(noisy.clip(0, 255).round().astype(np.uint8)).save(
        saved, "JPEG", quality=int(random.integers(75, 99))
    )
    return np.asarray(Image.open(saved))
