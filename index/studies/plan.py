"""What a study is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from gettext import gettext as tr
from pathlib import Path

from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.reduction import Reduction
from descriptors.distances import Distance
from descriptors.methods import Method
from descriptors.registry import RECOMMENDED

REPEATS, REPEATS_ON_A_CATALOGUE, MOST_REPEATS = 100, 6, 1000
PICTURES, MOST_PICTURES = 40, 200
"""Of the robustness study, which describes each of them 25 times."""
USUAL_METHODS = tuple(Method(descriptor, descriptor.distances[0]) for descriptor in RECOMMENDED)


class StudyKind(StrEnum):
    ACCURACY = "accuracy"
    ROBUSTNESS = "robustness"
    SEPARABILITY = "separability"

    @property
    def label(self) -> str:
        return dict(zip(StudyKind, (tr("Accuracy"), tr("Robustness"), tr("Separability")), strict=True))[self]


@dataclass(frozen=True, kw_only=True)
class StudyPlan:
    kind: StudyKind
    folder: Path | None = None
    """With none, the catalogue is studied."""
    methods: Sequence[Method] | None = None
    """With none, the usual ones."""
    seed: int = 0

    quarters: bool = False
    train: int | None = None
    repeats: int | None = None
    reductions: Sequence[Reduction] = ()
    classifiers: Sequence[Classifier] = ()
    keep: int | None = None
    vector_files: Sequence[Path] = ()
    vector_distance: Distance = Distance.L1

    pictures: int = PICTURES
    each_picture: bool = False
    """Whether the separability study takes each picture for a class, whatever folder it is in."""

    @property
    def holds_out_faces(self) -> bool:
        """Whether it asks what a shop would: does another face of a product find it?"""
        return self.kind is StudyKind.ACCURACY and not (self.folder or self.quarters or self.train)

    @property
    def recommends(self) -> bool:
        """Whether it tries descriptors just as a search would use them."""
        return self.holds_out_faces and self.methods != [] and not (self.reductions or self.classifiers)

    @property
    def repeat_count(self) -> int:
        return self.repeats or (REPEATS_ON_A_CATALOGUE if self.holds_out_faces else REPEATS)
