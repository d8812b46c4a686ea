"""The five kinds of discriminant analysis that Amorim et al. compare. See docs/reference/reduction.md."""

from enum import StrEnum
from gettext import gettext as tr
from typing import Any


class Reduction(StrEnum):
    FISHERFACES = "fisherfaces"
    CLDA = "clda"
    DLDA = "dlda"
    YLDA = "ylda"
    KLDA = "klda"

    @property
    def label(self) -> str:
        return {Reduction.FISHERFACES: "Fisherfaces", Reduction.KLDA: tr("Kernel LDA")}.get(self, self.upper())

    def estimator(self, count: int | None = None, seed: int = 0) -> Any:
        """A scikit-learn transformer that keeps `count` attributes: by default, one fewer than there are classes.

        The first attributes of a larger count are those of a smaller one, so one fit serves every count.
        """
        from descriptors.analysis.reduction import transformers

        if self is Reduction.KLDA:
            return transformers.KernelLda(count, random_state=seed)
        return {
            Reduction.FISHERFACES: transformers.Fisherfaces,
            Reduction.CLDA: transformers.ChenLda,
            Reduction.DLDA: transformers.DirectLda,
            Reduction.YLDA: transformers.YangLda,
        }[self](count)
