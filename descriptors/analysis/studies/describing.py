"""Everything about a study's pictures that no split changes: their features, and their training features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from gettext import gettext as tr

import numpy as np

from descriptors.analysis.studies.specimens import Computed, Memory, Numbers, Parts, Specimen
from descriptors.descriptor import Descriptor
from descriptors.distances import Vector, Vectors
from descriptors.learner import Learner, TrainingPhoto, Viewpoint
from descriptors.matching import Space
from descriptors.pictures.picture import Picture
from descriptors.tasks import Task, each_with_progress

ALWAYS_TIMED = 6
"""So many pictures are described even if a catalogue has their features, which come with no time."""
OUTLIER, LONGEST_TICK = 10, 0.016


@dataclass(frozen=True)
class Stock:
    """The pictures that may be trained on, as one of a learner's spaces sees them."""

    learn: Callable[[Sequence[TrainingPhoto]], Task[Space]]
    serves: Numbers
    """The queries that are asked in this space."""
    features: Vectors
    training_features: Sequence[Vector]
    compared: Vectors
    """What queries are held against: the features, unless all pictures are described alike."""
    pools_faces: bool = False


@dataclass(frozen=True)
class Described:
    queries: Vectors
    stock: Vectors | list[Stock]
    """The stock in each of a learner's spaces, or plain vectors if nothing is learnt."""
    seconds: float | None = None


def describe(
    descriptor: Descriptor,
    stock: Sequence[Specimen],
    queries: Sequence[Specimen],
    memory: Memory,
    *,
    alike: bool = False,
) -> Task[Described]:
    """Describe the stock and the queries, which may be one list.

    A search may describe stock otherwise than a query, and pool a product's faces. The papers' protocols do neither:
    with `alike`, every picture is described as a query is, and the stock's features serve only to learn from.
    """
    yield from descriptor.prepare()
    describer = _Describer(descriptor, memory)
    if descriptor.learner and (viewpoints := descriptor.learner.viewpoints()):
        return (yield from describer.from_viewpoints(viewpoints, stock, queries, alike))
    examined = yield from describer.examine_all(stock)
    asked = examined if queries is stock else (yield from describer.examine_all(queries))
    features, seconds = _rows(examined), _usual_time(examined)
    query_features = features if queries is stock else _rows(asked)
    if descriptor.learner is None:
        return Described(query_features, features, seconds)
    learn, training_features = partial(_only_space, descriptor.learner), [each.parts[-1] for each in examined]
    return Described(
        query_features, [Stock(learn, np.arange(len(queries)), features, training_features, features)], seconds
    )


class _Describer:
    def __init__(self, descriptor: Descriptor, memory: Memory) -> None:
        self._descriptor = descriptor
        self._memory = memory
        self._stage = tr("Describing by “{}”").format(descriptor.label)

    def examine_all(self, specimens: Sequence[Specimen]) -> Task[list[Computed]]:
        def examine(number: int) -> Computed:
            specimen = specimens[number]
            stored = self._stored(specimen) if number >= ALWAYS_TIMED else None
            return stored or self._recall("stock", specimen, lambda p: self._compact(*self._descriptor.examine(p)))

        return each_with_progress(self._stage, examine, range(len(specimens)))

    def from_viewpoints(
        self, viewpoints: Sequence[Viewpoint], stock: Sequence[Specimen], queries: Sequence[Specimen], alike: bool
    ) -> Task[Described]:
        """Describe the queries, and the stock from only those viewpoints that some query needs."""
        observed = yield from each_with_progress(self._stage, partial(self._observe, viewpoints), queries)
        stocks, stage = [], tr("Preparing “{}” to learn").format(self._descriptor.label)
        for viewpoint in viewpoints:
            if (serves := np.flatnonzero([chosen is viewpoint for chosen, _ in observed])).size:
                examined = yield from each_with_progress(stage, partial(self._examine_from, viewpoint), stock)
                training_features = [each.parts[-1] for each in examined]
                compared = features = _rows(examined)
                if alike:
                    compared = _rows((yield from each_with_progress(stage, partial(self._view_from, viewpoint), stock)))
                stocks.append(
                    Stock(viewpoint.learn, serves, features, training_features, compared, pools_faces=not alike)
                )
        asked = [computed for _, computed in observed]
        return Described(_rows(asked), stocks, _usual_time(asked))

    def _observe(self, viewpoints: Sequence[Viewpoint], specimen: Specimen) -> tuple[Viewpoint, Computed]:
        def key(viewpoint: Viewpoint) -> str:
            return self._key(f"{viewpoint.name}/query", specimen)

        if known := next((each for each in viewpoints if self._memory.has(key(each))), None):
            return known, self._memory.recall(key(known), lambda: [known.observe(specimen.load())])
        picture = specimen.load()
        suited = next(each for each in viewpoints if each.suits(picture))
        return suited, self._memory.recall(key(suited), lambda: [suited.observe(picture)])

    def _view_from(self, viewpoint: Viewpoint, specimen: Specimen) -> Computed:
        """Stock seen as a query. It is filed as one only where it suits, as `_observe` knows viewpoints by that."""
        role = f"{viewpoint.name}/query"
        role = role if self._memory.has(self._key(role, specimen)) else f"{viewpoint.name}/view"
        return self._recall(role, specimen, lambda picture: [viewpoint.observe(picture)])

    def _examine_from(self, viewpoint: Viewpoint, specimen: Specimen) -> Computed:
        role = f"{viewpoint.name}/stock"
        return self._stored(specimen) or self._recall(role, specimen, lambda p: self._compact(*viewpoint.examine(p)))

    def _stored(self, specimen: Specimen) -> Computed | None:
        stored = specimen.stored(self._descriptor)
        return Computed(self._compact(*stored), np.nan) if stored else None

    def _compact(self, features: Vector, training_features: Vector | None) -> Parts:
        """The parts to keep, in their stored precision. The last serves as the training features."""
        parts = (
            [features]
            if training_features is None or np.array_equal(features, training_features)
            else [features, training_features]
        )
        return [part.astype(self._descriptor.precision) for part in parts]

    def _recall(self, role: str, specimen: Specimen, compute: Callable[[Picture], Parts]) -> Computed:
        key = self._key(role, specimen)
        # Reading the picture is no part of a descriptor's time.
        picture = None if self._memory.has(key) else specimen.load()
        return self._memory.recall(key, lambda: compute(picture or specimen.load()))

    def _key(self, role: str, specimen: Specimen) -> str:
        return f"{self._descriptor.identity}/{role}/{specimen.content}"


def _only_space(learner: Learner, examples: Sequence[TrainingPhoto]) -> Task[Space]:
    [space] = learner.fit("study", (yield from learner.learn(examples))).spaces
    return space


def _rows(computed: Sequence[Computed]) -> Vectors:
    return np.array([each.parts[0] for each in computed], np.float32)


def _usual_time(computed: Sequence[Computed]) -> float:
    """The mean time, as some clocks tick more slowly than a descriptor runs, less any spent loading libraries."""
    times = np.array([each.seconds for each in computed if not np.isnan(each.seconds)])
    return float(times[times <= max(OUTLIER * np.quantile(times, 0.25, method="lower"), LONGEST_TICK)].mean())
