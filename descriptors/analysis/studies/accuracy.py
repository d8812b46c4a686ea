"""How often a test picture is given its own class, over many splits (González et al., equation 1)."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.studies.findings import Entrant, Kept, Score
from descriptors.analysis.studies.neighbours import Neighbours, Ranking
from descriptors.analysis.studies.specimens import Numbers
from descriptors.analysis.studies.splits import Split
from descriptors.analysis.studies.training import Training, by_attributes, classify
from descriptors.tasks import Progress, Result, Task, relayed

SPLITS_PLOTTED = 5


class Trial(NamedTuple):
    score: Score
    by_class: NDArray[np.float64]
    """The share right of each class that was tested: of its snapshots, if there are any."""


def try_out(
    entrant: Entrant, neighbours: Neighbours, labels: Numbers, splits: Sequence[Split], training: Training | None = None
) -> Task[Trial]:
    """Score an entrant by the nearest neighbour under its distance, unless there is a `training`.

    If there are more queries than `labels`, the rest are a snapshot of each picture, tested whenever that is.
    """
    stage, has_snapshots = tr("Testing “{}”").format(entrant["label"]), neighbours.query_count > len(labels)
    rankings: list[Ranking] = []
    curves: list[list[Kept]] = []
    for number, split in enumerate(splits):
        yield (step := Progress(stage, number, len(splits)))
        if training is None:
            asked = np.concatenate([split.test, split.test + len(labels)]) if has_snapshots else split.test
            rankings.append((yield from _within(step, neighbours.rank(Split(split.train, asked)))))
            continue
        placed = yield from _within(step, neighbours.place(split))
        rankings.append(classify(placed, labels, split, training))
        if training.reduction and number < SPLITS_PLOTTED:
            curves.append((yield from _within(step, by_attributes(placed, labels, split, training))))

    # Every split tests as many pictures, so these are (splits, plain or snapshot, tested, rank).
    truth = labels[np.array([split.test for split in splits])]
    told = np.array([ranking.classes for ranking in rankings]).reshape(
        len(splits), 1 + has_snapshots, truth.shape[1], -1
    )
    hits = told == truth[:, None, :, None]
    first, among_four = 100 * hits[..., 0].mean(axis=2), (100 * hits.any(axis=3).mean(axis=(0, 2))).tolist()
    score: Score = {
        **entrant,
        "length": neighbours.length,
        "reduction": training.reduction if training else None,
        "classifier": training.classifier if training else None,
        "accuracy": float(first[:, 0].mean()),
        "std": float(first[:, 0].std()),
        "among_four": None if training else among_four[0],
        "by_phone": float(first[:, 1].mean()) if has_snapshots else None,
        "by_phone_among_four": among_four[1] if has_snapshots else None,
        "by_attributes": _mean_curve(curves),
        "answers": _answers(splits, rankings),
    }
    right, times = np.bincount(truth.ravel(), hits[:, -1, :, 0].ravel()), np.bincount(truth.ravel())
    return Trial(score, right[times > 0] / times[times > 0])


def _answers(splits: Sequence[Split], rankings: Sequence[Ranking]) -> list[tuple[int, int, int, int]]:
    told = Counter[tuple[int, int, int]]()
    for split, ranking in zip(splits, rankings, strict=True):
        told.update(zip(split.test.tolist(), ranking.classes[:, 0].tolist(), ranking.nearest.tolist(), strict=False))
    times, usual = Counter[tuple[int, int]](), dict[tuple[int, int], int]()
    for (picture, taken_for, nearest), count in told.most_common():
        times[picture, taken_for] += count
        usual.setdefault((picture, taken_for), nearest)
    return [(*answer, count, usual[answer]) for answer, count in sorted(times.items())]


def _mean_curve(curves: Sequence[Sequence[Kept]]) -> list[Kept]:
    """The mean of the splits' curves, at the counts that every split reached."""
    return [
        {
            "attributes": points[0]["attributes"],
            "accuracy": float(np.mean([point["accuracy"] for point in points])),
            "milliseconds": float(np.mean([point["milliseconds"] for point in points])),
        }
        for points in zip(*curves, strict=False)
        if len({point["attributes"] for point in points}) == 1
    ]


def _within(step: Progress, task: Task[Result]) -> Task[Result]:
    """The task, which can be cancelled as often as before, while the count on show stays the step's."""
    return relayed(task, lambda _: step)
