"""Marble: a clouded ground, cracked and healed by branching veins."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from resources.materials.canvas import SUBPIXEL_BITS, Canvas, Colour, Field, ramp, subpixels
from resources.materials.noise import cells, clouds, speckle, streaks

POINTS_ALONG_A_VEIN = 48


@dataclass(frozen=True)
class Veins:
    """A family of cracks that opened together, and so run roughly one way."""

    count: int
    """On a square face, not counting branches."""
    width: float
    spread: float = 15
    """How far, in degrees, each strays from the stone's direction."""
    branches: int = 3
    opacity: float = 0.85
    halo: float = 0.5
    """How much of the vein's colour has seeped into the stone around it."""


@dataclass(frozen=True)
class Marble:
    ground: tuple[Colour, ...]
    vein: Colour
    hairline: Colour
    veins: Veins
    hairlines: Veins
    angle: float = 35
    cloud_size: float = 0.3
    bedding: float = 1.8
    """How far the clouds are drawn out. High values give the layers of travertine and onyx."""
    folding: float = 0.03
    breccia: float = 0
    """The size of the fragments, if the stone was shattered and cemented again."""

    def paint(self, canvas: Canvas) -> None:
        angle = self.angle + canvas.random().uniform(-6, 6)
        right, down = (clouds(canvas, 0.12, 6, 0.64) * 0.007 for _ in range(2))
        mottle = clouds(canvas, 0.06, 5, 0.8)
        beds = streaks(canvas, self.cloud_size, self.bedding, angle, 6, 0.76)
        beds = canvas.displace(beds, right, down + clouds(canvas, 0.35, 3, 0.4) * self.folding)
        tone = 0.5 + beds * 0.19 + mottle * (0.1 / self.bedding)
        fading = clouds(canvas, 0.22, 4)
        wisps = canvas.displace(streaks(canvas, 0.035, 3, angle, 4, 0.85), right, down)

        if self.breccia:
            self._paint_fragments(canvas, tone, right, down, fading)
        else:
            canvas.fill_gradient(self.ground, tone)
        for family, colour, presence in ((self.hairlines, self.hairline, -fading), (self.veins, self.vein, fading)):
            veins = canvas.displace(_cracks(canvas, family, angle), right, down)
            seepage = np.clip(1.2 + wisps * 0.8 + mottle * 0.5, 0, 3) * family.halo
            halo = np.minimum(canvas.blur(veins, 0.008 + family.width * 0.7) * seepage, 0.7)
            # Mineral gathers along a vein's walls, which leaves the middle of a wide one paler.
            walls = veins - canvas.blur(veins, 0.003)
            core = veins * np.clip(0.52 + walls * 0.5 + presence * 0.19 + wisps * 0.17 + mottle * 0.1, 0.03, 1)
            canvas.paint(colour, (core + halo * (1 - core)) * family.opacity)
        canvas.lighten(speckle(canvas) * 1.4)

    def _paint_fragments(self, canvas: Canvas, tone: Field, right: Field, down: Field, fading: Field) -> None:
        large, small = (
            canvas.displace(cells(canvas, self.breccia * scale, 1.4), right, down, smooth=False) for scale in (1, 0.35)
        )
        crushed = ramp(fading, 0, 1)
        canvas.fill_gradient(self.ground, tone + (large - 0.5) * 0.4 + (small - 0.5) * 0.4 * crushed)
        seams = np.maximum(_seams(large) * np.clip(0.5 + fading * 0.25, 0, 1), _seams(small) * crushed * 0.45)
        # A seam is found one pixel wide, whatever the resolution.
        seams *= canvas.visibility(1 / 400)
        canvas.paint(self.hairline, canvas.blur(seams, 0.0012) * 0.8 + canvas.blur(seams, 0.006) * 0.6)


def _seams(mosaic: Field) -> Field:
    steps = cv2.morphologyEx(mosaic, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.minimum(np.asarray(steps, np.float32) * 4, 1)


def _cracks(canvas: Canvas, family: Veins, angle: float) -> Field:
    """How much of each pixel a family of veins covers, from 0 to 1."""
    random = canvas.random()
    sheet = np.zeros((canvas.height, canvas.width), np.uint8)
    count = round(family.count * canvas.length)
    ribbons: list[tuple[NDArray[np.complex128], NDArray[np.float64]]] = []
    # One vein to each row and column, so that no face comes out bare.
    for column, row in enumerate(random.permutation(count)):
        middle = complex((column + random.uniform(0.2, 0.8)) * canvas.length, row + random.uniform(0.2, 0.8)) / count
        heading = math.radians(angle + random.normal() * family.spread)
        path = _wander(random, heading, random.uniform(1.3, 2.4))
        width = family.width * random.uniform(0.45, 1.2)
        ribbons.extend(_branching(random, path - path[len(path) // 2] + middle, width, family.branches))

    for path, widths in sorted(ribbons, key=lambda ribbon: ribbon[1].max()):
        step = np.diff(path, append=2 * path[-1] - path[-2])
        margin = 0.5j * step / np.abs(step) * np.maximum(widths - 1.2 / canvas.height, 0)
        outline = np.concatenate([path + margin, (path - margin)[::-1]]).view(np.float64).reshape(-1, 2)
        # OpenCV draws nothing thinner than a pixel, so a finer vein is drawn fainter instead.
        strength = 255 * canvas.visibility(float(widths.mean()) * 0.8)
        cv2.fillPoly(sheet, [subpixels(outline, canvas.height)], (strength,), cv2.LINE_AA, SUBPIXEL_BITS)
    return sheet.astype(np.float32) / 255


def _wander(random: np.random.Generator, heading: float, length: float) -> NDArray[np.complex128]:
    """A crooked path from the origin, as points x + iy."""
    headings = heading + _wobble(random, 7) * 0.2 + _wobble(random, 30) * 0.25
    steps = np.exp(1j * headings) * (length / POINTS_ALONG_A_VEIN)
    return np.asarray(np.cumsum(steps) - steps[0], np.complex128)


def _branching(
    random: np.random.Generator, path: NDArray[np.complex128], width: float, branches: int, *, trunk: bool = True
) -> Iterator[tuple[NDArray[np.complex128], NDArray[np.float64]]]:
    """A vein and all its offshoots, each as a path with a width at every point."""
    along = np.linspace(0, 1, POINTS_ALONG_A_VEIN)
    taper = np.minimum(1, 4 * along * (1 - along) * 1.5) if trunk else 1 - along
    yield path, width * taper * np.exp(_wobble(random, 9) * 0.6 + _wobble(random, 30) * 0.3)
    for _ in range(branches):
        fork = random.integers(6, POINTS_ALONG_A_VEIN - 6)
        turn = random.uniform(0.2, 0.8) * (1 if random.random() < 0.5 else -1) + math.pi * random.integers(2)
        heading = float(np.angle(path[fork + 3] - path[fork - 3])) + turn
        offshoot = path[fork] + _wander(random, heading, abs(path[-1] - path[0]) * random.uniform(0.25, 0.7))
        yield from _branching(random, offshoot, width * random.uniform(0.25, 0.6), branches // 4, trunk=False)


def _wobble(random: np.random.Generator, knots: int) -> NDArray[np.float64]:
    positions = np.arange(POINTS_ALONG_A_VEIN) * ((knots - 1) / POINTS_ALONG_A_VEIN)
    return np.asarray(np.interp(positions, np.arange(knots), random.standard_normal(knots)))
