"""Ceramic tiles: the concrete look, pooled glazes, speckled stoneware and encaustic patterns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from resources.materials.canvas import Canvas, Colour, Field, ramp
from resources.materials.noise import clouds, flecks, lattice, speckle, streaks


@dataclass(frozen=True)
class Concrete:
    tones: tuple[Colour, ...]
    """From dark to light."""
    trowelling: float = 0.1
    brushing: float = 0.02
    pitting: float = 0.5

    def paint(self, canvas: Canvas) -> None:
        stains = clouds(canvas, 0.3, 8, 0.78)
        tone = 0.5 + stains * 0.13 + streaks(canvas, 0.04, 22, 0, 4, 0.95) * self.brushing
        for angle in canvas.random().uniform(0, 180, 2):
            # Each sweep of the trowel leaves a sharp ridge that fades away behind it.
            sweep = streaks(canvas, 0.2, 2.2, angle, 7, 0.66)
            tone += (ramp(sweep, 0.2, 0.38) * ramp(sweep, 1.5, 0.3) - 0.2) * self.trowelling
        canvas.fill_gradient(self.tones, tone)
        pits = flecks(canvas, 0.01, 2.3) * ramp(stains, 1, -1)
        canvas.lighten(speckle(canvas) * 3 - pits * (70 * self.pitting))


@dataclass(frozen=True)
class Glazed:
    """A sheet of small, uneven tiles, whose glaze runs thin at the rims and pools in the hollows."""

    glaze: tuple[Colour, ...]
    """From pooled to thin."""
    grout: Colour
    rows: int
    columns: int
    """Across one short side."""
    stagger: float = 0

    def paint(self, canvas: Canvas) -> None:
        row = np.floor(canvas.y * self.rows)
        x = canvas.x * self.columns + row % 2 * self.stagger
        column = np.floor(x)
        down, right = canvas.y * self.rows - row, x - column
        number = (row * 41 + column).astype(np.intp) % 512
        firing, tilt_x, tilt_y = (values.take(number) for values in lattice(canvas.random(), 3, 512))
        hollows = canvas.displace(clouds(canvas, 0.09, 4, 0.42), tilt_x * 0.2, tilt_y * 0.2)

        to_side, to_top = np.minimum(right, 1 - right) / self.columns, np.minimum(down, 1 - down) / self.rows
        corner = np.sqrt(np.maximum(0.012 - to_side, 0) ** 2 + np.maximum(0.012 - to_top, 0) ** 2)
        inset = np.maximum(np.minimum(to_side, to_top) - 0.012, 0) + 0.012 - corner + clouds(canvas, 0.05, 2) * 0.0006
        run = (right - 0.5) * tilt_x + (down - 0.5) * tilt_y
        rim = ramp(inset, 0.011, 0.003) * 0.35 - ramp(inset, 0.035, 0.008) * 0.13
        canvas.fill_gradient(self.glaze, 0.5 + firing * 0.12 + run * 0.13 + hollows * 0.09 + rim)

        slope = np.diff(hollows - ramp(inset, 0.012, 0) * 1.5, axis=0, prepend=hollows[:1]) * canvas.height
        canvas.lighten(np.clip(slope * 0.09, -12, 24))
        half_pixel = 0.6 / canvas.height
        canvas.paint(self.grout, ramp(inset, 0.003 + half_pixel, 0.003 - half_pixel))
        canvas.lighten(speckle(canvas) * 1.8)


@dataclass(frozen=True)
class Speckled:
    body: tuple[Colour, ...]
    specks: tuple[Colour, ...]
    """Each is drawn finer than the last."""
    size: float
    rarity: float

    def paint(self, canvas: Canvas) -> None:
        canvas.fill_gradient(self.body, 0.5 + clouds(canvas, 0.3, 7, 0.75) * 0.2)
        for order, colour in enumerate(self.specks):
            canvas.paint(colour, flecks(canvas, self.size * 0.8**order, self.rarity) * 0.85)
        canvas.lighten(speckle(canvas) * 2.5)


Motif = Callable[[Field, Field], tuple[Field, Field]]
"""Takes distances from a tile's centre, 0 to 1 across and down; gives a signed distance to each of two inks."""


def star(x: Field, y: Field) -> tuple[Field, Field]:
    eight_points = np.minimum(np.maximum(x, y), (x + y) * 0.7071)
    corner = (2 - x - y) * 0.7071
    outline = np.minimum(np.abs(eight_points - 0.62) - 0.045, corner - 0.24)
    heart = np.minimum(np.abs(eight_points - 0.32) - 0.15, np.abs(corner - 0.33) - 0.025)
    return np.minimum(outline, eight_points - 0.09), heart


def petals(x: Field, y: Field) -> tuple[Field, Field]:
    leaves = np.maximum(np.hypot(x - 1, y), np.hypot(x, y - 1)) - 0.96
    midrib = np.maximum(np.abs(x - y) * 0.7071 - 0.012, np.abs(x + y - 1) - 0.55)
    diamonds = (np.minimum(1 - x + y, 1 - y + x) - 0.34) * 0.7071
    return np.maximum(leaves, -midrib), np.abs(diamonds + 0.07) - 0.085


def quatrefoil(x: Field, y: Field) -> tuple[Field, Field]:
    lobes = np.minimum(np.hypot(x - 0.46, y), np.hypot(x, y - 0.46)) - 0.44
    corner = np.hypot(1 - x, 1 - y)
    flower = np.hypot(x, y) - 0.2 - 0.3 * np.abs(np.cos(4 * np.arctan2(y, x))) ** 0.7
    frame = np.minimum(np.abs(lobes) - 0.05, np.abs(corner - 0.4) - 0.02)
    return np.minimum(frame, np.hypot(x, y) - 0.1), np.minimum(flower * 0.6, corner - 0.29)


@dataclass(frozen=True)
class Encaustic:
    ground: Colour
    inks: tuple[Colour, Colour]
    motif: Motif
    repeats: int = 2
    wear: float = 0.25

    def paint(self, canvas: Canvas) -> None:
        x, y = (np.abs(axis * self.repeats % 1 * 2 - 1) for axis in (canvas.x, canvas.y))
        pixel = 2 * self.repeats / canvas.height
        bleed = clouds(canvas, 0.015, 2) * 0.003
        scuffs = clouds(canvas, 0.2, 7, 0.88)
        pigment = 1 - ramp(scuffs, -0.5, 2.5) * self.wear
        canvas.fill(self.ground)
        for ink, distance in reversed(list(zip(self.inks, self.motif(x, y), strict=True))):
            canvas.paint(ink, ramp(distance + bleed, pixel * 0.7, -pixel * 0.7) * pigment)
        joints = ramp(np.maximum(x, y), 0.994 - pixel, 0.994) * canvas.visibility(1 / 300)
        canvas.paint("#a39d92", joints * 0.8)
        canvas.lighten(clouds(canvas, 0.25, 6, 0.75) * 3.5 + speckle(canvas) * 2.5)
