"""A patchwork of materials with a known layout, to be segmented window by window."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from descriptors.analysis.studies.specimens import Numbers, Specimen, content_of, part_of
from descriptors.pictures.picture import Picture, Pixels

SIDE, WINDOW, STRIDE = 288, 48, 24
MATERIALS, PATCHES = 5, 7
TRAINING_WINDOWS = 8
PALETTE = np.array([(0, 114, 178), (230, 159, 0), (0, 158, 115), (240, 228, 66), (204, 121, 167)], np.uint8)


@dataclass(frozen=True)
class Mosaic:
    picture: Picture
    layout: Numbers
    """The material of each pixel."""
    training: Sequence[Specimen]
    """Windows on the other halves of the materials, which the mosaic does not show."""

    @classmethod
    def of(cls, halves: Sequence[tuple[Picture, Picture]], random: np.random.Generator) -> "Mosaic":
        """Voronoi patches of the second halves, each material in at least one."""
        cells = random.choice(16, PATCHES, replace=False)
        centres = (np.column_stack(divmod(cells, 4)) + random.uniform(0.2, 0.8, (PATCHES, 2))) * SIDE / 4
        places = np.moveaxis(np.indices((SIDE, SIDE)), 0, 2)
        layout = np.linalg.norm(places[:, :, None] - centres, axis=3).argmin(axis=2) % len(halves)
        sheets = np.array([_spread(second, SIDE)[:SIDE, :SIDE] for _, second in halves])
        training = []
        for material, (first, _) in enumerate(halves):
            sheet = Picture.whole(_spread(first, WINDOW))
            corners = random.integers(np.array(sheet.mask.shape) - WINDOW + 1, size=(TRAINING_WINDOWS, 2))
            training += [_window(sheet, y, x, str(material)) for y, x in corners]
        return cls(Picture.whole(sheets[layout, *np.indices(layout.shape)]), layout, training)

    @cached_property
    def windows(self) -> list[Specimen]:
        """A window about each cell of a grid, row by row, moved inwards at the edges."""
        starts = (np.arange(0, SIDE, STRIDE) + (STRIDE - WINDOW) // 2).clip(0, SIDE - WINDOW)
        return [_window(self.picture, y, x, "") for y, x in product(starts, starts)]

    def segmented(self, materials: Numbers) -> Numbers:
        """The material of each pixel, (SIDE, SIDE), from the material that each window was taken for."""
        return materials.reshape(SIDE // STRIDE, -1).repeat(STRIDE, axis=0).repeat(STRIDE, axis=1)

    def marks(self, found: Numbers) -> tuple[float, float]:
        """Percentages: of pixels that are right, and the mean over materials of intersection over union."""
        pairs = [(self.layout == material, found == material) for material in np.unique(self.layout)]
        overlap = np.mean([(true & told).sum() / (true | told).sum() for true, told in pairs])
        return 100 * float((found == self.layout).mean()), 100 * float(overlap)


def in_colours(layout: Numbers) -> Picture:
    return Picture.whole(PALETTE[layout])


def _spread(picture: Picture, side: int) -> Pixels:
    """The picture's material, mirrored until it is at least that wide and high."""
    from descriptors.learned.views import solid_rectangle

    pixels = solid_rectangle(picture)
    return np.pad(pixels, [*((0, max(0, side - length)) for length in pixels.shape[:2]), (0, 0)], "symmetric")


def _window(sheet: Picture, y: int, x: int, label: str) -> Specimen:
    window = part_of(sheet, slice(y, y + WINDOW), slice(x, x + WINDOW))
    return Specimen("", label, content_of(window), lambda: window)
