"""The products that one search considers, and the matches that a review makes of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from descriptors.matching import Candidate, Review
from index.answers import Match
from index.records import Product


@dataclass(frozen=True)
class Shortlist:
    leading: Sequence[Candidate]
    """The nearest designs of the whole catalogue, on which the verdict rests."""
    further: Sequence[Candidate]
    """Whatever else the filter and the count call for."""
    products: Mapping[int, Product]
    """The candidates, by id."""
    offered: Mapping[int, Sequence[Product]]
    """For each candidate, those of it and its twins that pass the filter."""

    def matches(self, review: Review, *, by_design: bool) -> Iterator[Match]:
        """A design whose candidate does not pass the filter is shown in a size that does."""
        shown: set[int] = set()
        for candidate in review.candidates:
            sizes = [product for product in self.offered[candidate.product_id] if product.id not in shown]
            shown.update(product.id for product in sizes)
            for product in sizes[:1] if by_design else sizes:
                yield self._match(candidate, product, twins=sizes[1:] if by_design else [])

    def hidden(self, review: Review) -> Match | None:
        if not self.leading or self.offered[(best := review.candidates[0]).product_id]:
            return None
        return self._match(best, self.products[best.product_id], twins=[])

    def _match(self, candidate: Candidate, product: Product, twins: Sequence[Product]) -> Match:
        [seen] = (face for face in self.products[candidate.product_id].faces if face.id == candidate.photo_id)
        same = next((face for face in product.faces if face.original == seen.original), None)
        photo, outline = (same, candidate.outline) if same else (product.faces[0], None)
        return Match(product, photo, candidate.distance, outline, twins, candidate.vectors, candidate.chance)
