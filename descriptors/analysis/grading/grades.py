"""Giving each piece the grade of the references that it is most like, unless it is too unlike even those."""

from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np

from descriptors.analysis.classifiers import Classifier, pipeline
from descriptors.analysis.grading.looks import MARGIN, Look, leeway, visible_gaps, whole_vectors
from descriptors.analysis.reduction import Reduction
from descriptors.analysis.studies.neighbours import gaps_between
from descriptors.distances import Vectors
from descriptors.methods import Method
from descriptors.tasks import Progress, Task

Grades = Sequence[Sequence[Look]]
"""The references of each grade, looked at closely."""

PIECES_AT_A_TIME = 64


class Assigned(NamedTuple):
    grade: int
    fits: bool


def assign(
    pieces: Sequence[Look],
    grades: Grades,
    method: Method,
    tolerance: float = 1,
    classifier: Classifier | None = None,
    reduction: Reduction | None = None,
) -> Task[list[Assigned]]:
    """Each piece's grade: that of its nearest reference, unless a classifier or a reduction is named."""
    stage = tr("Grading the pieces")
    references, reaches = [whole_vectors(grade) for grade in grades], []
    for grade in grades:
        yield Progress(stage, 0, len(pieces))
        reaches.append(tolerance * reach(method, grade))
    samples, labels = _samples(grades)
    model = None
    # A classifier needs two grades, and something to tell them apart by.
    if (classifier or reduction) and len(grades) > 1 and np.ptp(samples, axis=0).any():
        model = pipeline(classifier or Classifier.NEAREST, reduction).fit(samples, labels)
    assigned: list[Assigned] = []
    for start in range(0, len(pieces), PIECES_AT_A_TIME):
        yield Progress(stage, start, len(pieces))
        some = whole_vectors(pieces[start : start + PIECES_AT_A_TIME])
        if model:
            chosen = model.predict(some)
        else:
            chosen = np.argmin([gaps_between(method.distance, some, own).min(axis=1) for own in references], axis=0)
        for vector, number in zip(some, chosen.tolist(), strict=True):
            gap = visible_gaps(method, vector[None], references[number]).min()
            assigned.append(Assigned(number, bool(gap <= reaches[number])))
    return assigned


def reach(method: Method, references: Sequence[Look]) -> float:
    """How far a piece may lie from the grade's nearest reference: about as far as those lie from each other."""
    if len(references) == 1:
        return leeway(method, references)
    gaps = visible_gaps(method, vectors := whole_vectors(references), vectors)
    np.fill_diagonal(gaps, np.inf)
    # Not the largest, so that one misfiled reference does not open the grade to everything.
    usual = np.quantile(gaps.min(axis=1), 0.75, method="lower")
    return max(leeway(method, references), MARGIN * float(usual))


def _samples(grades: Grades) -> tuple[Vectors, list[int]]:
    """Vectors to train on, and their grades. Quarters count too, as in González et al., so one reference is enough."""
    labelled = [
        (vector, number)
        for number, grade in enumerate(grades)
        for look in grade
        for vector in (look.vectors[0], *look.quarters)
    ]
    return np.array([vector for vector, _ in labelled]), [number for _, number in labelled]
