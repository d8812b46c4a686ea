"""How samples spread within and between their classes, in the space that they span."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
"""Where a matrix holds directions, they are its columns."""

NEGLIGIBLE = 1e-10
"""The share of the largest variance below which lies only rounding."""


def axes(symmetric: Matrix) -> tuple[Matrix, Matrix]:
    """Eigenvalues, the largest first, and their directions."""
    values, directions = np.linalg.eigh(symmetric)
    return values[::-1], directions[:, ::-1]


@dataclass(frozen=True)
class Scatter:
    """The scatter of samples in the coordinates of `span`, so cost follows the lesser of samples and attributes."""

    span: Matrix
    """The principal components that have any variance, the largest first."""
    variances: Matrix
    means: Matrix
    """One row a class, weighted so that `means.T @ means` is the scatter between classes."""
    sample_count: int

    @classmethod
    def of(cls, centred: Matrix, classes: NDArray[np.intp]) -> "Scatter":
        count, length = centred.shape
        variances, span = axes((centred @ centred.T if count < length else centred.T @ centred) / count)
        kept = variances > NEGLIGIBLE * variances[0]
        variances, span = variances[kept], span[:, kept]
        if count < length:
            span = centred.T @ span / np.sqrt(count * variances)
        sizes = np.bincount(classes)
        sums = np.array([centred[classes == each].sum(axis=0) for each in range(len(sizes))])
        return cls(span, variances, sums @ span / np.sqrt(sizes * count)[:, None], count)

    @property
    def within(self) -> Matrix:
        return np.diag(self.variances) - self.means.T @ self.means

    @property
    def whole(self) -> Matrix:
        return np.eye(len(self.variances))

    def split(self) -> tuple[Matrix, Matrix]:
        """The directions along which no class spreads at all, and the others."""
        spreads, directions = axes(self.within)
        # Each is judged by its own total, so that a faint attribute is not taken for a perfect one.
        is_null = spreads <= 1e-6 * (self.variances @ directions**2)
        return directions[:, is_null], directions[:, ~is_null]

    def separating(self, basis: Matrix) -> Matrix:
        """The combinations of the basis along which the classes' means lie apart, the widest first."""
        if not basis.size:
            return basis
        _, spreads, directions = np.linalg.svd(self.means @ basis, full_matrices=False)
        kept = np.flatnonzero(spreads**2 > NEGLIGIBLE * spreads[0] ** 2)[: len(self.means) - 1]
        return np.asarray(basis @ directions[kept].T)

    def whitened(self, basis: Matrix, ridge: float = 1e-6) -> Matrix:
        """Combinations of the basis along which classes spread by one. `ridge` is a share of the mean variance."""
        if not basis.size:
            return basis
        spreads, directions = axes(basis.T @ self.within @ basis)
        return np.asarray(basis @ directions / np.sqrt(spreads.clip(0) + ridge * np.mean(self.variances @ basis**2)))

    def fisher(self, basis: Matrix, ridge: float = 1e-6) -> Matrix:
        """Fisher's discriminants within the basis."""
        return self.separating(self.whitened(basis, ridge))

    def balanced(self, directions: Matrix) -> Matrix:
        """The directions all scaled alike, to a mean variance of one."""
        return directions / np.sqrt(np.mean(self.variances @ directions**2)) if directions.size else directions

    def remainder(self, taken: Matrix) -> Matrix:
        """The principal components of what those directions leave unsaid, with a variance of one in all."""
        total = np.diag(self.variances)
        unsaid = self.whole - taken @ np.linalg.pinv(taken.T @ total @ taken, hermitian=True) @ taken.T @ total
        variances, directions = axes(unsaid.T @ total @ unsaid)
        kept = variances > NEGLIGIBLE * self.variances[0]
        return np.asarray(unsaid @ directions[:, kept] / np.sqrt(variances[kept].sum()))
