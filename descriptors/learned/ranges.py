"""Describing a material at three ranges: near, as a piece in the hand; far, as a worktop across a room; and laid.

A stock photo's features are its own mean colour, then the mean of its views at each range in turn.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from numpy.random import Generator

from descriptors.distances import Vector, Vectors, unit
from descriptors.learned import laying, network, tone, views, windows
from descriptors.learned.model import WIDTH
from descriptors.pictures.picture import Picture, Pixels

COLOUR = slice(0, 3)


@dataclass(frozen=True, kw_only=True)
class Range:
    name: str
    side: int
    """The side of the square that the network is shown."""
    statistics: tuple[Callable[..., Vectors], ...]
    """What is taken over the patches' tokens, so that position is ignored."""
    view_count: int
    stock_views: Callable[[Pixels, Generator, int, int], Iterator[Pixels]]
    query_windows: Callable[[Picture], list[Pixels]]
    follows: "Range | None" = None

    @property
    def length(self) -> int:
        return len(network.DEPTHS) * len(self.statistics) * WIDTH + tone.LENGTH

    @property
    def in_features(self) -> slice:
        start = self.follows.in_features.stop if self.follows else COLOUR.stop
        return slice(start, start + self.length)

    @property
    def in_training(self) -> slice:
        start = self.follows.in_training.stop if self.follows else 0
        return slice(start, start + self.view_count * self.length)

    def describe(self, view: Pixels) -> Vector:
        """The network's statistics and then the tone of a (side, side, 3) uint8 view: (length,) float32."""
        patches = network.tokens(view)[:, 1:]
        by_depth = unit(np.hstack([statistic(patches, axis=1) for statistic in self.statistics]))
        return np.concatenate([by_depth.ravel(), tone.tone(view)], dtype=np.float32)

    def describe_window(self, window: Pixels) -> Vector:
        return self.describe(views.resized(window, self.side, self.side))


NEAR = Range(
    name="near",
    side=224,
    statistics=(np.mean, np.std),
    view_count=8,
    stock_views=views.near_views,
    query_windows=windows.near_windows,
)
FAR = Range(
    name="far",
    side=112,
    statistics=(np.mean,),
    view_count=12,
    stock_views=views.far_views,
    query_windows=windows.far_windows,
    follows=NEAR,
)
LAID = Range(
    name="laid",
    side=168,
    statistics=(np.mean, np.std),
    view_count=12,
    stock_views=laying.laid_views,
    query_windows=windows.laid_windows,
    follows=FAR,
)
RANGES = (NEAR, FAR, LAID)


def glance(picture: Picture) -> Vector:
    """The least that tells whether a part of a photo looks like stock: one laid view's numbers."""
    [square] = windows.squares(picture, 1)
    return LAID.describe_window(square)


def examine(picture: Picture, ranges: Sequence[Range], wanted: Sequence[Range]) -> tuple[Vector, Vector]:
    """A stock photo's features at `ranges`, and the single views that they are the means of. Zeros unless `wanted`."""
    pixels = views.solid_rectangle(picture)
    seed = list(sha256(pixels.tobytes()).digest())
    unlaid, laid = np.random.default_rng(seed), np.random.default_rng([1, *seed])
    seen = [np.zeros((each.view_count, each.length), np.float32) for each in ranges]
    for each, rows in zip(ranges, seen, strict=True):
        # Far views go on from the near ones' random numbers, so those are drawn even when they are not wanted.
        if each in wanted or (each is NEAR and FAR in wanted):
            drawn = each.stock_views(pixels, laid if each is LAID else unlaid, each.view_count, each.side)
            for row, view in zip(rows, drawn, strict=True):
                if each in wanted:
                    row[:] = each.describe(view)
    features = np.concatenate([tone.colour(pixels), *(single.mean(axis=0) for single in seen)])
    return features, np.concatenate(seen, axis=None)
