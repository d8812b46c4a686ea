"""The fit of a descriptor that learns nothing: features are searched as they are, and the order stands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from descriptors.descriptor import Descriptor
from descriptors.distances import Vectors
from descriptors.matching import Question, Space
from descriptors.pictures.picture import Query
from descriptors.plain_question import PlainQuestion


@dataclass(frozen=True)
class Unfitted:
    descriptor: Descriptor

    @property
    def identity(self) -> str:
        return self.descriptor.identity

    @property
    def spaces(self) -> Sequence[Space]:
        return [self]

    def vectors(self, features: Vectors) -> Vectors:
        return features

    def ask(self, query: Query) -> Question:
        return PlainQuestion(self, np.mean([self.descriptor.describe(picture) for picture in query.pictures], axis=0))
