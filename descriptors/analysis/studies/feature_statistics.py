"""The statistics that Kříž and Haindl name. They define none, so these are our own: see docs/reference/lab.md."""

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.studies.findings import Statistics
from descriptors.analysis.studies.specimens import Numbers
from descriptors.distances import Vectors, unit

LEVELS = 16
MOST_CORRELATED = 1000


def statistics(vectors: Vectors, materials: Numbers) -> Statistics:
    """The statistics of (pictures, length) vectors, each a mean over the features that vary. Entropies are in bits."""
    size = vectors[0].nbytes
    varying = vectors[:, np.ptp(vectors, axis=0) > 0].astype(np.float64)
    if not varying.size:
        return {"entropy": 0, "mutual_information": 0, "correlation": 0, "size": size}
    levels = ((varying - varying.min(axis=0)) / np.ptp(varying, axis=0) * LEVELS).astype(np.intp).clip(max=LEVELS - 1)
    entropy = _entropy(levels)
    once_known = sum(np.mean(materials == each) * _entropy(levels[materials == each]) for each in np.unique(materials))
    return {
        "entropy": entropy,
        "mutual_information": float(entropy - once_known),
        "correlation": _redundancy(varying[:, :: 1 + (varying.shape[1] - 1) // MOST_CORRELATED]),
        "size": size,
    }


def _entropy(levels: Numbers) -> float:
    shares = np.array([(levels == level).mean(axis=0) for level in range(LEVELS)])
    return float((shares * np.log2(1 / shares.clip(1e-12))).sum(axis=0).mean())


def _redundancy(features: NDArray[np.float64]) -> float:
    """The mean size of Pearson's r between two different features."""
    standard = unit((features - features.mean(axis=0)).T)
    pairs = np.abs(standard @ standard.T)[np.triu_indices(len(standard), 1)]
    return float(pairs.mean()) if pairs.size else 0
