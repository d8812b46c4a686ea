"""Each kind of discriminant analysis as a scikit-learn transformer. They differ in how they meet a singular scatter."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.kernel_approximation import Nystroem
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from descriptors.analysis.reduction.scatter import Matrix, Scatter


class Discriminant(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A transformer from (samples, attributes) to (samples, components) float64.

    Beyond its discriminants it gives principal components of the rest, and never more than the samples span.
    """

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def discriminants(self, scatter: Scatter) -> Matrix:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # noqa: N803 - scikit-learn's names
        samples, labels = validate_data(self, X, y, dtype=np.float64, ensure_min_samples=2)
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Discriminant analysis needs at least two classes.")
        if self.n_components is not None and self.n_components < 1:
            raise ValueError("n_components must be 1 or more.")
        self._learn_mapping(samples)
        mapped = self._mapped(samples)
        self.mean_ = mapped.mean(axis=0)
        self.components_ = self._components(Scatter.of(mapped - self.mean_, classes))
        return self

    def transform(self, X: ArrayLike) -> Matrix:  # noqa: N803
        check_is_fitted(self)
        samples = validate_data(self, X, dtype=np.float64, reset=False)
        return np.asarray((self._mapped(samples) - self.mean_) @ self.components_.T)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def _learn_mapping(self, samples: Matrix) -> None:
        pass

    def _mapped(self, samples: Matrix) -> Matrix:
        return samples

    def _components(self, scatter: Scatter) -> Matrix:
        if not len(scatter.variances):
            return np.zeros((1, len(scatter.span)))
        count = self.n_components or len(self.classes_) - 1
        directions = scatter.balanced(self.discriminants(scatter))
        if directions.shape[1] < count:
            directions = np.hstack([directions, scatter.remainder(directions)])
        return np.asarray((scatter.span @ directions[:, :count]).T)


class Fisherfaces(Discriminant):
    """Belhumeur et al.: keep only as many principal components as the scatter within classes can fill."""

    def discriminants(self, scatter: Scatter) -> Matrix:
        return scatter.fisher(scatter.whole[:, : scatter.sample_count - len(scatter.means) or None])


class ChenLda(Discriminant):
    """Chen et al.: look only where no class spreads at all. If there is no such direction, it is Fisher's."""

    def discriminants(self, scatter: Scatter) -> Matrix:
        null, others = scatter.split()
        return scatter.separating(null) if null.size else scatter.fisher(others)


class DirectLda(Discriminant):
    """Yu and Yang: look only where the classes' means differ, and there prefer the least spread within classes."""

    def discriminants(self, scatter: Scatter) -> Matrix:
        return scatter.fisher(scatter.separating(scatter.whole))


class YangLda(Discriminant):
    """Yang and Yang: Chen's directions, then Fisher's in the rest of the span."""

    def discriminants(self, scatter: Scatter) -> Matrix:
        null, others = scatter.split()
        return np.hstack([scatter.balanced(scatter.separating(null)), scatter.balanced(scatter.fisher(others))])


class KernelLda(Discriminant):
    """Fisher's analysis under a Gaussian kernel: exact up to `landmarks` samples, and linear in cost beyond."""

    def __init__(
        self, n_components: int | None = None, landmarks: int = 1000, ridge: float = 0.01, random_state: int = 0
    ) -> None:
        super().__init__(n_components)
        self.landmarks = landmarks
        self.ridge = ridge
        self.random_state = random_state

    def discriminants(self, scatter: Scatter) -> Matrix:
        return scatter.fisher(scatter.whole, self.ridge)

    def _learn_mapping(self, samples: Matrix) -> None:
        gamma = 1 / (samples.var(axis=0).sum() or 1)
        count = min(self.landmarks, len(samples))
        self.kernel_ = Nystroem(gamma=gamma, n_components=count, random_state=self.random_state).fit(samples)

    def _mapped(self, samples: Matrix) -> Matrix:
        return np.asarray(self.kernel_.transform(samples))
