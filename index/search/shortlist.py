"""The products that one search considers, and the matches that a review makes of them."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from descriptors.matching import Candidate, Review
from index.model.answers import Match
from index.model.records import Photo, Product


@dataclass(frozen=True)
class Shortlist:
    leading: Sequence[Candidate]
    """The nearest designs of the whole catalogue, on which the verdict rests."""
    further: Sequence[Candidate]
    """Whatever else the filter and the count call for."""
    sizes: Mapping[int, Sequence[Product]]
    """For each candidate's product id, that product and then its twins."""
    passing: Container[int]
    """The ids of those that pass the filter."""

    @cached_property
    def faces(self) -> dict[int, list[Photo]]:
        """For each candidate, every face of its design once. One size may have photos that another lacks."""
        return {key: _distinct(face for size in sizes for face in size.faces) for key, sizes in self.sizes.items()}

    def matches(self, review: Review, *, by_design: bool) -> Iterator[Match]:
        """A design is shown in a size that passes the filter."""
        shown: set[int] = set()
        for candidate in review.candidates:
            sizes = [size for size in self._sizes_of(candidate) if size.id in self.passing and size.id not in shown]
            shown.update(size.id for size in sizes)
            for product in sizes[:1] if by_design else sizes:
                yield self._match(candidate, product, twins=sizes[1:] if by_design else [])

    def hidden(self, review: Review) -> Match | None:
        if not self.leading:
            return None
        sizes = self._sizes_of(best := review.candidates[0])
        return None if any(size.id in self.passing for size in sizes) else self._match(best, sizes[0], twins=[])

    def _sizes_of(self, candidate: Candidate) -> list[Product]:
        """Those that have the candidate's photo come first."""
        return sorted(self.sizes[candidate.product_id], key=lambda size: self._own_copy(candidate, size) is None)

    def _own_copy(self, candidate: Candidate, product: Product) -> Photo | None:
        [seen] = (face for face in self.faces[candidate.product_id] if face.id == candidate.photo_id)
        return next((face for face in product.faces if face.original == seen.original), None)

    def _match(self, candidate: Candidate, product: Product, twins: Sequence[Product]) -> Match:
        own = self._own_copy(candidate, product)
        photo, outline = (own, candidate.outline) if own else (product.faces[0], None)
        return Match(product, photo, candidate.distance, outline, twins, candidate.vectors, candidate.chance)


def _distinct(faces: Iterable[Photo]) -> list[Photo]:
    first: dict[str, Photo] = {}
    for face in faces:
        first.setdefault(face.original.hash, face)
    return list(first.values())
