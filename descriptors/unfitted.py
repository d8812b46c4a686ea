"""The fit of a descriptor that learns nothing: features are searched as they are, and the order stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance, Vector, Vectors
from descriptors.matching import Candidate, Faces, Probe, Question, Review, Space
from descriptors.pictures.picture import Query
from descriptors.tasks import Task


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


@dataclass(frozen=True)
class PlainQuestion:
    """The question of a fit that has no last word: the nearest candidates stand as they are."""

    space: Space
    vector: Vector
    shortlist_length: int = 0

    @property
    def probes(self) -> Sequence[Probe]:
        return [Probe(self.space, self.vector)]

    def review(
        self, leading: Sequence[Candidate], further: Sequence[Candidate], distance: Distance, faces: Faces
    ) -> Task[Review]:
        yield from ()
        return Review([replace(each, vectors=(self.vector, self._own_vector(each, faces))) for each in further])

    def _own_vector(self, candidate: Candidate, faces: Faces) -> Vector:
        vector: Vector = self.space.vectors(faces.features(candidate.product_id)[candidate.photo_id][None])[0]
        return vector
