"""The surface that a look paints on."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating]
"""One number for each pixel of a canvas. Always float32, but NumPy's stubs lose track of that in arithmetic."""

Colour = str
"""sRGB, written as "#rrggbb"."""

SUBPIXEL_BITS = 4


def rgb(*colours: Colour) -> NDArray[np.float32]:
    """A row of red, green and blue, from 0 to 255, for each colour."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.float32)


def ramp(field: Field, start: float, end: float) -> Field:
    """0 at `start`, 1 at `end`, straight between them and level beyond."""
    return np.clip((field - start) * (1 / (end - start)), 0, 1)


def subpixels(points: NDArray[np.float64], side: int) -> NDArray[np.int32]:
    """Points on a sheet `side` pixels high, in the form that OpenCV draws with `shift=SUBPIXEL_BITS`."""
    return np.asarray((points * side - 0.5) * 2**SUBPIXEL_BITS, np.int32)


class Canvas:
    """A face being painted.

    Lengths are fractions of the short side, never pixels, so that a look is the same at every resolution.
    """

    def __init__(self, height: int, width: int, seed: int) -> None:
        self.height = height
        self.width = width
        self.length = width / height
        self.x = ((np.arange(width, dtype=np.float32) + 0.5) / height)[np.newaxis, :]
        self.y = ((np.arange(height, dtype=np.float32) + 0.5) / height)[:, np.newaxis]
        self._seeds = np.random.SeedSequence(seed)
        # One plane a channel: NumPy is several times quicker on those than on interleaved pixels.
        self._planes = np.zeros((3, height, width), np.float32)

    def random(self) -> np.random.Generator:
        """A fresh stream, so that a layer which skips detail on a small canvas leaves the next layer unchanged."""
        return np.random.default_rng(self._seeds.spawn(1)[0])

    def blank(self) -> Field:
        return np.zeros((self.height, self.width), np.float32)

    def visibility(self, size: float) -> float:
        """The share of its contrast that a detail of this size keeps once averaged into pixels."""
        return min(1.0, size * self.height)

    def blur(self, field: Field, radius: float) -> Field:
        deviation = radius * self.height
        taps = 2 * math.ceil(deviation * 2.5) + 1
        return np.asarray(cv2.GaussianBlur(field, (taps, taps), deviation), np.float32)

    def displace(self, field: Field, right: Field, down: Field, *, smooth: bool = True) -> Field:
        """Read `field` at an offset from each pixel. Fields of labels must not be smoothed."""
        columns = (self.x + right) * self.height - 0.5
        rows = (self.y + down) * self.height - 0.5
        interpolation = cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST
        return np.asarray(cv2.remap(field, columns, rows, interpolation, borderMode=cv2.BORDER_REFLECT), np.float32)

    def fill(self, colour: Colour) -> None:
        self._planes[:] = rgb(colour).reshape(3, 1, 1)

    def fill_gradient(self, colours: tuple[Colour, ...], position: Field) -> None:
        """Colour each pixel by its `position`, from 0 to 1, along evenly spaced colours."""
        steps = (np.clip(position, 0, 1) * 255).astype(np.uint8)
        stops = np.linspace(0, 255, len(colours))
        for plane, levels in zip(self._planes, rgb(*colours).T, strict=True):
            plane[:] = cv2.LUT(steps, np.interp(np.arange(256), stops, levels).astype(np.float32))

    def paint(self, colour: Colour, opacity: Field) -> None:
        for plane, level in zip(self._planes, rgb(colour)[0], strict=True):
            plane += (level - plane) * opacity

    def overlay(self, layer: NDArray[np.floating]) -> None:
        """Lay premultiplied RGBA pixels on top."""
        self._planes *= 1 - layer[..., 3] / 255
        self._planes += layer[..., :3].transpose(2, 0, 1)

    def lighten(self, levels: Field) -> None:
        """Add grey levels, or take them away where `levels` is negative."""
        self._planes += levels

    def soften(self, radius: float) -> None:
        for plane in self._planes:
            plane[:] = self.blur(plane, radius)

    def picture(self) -> NDArray[np.uint8]:
        return np.asarray(cv2.merge(list(np.clip(self._planes + 0.5, 0, 255).astype(np.uint8))), np.uint8)
