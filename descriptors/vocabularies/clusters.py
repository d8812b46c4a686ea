"""Words as the middles of clusters of spots, where a spot is a few bytes that describe one place in a picture.

Words are rounded to whole numbers. Every sum is then exact, so the same spots give the same words, and a picture the
same counts, on any processor and in any company.
"""

from abc import abstractmethod
from dataclasses import dataclass
from gettext import gettext as tr
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from descriptors.distances import Vector, Vectors
from descriptors.pictures.picture import Picture, Pixels
from descriptors.settings import WholeSetting
from descriptors.vocabularies.vocabulary import Vocabulary

WORDS = WholeSetting(tr("Number of words"), 2, 512)

_SPOTS_A_WORD = 64
_ROUNDS = 10
_SEED = 0
_SPOTS_AT_ONCE = 4096


@dataclass(frozen=True, kw_only=True)
class Clusters(Vocabulary):
    """A vocabulary whose features are `spots` rows of `width` bytes. A row of zeros is no spot."""

    words: int
    spots: int
    width: ClassVar[int]

    @abstractmethod
    def spots_in(self, picture: Picture) -> Pixels:
        """The picture's spots, (up to `spots`, `width`) uint8."""

    def coordinates(self, spots: Pixels) -> Vectors:
        """Each spot as a row of whole numbers in float32, between which L2 measures how unlike two spots are."""
        return spots.astype(np.float32)

    def find(self, picture: Picture) -> Vector:
        found = self.spots_in(picture).ravel()
        return np.pad(found, (0, self.spots * self.width - len(found))).astype(np.float32)

    def choose(self, found: Vectors) -> Vectors:
        """k-means on a seeded sample of the spots."""
        spots = found.astype(np.uint8).reshape(-1, self.width)
        present = np.flatnonzero(spots.any(axis=1))
        chosen = np.random.default_rng(_SEED).permutation(present)[: _SPOTS_A_WORD * self.words]
        sample = self.coordinates(spots[chosen] if len(chosen) else spots[:1])
        words = sample[np.arange(self.words) % len(sample)]
        for _ in range(_ROUNDS):
            nearest = _nearest(sample, words)
            for word in np.unique(nearest):
                words[word] = sample[nearest == word].mean(axis=0).round()
        return words

    def count(self, found: Vectors, words: Vectors) -> Vectors:
        counts = np.zeros((len(found), len(words)), np.float32)
        step = max(1, _SPOTS_AT_ONCE // self.spots)
        for start in range(0, len(found), step):
            spots, rows = found[start : start + step].astype(np.uint8).reshape(-1, self.width), counts[start:][:step]
            present = np.flatnonzero(spots.any(axis=1))
            cells = present // self.spots * len(words) + _nearest(self.coordinates(spots[present]), words)
            rows += np.bincount(cells, minlength=rows.size).reshape(rows.shape)
        return np.asarray(counts / counts.sum(axis=1, keepdims=True).clip(1))


def _nearest(spots: Vectors, words: Vectors) -> NDArray[np.intp]:
    likeness = spots @ words.T
    likeness -= (words**2).sum(axis=1) / 2
    return np.asarray(likeness.argmax(axis=1))
