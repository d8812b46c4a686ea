"""A learner whose stored features are what it found in a photo, and whose fit turns those into counts of words.

The features never depend on the words, so a new vocabulary needs no photo to be read again.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from gettext import gettext as tr
from typing import Any, Self

import numpy as np

from descriptors.distances import Vector, Vectors
from descriptors.learner import Learner, TrainingPhoto
from descriptors.matching import Arrays, Fit, Question, Space
from descriptors.pictures.channels import grey_pictures
from descriptors.pictures.picture import Picture, Query
from descriptors.tasks import Progress, Task
from descriptors.unfitted import PlainQuestion


@dataclass(frozen=True, kw_only=True)
class Vocabulary(Learner):
    """A learner of words. The fields of a subclass are its descriptor's parameters."""

    bands: int | None = None
    """How many bands it is run on, each with words of its own. None for the grey."""
    precision = "u1"
    is_grey = True
    needs_other_faces = False

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "bands"}

    @abstractmethod
    def find(self, picture: Picture) -> Vector:
        """The features of one grey working picture, (length,) float32."""

    @abstractmethod
    def choose(self, found: Vectors) -> Vectors:
        """The words for `found`, (pictures, length). The same rows always give the same words."""

    @abstractmethod
    def count(self, found: Vectors, words: Vectors) -> Vectors:
        """The share of each word in each row of `found`: (pictures, words) float32."""

    def split(self, features: Vectors) -> list[Vectors]:
        return np.split(features, self.bands or 1, axis=1)

    def varied(self, parameters: Mapping[str, Any], bands: int | None) -> Self:
        return replace(self, bands=bands, **parameters)

    def examine(self, picture: Picture) -> tuple[Vector, Vector]:
        greys = grey_pictures(picture.working) if self.bands else [picture.working]
        features = np.concatenate([self.find(grey) for grey in greys])
        return features, features

    def learn(self, examples: Sequence[TrainingPhoto]) -> Task[Arrays]:
        bands, learnt = self.split(np.array([example.training_features for example in examples])), {}
        for number, band in enumerate(bands):
            yield Progress(tr("Learning from your stock"), number, len(bands))
            learnt[str(number)] = self.choose(band)
        return learnt

    def fit(self, identity: str, learnt: Arrays) -> Fit:
        return _Words(identity, self, [learnt[str(number)] for number in range(len(learnt))])


@dataclass(frozen=True)
class _Words:
    """A fit, which is its own one space."""

    identity: str
    vocabulary: Vocabulary
    words: Sequence[Vectors]

    @property
    def spaces(self) -> Sequence[Space]:
        return [self]

    def vectors(self, features: Vectors) -> Vectors:
        counts = map(self.vocabulary.count, self.vocabulary.split(features), self.words)
        return np.hstack(list(counts), dtype=np.float32)

    def ask(self, query: Query) -> Question:
        found = [self.vocabulary.examine(picture)[0] for picture in query.pictures]
        features = np.array(found).astype(self.vocabulary.precision).astype(np.float32)  # As the stock's are stored.
        return PlainQuestion(self, self.vectors(features).mean(axis=0))
