"""The five distances between vectors."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Vectors = NDArray[np.float32]


class Distance(StrEnum):
    L1 = "l1"
    L2 = "l2"
    COSINE = "cosine"
    CANBERRA = "canberra"
    CHI_SQUARE = "chi-square"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    def between(self, query: Vector, vectors: Vectors) -> NDArray[np.float64]:
        """The distance from `query` (length,) to each row of `vectors` (count, length): (count,) float64.

        A term whose denominator is zero counts as zero. Under cosine, a zero vector is at 0 from itself and at 0.5 from
        any other.
        """
        a, b = query.astype(np.float64), vectors.astype(np.float64)
        match self:
            case Distance.L1:
                terms = np.abs(a - b)
            case Distance.L2:
                return np.asarray(np.linalg.norm(a - b, axis=-1))
            case Distance.COSINE:
                # Equal to 1 - cos, and exactly zero between equal vectors.
                terms = (unit(a) - unit(b)) ** 2 / 2
            case Distance.CANBERRA:
                terms = _ratio(np.abs(a - b), np.abs(a) + np.abs(b))
            case Distance.CHI_SQUARE:
                terms = _ratio((a - b) ** 2, a + b)
        return np.asarray(terms.sum(axis=-1))


FOR_NON_NEGATIVE = tuple(Distance)
FOR_COUNTS = (Distance.CHI_SQUARE, *(distance for distance in Distance if distance is not Distance.CHI_SQUARE))
FOR_SIGNED = tuple(distance for distance in Distance if distance is not Distance.CHI_SQUARE)


def unit(vectors: NDArray[np.floating]) -> NDArray[np.floating]:
    """Each row scaled to length one; a zero row stays zero."""
    return _ratio(vectors, np.linalg.norm(vectors, axis=-1, keepdims=True))


def _ratio(above: NDArray[np.floating], below: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(np.divide(above, below, out=np.zeros_like(above), where=below > 0))
