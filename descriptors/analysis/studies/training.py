"""An accuracy study's vectors put through a reduction and a classifier, as Amorim et al. put theirs."""

import warnings
from collections.abc import Sequence
from gettext import gettext as tr
from time import thread_time
from typing import Any, NamedTuple

import numpy as np

from descriptors.analysis.classifiers import Classifier, pipeline
from descriptors.analysis.reduction import Reduction
from descriptors.analysis.studies.findings import Kept
from descriptors.analysis.studies.neighbours import Placed, Ranking, gaps_between
from descriptors.analysis.studies.specimens import Numbers
from descriptors.analysis.studies.splits import Split
from descriptors.distances import Distance
from descriptors.tasks import Progress, Task

MOST_PLOTTED = 256

# A material with two training pictures is usual here, and scikit-learn takes so many classes for a mistake.
warnings.filterwarnings("ignore", "The number of unique classes is greater than 50%", UserWarning)


class Training(NamedTuple):
    classifier: Classifier
    reduction: Reduction | None = None
    keep: int | None = None
    seed: int = 0

    def untrained(self) -> Any:
        return pipeline(self.classifier, self.reduction, self.keep, self.seed)


def classify(placed: Sequence[Placed], labels: Numbers, split: Split, training: Training) -> Ranking:
    classes, nearest = np.zeros((2, len(split.test)), np.intp)
    known = labels[split.train]
    for each in placed:
        model = training.untrained().fit(each.train, known)
        classes[each.rows] = model.predict(each.test)
        gaps = gaps_between(Distance.L2, model[:-1].transform(each.test), model[:-1].transform(each.train))
        nearest[each.rows] = split.train[np.where(known == classes[each.rows, None], gaps, np.inf).argmin(axis=1)]
    return Ranking(classes[:, None], nearest)


def by_attributes(placed: Sequence[Placed], labels: Numbers, split: Split, training: Training) -> Task[list[Kept]]:
    """Accuracy by the number of attributes kept. One reduction serves all, as it gives them in order of worth."""
    known, reduced = labels[split.train], []
    for each in placed:
        reducer = training._replace(keep=MOST_PLOTTED).untrained()[:-1]
        reduced.append((reducer.fit_transform(each.train, known), reducer.transform(each.test), split.test[each.rows]))
    most = min(train.shape[1] for train, _, _ in reduced)
    counts = {*(2**power for power in range(most.bit_length())), min(most, int(labels.max())), most}
    curve: list[Kept] = []
    for count in sorted(counts):
        yield Progress(tr("Keeping fewer attributes"))
        start, right = thread_time(), 0
        for train, test, tested in reduced:
            classifier = training.classifier.estimator(training.seed).fit(train[:, :count], known)
            right += int((classifier.predict(test[:, :count]) == labels[tested]).sum())
        spent = 1000 * (thread_time() - start)
        curve.append({"attributes": count, "accuracy": 100 * right / len(split.test), "milliseconds": spent})
    return curve
