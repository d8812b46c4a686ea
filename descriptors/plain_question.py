"""The question of a fit that has no last word: the nearest candidates stand as they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from descriptors.distances import Distance, Vector
from descriptors.matching import Candidate, Faces, Probe, Review, Space
from descriptors.tasks import Task


@dataclass(frozen=True)
class PlainQuestion:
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
