"""Kříž and Haindl's benchmark: each picture is a class, learnt from one half and tested on the other, changed."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr

import numpy as np

from descriptors.analysis.studies import distortions as changes
from descriptors.analysis.studies.describing import describe
from descriptors.analysis.studies.distortions import Distortion
from descriptors.analysis.studies.entrants import entrant_of
from descriptors.analysis.studies.feature_statistics import statistics
from descriptors.analysis.studies.findings import Endurance, Robustness, Segmentation, Statistics, Thumbnail
from descriptors.analysis.studies.mosaic import MATERIALS, Mosaic, in_colours
from descriptors.analysis.studies.neighbours import Neighbours
from descriptors.analysis.studies.specimens import Memory, Numbers, Specimen, classes_of, content_of
from descriptors.analysis.studies.splits import Split
from descriptors.analysis.studies.thumbnails import LARGE, thumbnail
from descriptors.descriptor import Descriptor
from descriptors.maps import coloured
from descriptors.methods import Method
from descriptors.pictures.picture import Picture
from descriptors.tasks import Progress, Task, each_with_progress

MOSAICS = 3
MAPPED = 4
CONDITIONS = [(change, strength) for change in Distortion for strength in change.strengths]


def robustness(specimens: Sequence[Specimen], methods: Sequence[Method], seed: int, memory: Memory) -> Task[Robustness]:
    halves = yield from each_with_progress(tr("Halving the pictures"), lambda s: changes.halves(s.load()), specimens)
    random, mosaics = np.random.default_rng(seed), []
    for number in range(MOSAICS):
        yield Progress(tr("Laying mosaics"), number, MOSAICS)
        mosaics.append(Mosaic.of([halves[each] for each in random.permutation(len(halves))[:MATERIALS]], random))
    mapped = [halves[each][0] for each in np.sort(random.permutation(len(halves))[:MAPPED])]
    stock, plain = ([_specimen(pair[side]) for pair in halves] for side in (0, 1))
    queries = [*plain, *(_changed(half, *condition, seed) for condition in CONDITIONS for half in plain)]
    labels = np.arange(len(stock))
    truth, split = np.resize(labels, len(queries)), Split(labels, np.arange(len(queries)))

    endurances: list[Endurance] = []
    for method in methods:
        described = yield from describe(method.descriptor, stock, queries, memory)
        neighbours = Neighbours(described, labels, method.distance)
        ranking = yield from neighbours.rank(split)
        unchanged, *shares = (100 * (ranking.classes[:, 0] == truth).reshape(-1, len(stock)).mean(axis=1)).tolist()
        right = dict(zip(CONDITIONS, shares, strict=True))
        endurances.append(
            {
                **entrant_of(method, described),
                "length": neighbours.length,
                "unchanged": unchanged,
                "curves": {change: [right[change, strength] for strength in change.strengths] for change in Distortion},
                "statistics": (yield from _statistics(neighbours, split, truth)),
                "mosaic": (yield from _segment(mosaics, method, memory)),
                "maps": [map_of(method.descriptor, picture) for picture in mapped if method.descriptor.map],
            }
        )
    return {
        "kind": "robustness",
        "strengths": {change: list(change.strengths) for change in Distortion},
        "endurances": endurances,
        "mosaic": thumbnail(mosaics[0].picture, LARGE),
        "layout": thumbnail(in_colours(mosaics[0].layout), LARGE),
        "mapped": [thumbnail(picture, LARGE) for picture in mapped],
    }


def map_of(descriptor: Descriptor, picture: Picture, side: int = LARGE) -> Thumbnail:
    return thumbnail(Picture.whole(coloured(descriptor.mapped(picture), picture.working.mask)), side)


def _specimen(half: Picture) -> Specimen:
    return Specimen("", "", content_of(half), lambda: half)


def _changed(half: Specimen, change: Distortion, strength: float, seed: int) -> Specimen:
    seed = seed if change is Distortion.NOISE else 0
    content = f"{half.content}/{change}-v{changes.VERSION}-{strength}-{seed}"
    return Specimen("", "", content, partial(_apply, half, change, strength, seed))


def _apply(half: Specimen, change: Distortion, strength: float, seed: int) -> Picture:
    return change.applied(half.load(), strength, np.random.default_rng([seed, *half.content.encode()]))


def _statistics(neighbours: Neighbours, split: Split, truth: Numbers) -> Task[Statistics]:
    """The statistics of the vectors that are compared: for a learner, in the space that most queries were asked in."""
    placed = max((yield from neighbours.place(split)), key=lambda each: len(each.rows))
    return statistics(placed.test, truth[placed.rows])


def _segment(mosaics: Sequence[Mosaic], method: Method, memory: Memory) -> Task[Segmentation]:
    found = []
    for mosaic in mosaics:
        described = yield from describe(method.descriptor, mosaic.training, mosaic.windows, memory)
        split = Split(np.arange(len(mosaic.training)), np.arange(len(mosaic.windows)))
        ranking = yield from Neighbours(described, classes_of(mosaic.training)[1], method.distance).rank(split)
        found.append(mosaic.segmented(ranking.classes[:, 0]))
    accuracy, overlap = np.mean(list(map(Mosaic.marks, mosaics, found)), axis=0).tolist()
    return {"accuracy": accuracy, "overlap": overlap, "thumbnail": thumbnail(in_colours(found[0]), LARGE)}
