"""`best-match` at one range, for a study: without the other ranges, the verdict or the print check.

A study's pictures are cut out already, and are taken as near if they have the pixels to fill a near view.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from descriptors.distances import Vector
from descriptors.learned import views
from descriptors.learned.calibration import Calibration
from descriptors.learned.fit import STAGE, RangeSpace, sample_at
from descriptors.learned.ranges import NEAR, Range, examine
from descriptors.learned.views import crops, resized
from descriptors.learned.whitening import Whitening
from descriptors.learner import TrainingPhoto
from descriptors.matching import Space
from descriptors.pictures.picture import Picture, Pixels
from descriptors.tasks import Progress, Task

NO_VERDICT = Calibration(np.inf, 1)


@dataclass(frozen=True)
class RangeViewpoint:
    range: Range
    all_ranges: Sequence[Range]
    """The ranges that the descriptor's features have room for."""

    @property
    def name(self) -> str:
        return self.range.name

    def suits(self, query: Picture) -> bool:
        return (min(query.size) >= NEAR.side) == (self.range is NEAR)

    def examine(self, picture: Picture) -> tuple[Vector, Vector]:
        return examine(picture, self.all_ranges, wanted=[self.range])

    def observe(self, query: Picture) -> Vector:
        features = np.zeros(self.all_ranges[-1].in_features.stop, np.float32)
        squares = (near_crops if self.range is NEAR else far_crops)(views.solid_rectangle(query), self.range.side)
        features[self.range.in_features] = np.mean([self.range.describe(square) for square in squares], axis=0)
        return features

    def learn(self, examples: Sequence[TrainingPhoto]) -> Task[Space]:
        yield Progress(STAGE)
        sample = sample_at(examples, self.range)
        whitening = Whitening.learn(sample)
        return RangeSpace(self.name, self.range, whitening, whitening.projection(sample).astype(np.float64), NO_VERDICT)


def near_crops(pixels: Pixels, side: int) -> list[Pixels]:
    """At least two crops, every other one turned, since the network is not quite blind to direction."""
    squares = crops(pixels, side)
    squares = squares if len(squares) > 1 else squares * 2
    return [np.rot90(square, number % 2) for number, square in enumerate(squares)]


def far_crops(pixels: Pixels, side: int) -> list[Pixels]:
    """Crops of a small region under four guesses, since nothing tells its slant or its distance."""
    height, width = pixels.shape[:2]
    short, long = sorted((height, width))
    unslanted = resized(pixels, width, 2 * height) if width >= height else resized(pixels, 2 * width, height)
    margin = short // 5
    closer = pixels[margin : height - margin] if width >= height else pixels[:, margin : width - margin]
    whole = min(long, 3 * short) + short // 2
    further = np.pad(pixels, ((0, max(0, whole - height)), (0, max(0, whole - width)), (0, 0)), "symmetric")
    return [crop for guess in (pixels, unslanted, closer, further) for crop in crops(guess, side)]
