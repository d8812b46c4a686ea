"""All that a trained inspector is made from: painted photos, the names of the defects, and a method."""

from dataclasses import dataclass
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np

from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.inspection.attributes import Attributes
from descriptors.analysis.reduction import Reduction
from descriptors.pictures.picture import Pixels

UNPAINTED, BACKGROUND, SOUND, FIRST_KIND = range(4)
PAINTS = ("#000000", "#ffff00", "#00ff00", "#ff0000", "#0000ff", "#ff00ff", "#00ffff", "#ff8000", "#8000ff")
"""The colour of each label. Yellow, green and red are Amorim's."""
MOST_KINDS = len(PAINTS) - FIRST_KIND
MOST_EXAMPLES = 60
LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class PaintedPhoto:
    pixels: Pixels
    """The whole photo, reduced to the working area."""
    labels: Pixels
    """For each pixel: `UNPAINTED`, `BACKGROUND`, `SOUND`, or `FIRST_KIND` and up."""


class InspectionMethod(NamedTuple):
    attributes: Attributes = Attributes.LBP_CENTILES
    classifier: Classifier = Classifier.BAYES
    reduction: Reduction | None = None


@dataclass(frozen=True, eq=False)
class Teaching:
    """What an inspector is trained from. Making one that cannot serve raises `InspectionError`."""

    examples: tuple[PaintedPhoto, ...]
    kinds: tuple[str, ...]
    method: InspectionMethod

    def __post_init__(self) -> None:
        check_kinds(self.kinds)
        check_count(len(self.examples))
        painted = self.painted
        if SOUND not in painted or max(painted) < FIRST_KIND:
            raise InspectionError(tr("Paint some sound material, and at least one defect."))
        if max(painted) >= FIRST_KIND + len(self.kinds):
            raise InspectionError(tr("A kind of defect is painted that has no name."))
        if self.method.attributes is not Attributes.WINDOWS and self.method != InspectionMethod(self.method.attributes):
            raise InspectionError(tr("Pixels are classified by naive Bayes, with no reduction. Windows give a choice."))

    @property
    def painted(self) -> list[int]:
        counts = (np.bincount(example.labels.ravel()) for example in self.examples)
        return sorted({int(label) for each in counts for label in np.flatnonzero(each)} - {UNPAINTED})


def check_count(examples: int) -> None:
    if examples > MOST_EXAMPLES:
        raise InspectionError(tr("An inspector learns from {} photos at most.").format(MOST_EXAMPLES))


def check_kinds(kinds: tuple[str, ...]) -> None:
    if len(kinds) > MOST_KINDS:
        raise InspectionError(tr("An inspector knows {} kinds of defect at most.").format(MOST_KINDS))
    if not all(kind.strip() and kind.isprintable() and len(kind) <= LONGEST_NAME for kind in kinds):
        raise InspectionError(tr("A kind of defect needs a name of up to {} letters.").format(LONGEST_NAME))
    if len({kind.casefold() for kind in kinds}) < len(kinds):
        raise InspectionError(tr("Two kinds of defect have the same name."))
