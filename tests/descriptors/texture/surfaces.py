"""Seeded pictures for the tests of descriptors."""

import numpy as np

from descriptors.pictures.picture import Picture


def noise(height, width, seed=0):
    return Picture.whole(np.random.default_rng(seed).integers(0, 256, (height, width, 3), dtype=np.uint8))


def flat(colour, height=24, width=24):
    return Picture.whole(np.full((height, width, 3), colour, dtype=np.uint8))


def in_grey(levels):
    return Picture.whole(np.repeat(np.array(levels, dtype=np.uint8)[..., None], 3, axis=2))


def chipped(picture):
    """The picture without a corner, a short slot and one lone pixel."""
    mask = picture.mask.copy()
    mask[:5, :7] = mask[-4, 3:9] = mask[9, -3] = False
    return Picture(picture.pixels, mask)


def stone(height=96, width=96, *, seed=0, turn=0.0, scale=1.0, tilt=0.0):
    """A streaky, coloured surface, seen turned (in degrees), enlarged or in perspective.

    It is a sum of waves that is worked out afresh for each view, so no view is blurred by resampling.
    """
    random = np.random.default_rng(seed)
    rows, columns = np.indices((height, width))
    seen = columns - (width - 1) / 2 + 1j * (rows - (height - 1) / 2)
    places = seen / (1 + tilt * seen.imag / height) * np.exp(1j * np.radians(turn)) / scale
    fineness = 0.25 / 1.6 ** (seed % 4)
    pixels = np.broadcast_to(random.uniform(80, 170, 3), (height, width, 3))
    for _ in range(40):
        across, down = 2 * np.pi * fineness * random.uniform(-1, 1, 2) * (1, 0.5)
        wave = np.sin(across * places.real + down * places.imag + random.uniform(0, 2 * np.pi))
        pixels = pixels + wave[..., None] * random.uniform(1, 3 + 2 * (seed % 4), 3)
    return Picture.whole(pixels.round().clip(0, 255).astype(np.uint8))
