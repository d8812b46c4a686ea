"""The open FAISS indexes of a catalogue, kept complete, and exact search through them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from gettext import gettext as tr
from itertools import islice
from math import inf

from sqlite_utils import Database

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance, Vector, Vectors
from descriptors.matching import Candidate, Space
from descriptors.tasks import Progress, Task
from index.model.filters import EVERY_PRODUCT, Filter
from index.search.allowed_photos import AllowedPhotos, Flags
from index.search.describing import describe_missing
from index.search.index_files import IndexState
from index.search.vector_index import CHUNK, VectorIndex
from index.store import products
from index.store.catalogue import Catalogue

# Distances that differ only by the order of their sums are ties.
TIE_DECIMALS = 12
# These cover rounding in the index's float32 sums.
RELATIVE_SLACK, SLACK = 1e-3, 1e-8
INDEXES_KEPT_OPEN = 9

Filling = Callable[[Catalogue, Descriptor, Sequence[str]], Task[None]]
"""Computes the features that those hashes lack."""


class Indexes:
    """The indexes of one descriptor."""

    def __init__(
        self, catalogue: Catalogue, descriptor: Descriptor, allowed: AllowedPhotos, fill: Filling = describe_missing
    ) -> None:
        self._fill = partial(fill, catalogue, descriptor)
        self._catalogue = catalogue
        self._descriptor = descriptor
        self._open: dict[tuple[str, Distance], VectorIndex] = {}
        self._allowed = allowed

    def complete(self, db: Database, space: Space, distance: Distance) -> Task[VectorIndex]:
        """The index with every photo in it, their features computed first where they are missing."""
        index = self._opened(db, space, distance)
        absent = index.lacking(self._allowed.under(db, EVERY_PRODUCT).originals)
        if len(absent):
            yield from self._fill(hashes := _hashes(db, absent.tolist()))
            state = IndexState.latest(db)
            for start in range(0, len(absent), CHUNK):
                if start:
                    yield Progress(tr("Preparing the search"), start, len(absent))
                index.add(absent[start : start + CHUNK], self._vectors(space, hashes[start : start + CHUNK]), state)
            index.save_if_due()
        return index

    def nearest(
        self,
        db: Database,
        space: Space,
        vector: Vector,
        distance: Distance,
        count: int,
        product_filter: Filter,
        by_design: bool,
    ) -> Task[list[Candidate]]:
        """The index proposes photos, and exact arithmetic ranks all that could be among the nearest products'."""
        index = yield from self.complete(db, space, distance)
        if not (allowed := self._allowed.under(db, product_filter).originals).any():
            return []

        def leading(distances: dict[int, float]) -> list[Candidate]:
            ranked = _by_product(db, distances, self._allowed.under(db, product_filter).products)
            return list(islice(_one_of_each_design(db, ranked) if by_design else ranked, count))

        reach = 4 * count + 16
        while True:
            leaders = leading(rough := index.nearest(vector, reach, allowed))
            limit = leaders[-1].distance * (1 + RELATIVE_SLACK) + SLACK if len(leaders) == count else inf
            if len(rough) < reach or max(rough.values()) > limit:
                break
            reach *= 4
        finalists = [original for original, away in rough.items() if away <= limit]
        exact: list[float] = []
        for start in range(0, len(finalists), CHUNK):
            # An index may outlive the features that it was made from.
            yield from self._fill(hashes := _hashes(db, finalists[start : start + CHUNK]))
            exact += distance.between(vector, self._vectors(space, hashes)).round(TIE_DECIMALS).tolist()
        return leading(dict(zip(finalists, exact, strict=True)))

    def near_any(self, db: Database, space: Space, vectors: Vectors, distance: Distance, count: int) -> Task[list[str]]:
        """The hashes of the `count` faces nearest to each vector, oldest first, with their features present."""
        index = yield from self.complete(db, space, distance)
        if not (allowed := self._allowed.under(db, EVERY_PRODUCT).originals).any():
            return []
        ids = sorted({original for vector in vectors for original in index.nearest(vector, count, allowed)})
        yield from self._fill(hashes := _hashes(db, ids))
        return hashes

    def _vectors(self, space: Space, hashes: list[str]) -> Vectors:
        return space.vectors(self._catalogue.features.get(self._descriptor, hashes))

    def _opened(self, db: Database, space: Space, distance: Distance) -> VectorIndex:
        index = self._open.pop((space.identity, distance), None)
        if index is None or (index.state and not index.state.is_true_of(db)):
            folder = self._catalogue.cache / "indexes" / space.identity / distance
            index = VectorIndex(folder, distance, db)
        self._open[space.identity, distance] = index
        if len(self._open) > INDEXES_KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return index


def _hashes(db: Database, ids: list[int]) -> list[str]:
    sql = "SELECT hash FROM json_each(?) AS wanted JOIN originals ON originals.id = wanted.value ORDER BY wanted.key"
    return [row[0] for row in db.execute(sql, [json.dumps(ids)])]


def _by_product(db: Database, distances: dict[int, float], passing: Flags) -> list[Candidate]:
    """Each product once, by its nearest photo. Of equals, the one added first leads."""
    sql = "SELECT original_id, product_id, id FROM faces WHERE original_id IN (SELECT value FROM json_each(?))"
    rows = [row for row in db.execute(sql, [json.dumps(list(distances))]) if passing[row[1]]]
    best: dict[int, Candidate] = {}
    for original_id, product_id, photo_id in sorted(rows, key=lambda row: (distances[row[0]], *row[1:])):
        best.setdefault(product_id, Candidate(product_id, photo_id, distances[original_id]))
    return list(best.values())


def _one_of_each_design(db: Database, ranked: Iterable[Candidate]) -> Iterator[Candidate]:
    spoken_for: set[int] = set()
    for candidate in ranked:
        if candidate.product_id not in spoken_for:
            spoken_for.update(products.twins(db, candidate.product_id))
            yield candidate
