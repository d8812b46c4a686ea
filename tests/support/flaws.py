"""Surfaces with flaws in known places."""

import numpy as np

STAIN, BENCH = (150, 60, 30), (20, 40, 110)


def plain(seed=0, height=96, width=128):
    return np.random.default_rng(seed).normal((170, 165, 155), 4, (height, width, 3)).round().astype(np.uint8)


def stained(seed=0, box=(80, 20, 16, 16), colour=STAIN, **size):
    x, y, width, height = box
    pixels = plain(seed, **size)
    pixels[y : y + height, x : x + width] = pixels[y : y + height, x : x + width] - np.array([170, 165, 155]) + colour
    return pixels


def mask_of(pixels, colour=STAIN):
    return np.abs(pixels - np.array(colour)).max(axis=-1) < 19


def holds(box, x, y):
    return box.x <= x < box.x + box.width and box.y <= y < box.y + box.height
