"""Sorting pieces into lots with no references."""

from collections.abc import Callable, Sequence
from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.grading.colours import JUST_VISIBLE, Gaps
from descriptors.analysis.grading.looks import Look, leeway, visible_gaps, whole_vectors
from descriptors.analysis.studies.specimens import Numbers
from descriptors.colour.shade import SHADE
from descriptors.distances import Vectors
from descriptors.methods import Method
from descriptors.tasks import Progress, Task

PLAIN_TO_SEE = 2
"""The gap between means, in just visible steps, that keeps lots apart even with pieces of every shade between."""
LEAST_SEPARATION = 4
"""The least gap between lots, in deviations. A bell-shaped spread's halves are 2.7 apart, and an even one's 3.5."""
STRAY_SHARE, STRAY_SEPARATION = 0.05, 5
"""So small a share must lie further out, since among hundreds of pieces one reaches four deviations by chance."""
FEWEST_FOR_A_SPREAD = 10
DIMENSIONS = 8
ROWS_AT_A_TIME = 64

Steps = Callable[[Vectors, Vectors], Gaps]
"""The gaps between two lists of vectors, where 1 can just be seen."""


def sort_into_lots(
    looks: Sequence[Look], method: Method, count: int | None = None, tolerance: float = 1
) -> Task[Numbers]:
    """Each piece's lot. With no `count`, as many as can be told apart, which may be one.

    Unless the method is `shade` or the count is given, some of the looks must be close ones.
    """
    if len(looks) == 1 or count == 1:
        return np.zeros(len(looks), np.intp)
    is_known = count or method.descriptor == SHADE
    step = tolerance * (JUST_VISIBLE if is_known else leeway(method, [look for look in looks if look.is_close]))

    def steps(some: Vectors, others: Vectors) -> Gaps:
        return visible_gaps(method, some, others) / step

    vectors = whole_vectors(looks)
    gaps = yield from _all_gaps(steps, vectors)
    if count:
        return _k_means(gaps, count)
    lots = yield from _blend(steps, vectors, _alike(gaps))
    return lots if len(set(lots)) in (1, len(lots)) else _settled(gaps, lots)


def _all_gaps(steps: Steps, vectors: Vectors) -> Task[Gaps]:
    gaps = np.empty((len(vectors), len(vectors)))
    for start in range(0, len(vectors), ROWS_AT_A_TIME):
        yield Progress(tr("Comparing the pieces"), start, len(vectors))
        gaps[start : start + ROWS_AT_A_TIME] = steps(vectors[start : start + ROWS_AT_A_TIME], vectors)
    return gaps


def _alike(gaps: Gaps) -> Numbers:
    """Each piece's group. Groups are joined while their pieces, on average, cannot be told apart."""
    from sklearn.cluster import AgglomerativeClustering

    joining = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=1)
    return np.asarray(joining.fit_predict(gaps), np.intp)


def _blend(steps: Steps, vectors: Vectors, lots: Numbers) -> Task[Numbers]:
    """Join the lots that are only slices of one spread, the nearest first. Many pieces always have a few far out."""
    lots = lots.copy()
    means = np.array([vectors[lots == lot].mean(axis=0) for lot in range(lots.max() + 1)])
    between = yield from _all_gaps(steps, means)
    between[between >= PLAIN_TO_SEE] = np.inf
    untried = {(one, other): between[one, other] for one, other in np.argwhere(np.isfinite(between)) if one < other}
    while untried:
        yield Progress(tr("Sorting into lots"))
        one, other = pair = min(untried, key=untried.__getitem__)
        gap, both = untried.pop(pair), np.isin(lots, pair)
        if gap < 1 or _run_together(steps(vectors[both], means[[one, other]]), lots[both] == one, gap):
            lots[both], means[one] = one, vectors[both].mean(axis=0)
            untried = {each: apart for each, apart in untried.items() if one not in each and other not in each}
            rest = np.setdiff1d(lots, [one])
            for lot, apart in zip(rest, steps(means[[one]], means[rest])[0], strict=True):
                if apart < PLAIN_TO_SEE:
                    untried[one, lot] = apart
    return np.unique(lots, return_inverse=True)[1]


def _run_together(to_means: Gaps, is_first: NDArray[np.bool_], gap: float) -> bool:
    """Whether the gap between two lots' means is small beside their own scatter along the line between them."""
    if len(to_means) < FEWEST_FOR_A_SPREAD:
        return False
    along = (to_means[:, 0] ** 2 - to_means[:, 1] ** 2) / (2 * gap)
    scatter = along - np.where(is_first, along[is_first].mean(), along[~is_first].mean())
    are_strays = min(is_first.mean(), 1 - is_first.mean()) < STRAY_SHARE
    return bool(gap < (STRAY_SEPARATION if are_strays else LEAST_SEPARATION) * scatter.std())


def _settled(gaps: Gaps, lots: Numbers) -> Numbers:
    """The lots after k-means. Joining never looks back, so a piece on a border may end up nearer to another lot."""
    from sklearn.cluster import KMeans

    points = _as_points(gaps)
    means = np.array([points[lots == lot].mean(axis=0) for lot in range(lots.max() + 1)])
    return np.asarray(KMeans(len(means), init=means).fit_predict(points), np.intp)


def _k_means(gaps: Gaps, count: int) -> Numbers:
    """Each piece's lot, of `count`. Copies of one picture stay together, even if that leaves fewer lots."""
    from sklearn.cluster import KMeans

    first_copies = np.unique((gaps < 1e-9).argmax(axis=1), return_inverse=True)[1]
    if first_copies.max() < count:
        return first_copies
    return np.asarray(KMeans(count, n_init=10, random_state=0).fit_predict(_as_points(gaps)), np.intp)


def _as_points(gaps: Gaps) -> Gaps:
    """Points that are about those gaps apart, since k-means knows only straight lines."""
    from sklearn.manifold import ClassicalMDS

    # Where the gaps fill fewer dimensions than are asked for, the rest come out as roots of negative numbers.
    with np.errstate(invalid="ignore"):
        points = ClassicalMDS(min(DIMENSIONS, len(gaps) - 1), metric="precomputed").fit_transform((gaps + gaps.T) / 2)
    return np.asarray(np.nan_to_num(points))
