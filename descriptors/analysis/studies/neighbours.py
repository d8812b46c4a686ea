"""Ranking the classes for each test picture of a split. Whatever learns is shown the training pictures alone."""

from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.studies.describing import Described, Stock
from descriptors.analysis.studies.specimens import Numbers
from descriptors.analysis.studies.splits import Split, members_of
from descriptors.compiled import compiled
from descriptors.distances import Distance, Vectors, unit
from descriptors.learner import TrainingPhoto
from descriptors.tasks import Task, each_with_progress

MOST_EXAMPLES, OTHER_FACES = 1000, 8
"""The same limits as when a catalogue learns."""
RANKED = 4
ROWS_AT_A_TIME = 64

Gaps = NDArray[np.float64]


class Placed(NamedTuple):
    """Some of a split's test pictures, and all its training pictures, as vectors of one space."""

    rows: Numbers
    """Places in the split's `test`."""
    test: Vectors
    train: Vectors
    pooled: Vectors | None = None
    """A vector for each class, if queries are held against the mean of its faces."""


class Ranking(NamedTuple):
    classes: Numbers
    """(tested, up to 4), the likeliest first."""
    nearest: Numbers
    """The training picture of the first class that is nearest."""


class Neighbours:
    """Ranks classes by their nearest pictures. `labels` are the stock's, and each split must train on every class."""

    def __init__(self, described: Described, labels: Numbers, distance: Distance) -> None:
        self._described = described
        self._labels = labels
        self._distance = distance
        self._gaps: Gaps | None = None
        self.query_count, self.length = described.queries.shape

    def place(self, split: Split) -> Task[list[Placed]]:
        queries, stocks = self._described.queries, self._described.stock
        if not isinstance(stocks, list):
            return [Placed(np.arange(len(split.test)), queries[split.test], stocks[split.train])]
        placed, members = [], [split.train[each] for each in members_of(self._labels[split.train])]
        for stock in stocks:
            if (rows := np.flatnonzero(np.isin(split.test, stock.serves))).size:
                space = yield from stock.learn(_examples(stock, members))
                test, train = space.vectors(queries[split.test[rows]]), space.vectors(stock.compared[split.train])
                pooled = space.vectors(_means(stock.compared, members)) if stock.pools_faces else None
                placed.append(Placed(rows, test, train, pooled))
                self.length = train.shape[1]
        return placed

    def rank(self, split: Split) -> Task[Ranking]:
        if not isinstance(stock := self._described.stock, list):
            if self._gaps is None:
                self._gaps = yield from _all_gaps(self._distance, self._described.queries, stock)
            return self._ranking(self._gaps[np.ix_(split.test, split.train)], None, split.train)
        placed = yield from self.place(split)
        parts = [
            self._ranking(
                gaps_between(self._distance, each.test, each.train),
                None if each.pooled is None else gaps_between(self._distance, each.test, each.pooled),
                split.train,
            )
            for each in placed
        ]
        order = np.argsort(np.concatenate([each.rows for each in placed]))
        return Ranking(*(np.concatenate(field)[order] for field in zip(*parts, strict=True)))

    def _ranking(self, to_pictures: Gaps, to_classes: Gaps | None, train: Numbers) -> Ranking:
        """The classes by their gaps, with each query's nearest picture. A tie goes to the earlier class."""
        labels = self._labels[train]
        if to_classes is None:
            order = np.argsort(labels, kind="stable")
            starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
            to_classes = np.minimum.reduceat(to_pictures[:, order], starts, axis=1)
        classes = np.argsort(to_classes, axis=1, kind="stable")[:, :RANKED]
        return Ranking(classes, train[np.where(labels == classes[:, :1], to_pictures, np.inf).argmin(axis=1)])


def gaps_between(distance: Distance, queries: Vectors, stock: Vectors) -> Gaps:
    """`Distance.between` for many queries at once: (queries, stock) float64."""
    from scipy.spatial.distance import cdist

    match distance:
        case Distance.CHI_SQUARE:
            return _chi_square(queries, stock)
        case Distance.COSINE:
            return np.asarray(cdist(unit(queries.astype(float)), unit(stock.astype(float)), "sqeuclidean") / 2)
    metrics = {Distance.L1: "cityblock", Distance.L2: "euclidean", Distance.CANBERRA: "canberra"}
    return np.asarray(cdist(queries, stock, metrics[distance]))


def _all_gaps(distance: Distance, queries: Vectors, stock: Vectors) -> Task[Gaps]:
    def block(start: int) -> Gaps:
        return gaps_between(distance, queries[start : start + ROWS_AT_A_TIME], stock)

    starts = range(0, len(queries), ROWS_AT_A_TIME)
    return np.concatenate((yield from each_with_progress(tr("Measuring distances"), block, starts)))


@compiled
def _chi_square(queries: Vectors, stock: Vectors) -> Gaps:
    gaps = np.empty((len(queries), len(stock)))
    for row in range(len(queries)):
        for column in range(len(stock)):
            a, b, total = queries[row], stock[column], 0.0
            for place in range(len(a)):
                total += (float(a[place]) - b[place]) ** 2 / (float(a[place]) + b[place] + 1e-300)
            gaps[row, column] = total
    return gaps


def _examples(stock: Stock, members: Sequence[Numbers]) -> list[TrainingPhoto]:
    """The photos to learn from. Past the limit, they are shared evenly between the classes."""
    ranked = sorted((rank, label) for label, faces in enumerate(members) for rank in range(len(faces)))
    examples = []
    for rank, label in ranked[:MOST_EXAMPLES]:
        face, first_faces = members[label][rank], members[label][: OTHER_FACES + 1]
        examples.append(
            TrainingPhoto(label, stock.training_features[face], stock.features[first_faces[first_faces != face]])
        )
    return examples


def _means(features: Vectors, members: Sequence[Numbers]) -> Vectors:
    return np.array([features[faces].mean(axis=0) for faces in members])
