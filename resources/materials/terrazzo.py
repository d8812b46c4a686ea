"""Terrazzo: angular chips of stone, graded by size, set in cement and ground flat."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from resources.materials.canvas import SUBPIXEL_BITS, Canvas, Colour, ramp, rgb, subpixels
from resources.materials.noise import clouds, speckle

CORNERS = 6
SMALLEST_CHIP = 0.005
PLAN_SIDE = 256
"""Chips are placed on a plan of a fixed size, so that they fall in the same places at every resolution."""


@dataclass(frozen=True)
class Terrazzo:
    cement: Colour
    chips: tuple[Colour, ...]
    """The first are the commonest."""
    largest: float
    """The radius of the coarsest grade."""
    packing: float = 1.0
    """How many coarse chips are offered: about 0.2 scatters them and 3 crowds them."""
    filler: float = 0.4
    """The same for the finer grades."""
    elongation: float = 1.35

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.cement)
        sand = speckle(canvas, 1 / 230)
        canvas.paint(self.chips[0], ramp(sand, 1.2, 2.0) * 0.7)
        canvas.paint(self.chips[1], ramp(sand, -1.3, -2.1) * 0.6)
        canvas.lighten(clouds(canvas, 0.3, 4) * 1.5)

        right, down = (clouds(canvas, 0.025, 3, 0.6) * (self.largest**0.5 * 0.006) for _ in range(2))
        layer = canvas.displace(self._chips(canvas), right, down)
        canvas.overlay(layer)
        figure = clouds(canvas, 0.04, 4, 0.75)
        canvas.lighten(figure * (layer[..., 3] * (7 / 255)) + speckle(canvas) * 2.2)

    def _chips(self, canvas: Canvas) -> NDArray[np.float32]:
        """Every chip, as premultiplied RGBA."""
        random = canvas.random()
        plan = np.zeros((PLAN_SIDE, round(PLAN_SIDE * canvas.length)), np.uint8)
        # Drawn at twice the size and averaged down, as OpenCV's own smoothing fattens small shapes.
        layer = np.zeros((canvas.height * 2, canvas.width * 2, 4), np.uint8)
        radius, offered = self.largest, self.packing
        smallest_visible = min(self.largest, max(SMALLEST_CHIP, 0.7 / canvas.height))
        while radius >= smallest_visible:
            outlines = _settle(self._offer(random, canvas.length, radius, offered), plan)
            colours = self._colours(random, len(outlines))
            for outline, colour in zip(subpixels(outlines, len(layer)), colours, strict=True):
                cv2.fillConvexPoly(layer, outline, colour, cv2.LINE_8, SUBPIXEL_BITS)
            radius, offered = radius * 0.55, self.filler
        return np.asarray(cv2.resize(layer, (canvas.width, canvas.height), interpolation=cv2.INTER_AREA), np.float32)

    def _offer(self, random: np.random.Generator, length: float, radius: float, cover: float) -> NDArray[np.float64]:
        """Outlines of one grade, (chips, corners, 2), strewn with no regard for one another."""
        count = round(cover * length / (math.pi * max(radius, 0.008) ** 2))
        bearings = (np.arange(CORNERS) + random.uniform(-0.6, 0.6, (count, CORNERS))) * (math.tau / CORNERS)
        bearings.sort(axis=1)
        reach = radius * random.uniform(0.65, 1.25, (count, 1)) * random.uniform(0.8, 1.1, (count, CORNERS))
        stretch = self.elongation ** random.uniform(0.1, 1.2, (count, 1))
        shapes = reach * (np.cos(bearings) * stretch + 1j * np.sin(bearings) / stretch)
        centres = random.uniform(0, length, (count, 1)) + 1j * random.random((count, 1))
        outlines = centres + shapes * np.exp(1j * math.tau * random.random((count, 1)))
        return np.stack([outlines.real, outlines.imag], axis=-1)

    def _colours(self, random: np.random.Generator, count: int) -> list[list[float]]:
        kinds = (random.random(count) ** 1.5 * len(self.chips)).astype(int)
        colours = rgb(*self.chips)[kinds] * random.uniform(0.9, 1.05, (count, 1))
        return [[*colour, 255] for colour in colours.tolist()]


def _settle(outlines: NDArray[np.float64], plan: NDArray[np.uint8]) -> NDArray[np.float64]:
    """Keep the chips that find room on `plan`, and mark them on it."""
    centres = outlines.mean(axis=1, keepdims=True)
    midpoints = (outlines + np.roll(outlines, 1, axis=1)) / 2
    probes = (np.concatenate([outlines, midpoints, centres], axis=1) * PLAN_SIDE).astype(np.int32)
    rows, columns = probes[..., 1].clip(0, plan.shape[0] - 1), probes[..., 0].clip(0, plan.shape[1] - 1)
    spots = rows * plan.shape[1] + columns
    kept = []
    for chip in np.flatnonzero(~plan.take(spots).any(axis=1)).tolist():
        if 1 not in plan.take(spots[chip]).tobytes():
            cv2.fillConvexPoly(plan, probes[chip, :CORNERS], (1,))
            kept.append(chip)
    return outlines[kept]
