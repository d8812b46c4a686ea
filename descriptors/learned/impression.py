"""A query as each range sees it, and the score that the ranges together give a product.

Nothing tells how far away a photo was taken. So a range counts for more the better its stock views explain the photo.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import Distance, Vector, Vectors
from descriptors.learned import tone
from descriptors.learned.fit import RangeSpace
from descriptors.learned.ranges import COLOUR, NEAR
from descriptors.matching import Probe
from descriptors.pictures.picture import Query
from descriptors.tasks import on_every_core

Scores = NDArray[np.float64]

WINDOW_STRANGENESS, RANGE_STRANGENESS = 2, 4
"""The weight of a window, and of a range, falls with these powers of its strangeness."""
LIKENESS_STEP = 0.2
"""A range whose best cosine is higher by this weighs e times as much."""
FOR_NEAR = 2
"""The extra weight of the near range, which shows the most."""
TRUE_COLOUR_WEIGHT = 0.2
LEAST_DISTANCE = 0.01


@dataclass(frozen=True)
class Impression:
    """A query as one range sees it."""

    space: RangeSpace
    vector: Vector
    strangeness: float

    @property
    def probe(self) -> Probe:
        return Probe(self.space, self.vector)


def impressions_of(query: Query, spaces: Sequence[RangeSpace]) -> list[Impression]:
    # Lazily, so that the next windows are cut while the first are described.
    windows = ((space, view) for space in spaces for each in query.pictures for view in space.range.query_windows(each))
    described = list(on_every_core(lambda window: (window[0], window[0].range.describe_window(window[1])), windows))
    impressions = []
    for space in spaces:
        views = np.array([numbers for owner, numbers in described if owner is space])
        strangeness = space.strangeness(views)
        mean = np.average(views, axis=0, weights=strangeness**-WINDOW_STRANGENESS)
        impressions.append(Impression(space, space.project(mean), float(strangeness.mean())))
    return impressions


class Blend:
    """The ranges, weighed for one query by the leading products. A score is minus the logarithm of a distance."""

    def __init__(self, query: Query, impressions: Sequence[Impression], leading: Vectors, distance: Distance) -> None:
        """`leading` has a row of features for each of those products."""
        self._impressions, self._distance = impressions, distance
        colours = [tone.colour(each.material[None]) for each in query.pictures if query.has_true_colour]
        self._true_colour = np.mean(colours, axis=0) if colours else None
        usual, chosen = (self._by_range(leading, each) for each in (Distance.COSINE, distance))
        weights = np.exp(-np.exp(-usual.max(axis=1)) / LIKENESS_STEP) * [
            (FOR_NEAR if each.space.range is NEAR else 1) * each.strangeness**-RANGE_STRANGENESS for each in impressions
        ]
        self._weights: Scores = weights / weights.sum()
        # Another distance changes the order, but is brought to the cosine's scale, on which chances are worked out.
        self._gain = (usual.std(axis=1, keepdims=True) + 1e-9) / (chosen.std(axis=1, keepdims=True) + 1e-9)
        self._offset = usual.mean(axis=1, keepdims=True) - self._gain * chosen.mean(axis=1, keepdims=True)

    @property
    def main(self) -> Impression:
        return self._impressions[int(self._weights.argmax())]

    @property
    def strangeness(self) -> float:
        return float(self._weights @ [each.strangeness for each in self._impressions])

    @property
    def least_score(self) -> float:
        """The score below which a product is hardly the photo's, however few rivals it has."""
        return float(
            self._weights @ [-np.log(1.001 - each.space.calibration.least_likeness) for each in self._impressions]
        )

    def scores(self, features: Vectors) -> Scores:
        """The score of each row of features, (products,) float64."""
        scores = self._weights @ (self._offset + self._gain * self._by_range(features, self._distance))
        if self._true_colour is not None:
            off = (features[:, COLOUR] - self._true_colour) / tone.TRUE_COLOUR_SPREAD
            scores -= np.log1p(TRUE_COLOUR_WEIGHT * np.log1p((off * off).sum(axis=1)))
        return np.asarray(scores)

    def _by_range(self, features: Vectors, distance: Distance) -> Scores:
        away = [distance.between(each.vector, each.space.vectors(features)) for each in self._impressions]
        return np.asarray(-np.log(np.maximum(away, LEAST_DISTANCE)))
