"""From a score for every pixel to a list of defects."""

from dataclasses import dataclass
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.pictures.picture import Pixels
from descriptors.pictures.reading import Region

DEFAULT_SENSITIVITY = 50
FRINGE = 0.7
"""A defect must reach the threshold somewhere, and extends as far as this share of it."""
LEAST_PIXELS = 9
MOST_DEFECTS = 200


class Defect(NamedTuple):
    """One defect, measured in pixels of the upright, full-size photo."""

    kind: str
    box: Region
    centre: tuple[int, int]
    area: int
    """The area inside the outline, which for a pinhole or a hairline is many times the defect's own."""
    score: float
    outline: list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class Defects:
    listed: list[Defect]
    """The defects, highest score first, and `MOST_DEFECTS` at most."""
    count: int
    mask: Pixels
    """255 on every defect, listed or not. It has the shape of the score map."""


@dataclass(frozen=True, eq=False)
class ScoreMap:
    score: Pixels
    """A uint8 grid over `place`, at any resolution. All photos share its scale, with the default threshold half way."""
    place: Region
    photo_size: tuple[int, int]
    kinds: tuple[str, ...] = ()
    likeliest: Pixels | None = None
    """Which of `kinds` each pixel would be, if it were a defect."""

    def defects(self, sensitivity: int = DEFAULT_SENSITIVITY) -> Defects:
        """The defects at a sensitivity from 0 to 100. Raising it never clears a pixel."""
        import cv2

        least = threshold(sensitivity)
        count, labels, stats, centres = cv2.connectedComponentsWithStats((self.score >= FRINGE * least).view(np.uint8))
        labels = np.asarray(labels, np.int32)
        peaks, is_high = np.zeros(count, np.uint8), self.score >= least
        np.maximum.at(peaks, labels[is_high], self.score[is_high])
        is_defect = (peaks > 0) & (stats[:, cv2.CC_STAT_AREA] >= LEAST_PIXELS)
        order = np.lexsort((-stats[:, cv2.CC_STAT_AREA], 255 - peaks))
        worst = order[is_defect[order]][:MOST_DEFECTS]
        listed = [self._defect(labels, each, stats[each], centres[each], int(peaks[each])) for each in worst]
        return Defects(listed, int(is_defect.sum()), (is_defect * np.uint8(255))[labels])

    def in_photo(self, layer: Pixels, size: tuple[int, int] | None = None) -> Image.Image:
        """A layer of the score map's shape, placed in the whole photo's frame, which is black elsewhere."""
        frame = Image.new("L", size or self.photo_size)
        x, y, width, height = np.round(self.place * np.tile(np.divide(frame.size, self.photo_size), 2)).astype(int)
        frame.paste(Image.fromarray(layer).resize((max(1, width), max(1, height)), Image.Resampling.BILINEAR), (x, y))
        return frame

    def _defect(
        self, labels: NDArray[np.generic], label: int, stats: NDArray[np.int32], centre: NDArray[np.float64], peak: int
    ) -> Defect:
        import cv2

        x, y, width, height, area = stats.tolist()
        box = np.s_[y : y + height, x : x + width]
        inside = np.equal(labels[box], label)
        kind = tr("Defect") if self.likeliest is None else self.kinds[np.bincount(self.likeliest[box][inside]).argmax()]
        [contour], _ = cv2.findContours(inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        scale = np.divide(self.place[2:], self.score.shape[::-1])

        def placed(points: NDArray[np.float64]) -> list[tuple[int, int]]:
            return [(int(across), int(down)) for across, down in points * scale + self.place[:2]]

        (left, top), (right, bottom) = placed(np.array([(x, y), (x + width, y + height)]))
        return Defect(
            kind,
            Region(left, top, max(1, right - left), max(1, bottom - top)),
            placed(centre[None] + 0.5)[0],
            max(1, round(area * scale.prod())),
            round(peak / 255, 2),
            placed(cv2.approxPolyDP(contour, 0.7, True)[:, 0] + np.array([x + 0.5, y + 0.5])),
        )


def threshold(sensitivity: int) -> float:
    """The score that makes a defect: from 90% of the scale at 0, through 50%, to 20% at 100."""
    return 255 * float(np.interp(sensitivity, (0, DEFAULT_SENSITIVITY, 100), (0.9, 0.5, 0.2)))
