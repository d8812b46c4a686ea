"""Finding the products nearest to a query."""

import json
from collections.abc import Sequence
from functools import partial
from math import inf

import numpy as np
from sqlite_utils import Database

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance
from descriptors.matching import Candidate, Query, Question, Space, Unfitted
from descriptors.tasks import Progress, Task
from index import products
from index.answers import SHOWN, Answer, Match
from index.catalogue import Catalogue, revision_of
from index.describing import describe_missing
from index.errors import CatalogueError
from index.filters import EVERY_PRODUCT, Filter
from index.vector_index import CHUNK, Ids, State, VectorIndex

# Distances that differ only by the order of their sums are ties.
TIE_DECIMALS = 12


class Search:
    """Keeps indexes open between queries. For one thread at a time."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._indexes: dict[tuple[str, Distance], VectorIndex] = {}
        self._revision = ""
        self._originals: dict[Filter, Ids] = {}

    def ask(
        self,
        query: Query,
        descriptor: Descriptor,
        distance: Distance | None = None,
        count: int = SHOWN,
        among: Filter = EVERY_PRODUCT,
    ) -> Task[Answer]:
        """Whatever the catalogue lacks for this descriptor is computed first, so the answer covers all of it."""
        distance = distance or descriptor.distances[0]
        if distance not in descriptor.distances:
            raise CatalogueError(f"{descriptor.name} cannot use {distance}: choose {', '.join(descriptor.distances)}.")
        with self._catalogue.reading() as db:
            question = Unfitted(descriptor).ask(query)
            index = yield from self._complete_index(db, descriptor, question.space, distance)
            wanted = max(count, question.shortlist)
            nearest = yield from self._nearest(db, index, descriptor, question, distance, wanted, among)
            review = question.review(nearest, distance)
            return Answer(descriptor, distance, review.verdict, _matches(db, review.candidates[:count]))

    def _originals_of(self, db: Database, among: Filter) -> Ids:
        if (revision := revision_of(db)) != self._revision:
            self._revision, self._originals = revision, {}
        if among not in self._originals:
            where = among.condition()
            sql = f"SELECT original_id FROM photos JOIN products ON products.id = product_id WHERE {where.sql}"
            ids = np.fromiter((row[0] for row in db.execute(sql, where.values)), np.int64)
            self._originals[among] = np.unique(ids)
        return self._originals[among]

    def _complete_index(
        self, db: Database, descriptor: Descriptor, space: Space, distance: Distance
    ) -> Task[VectorIndex]:
        index = self._indexes.get((space.identity, distance))
        if index is None or (index.state and not _is_true(db, index.state)):
            folder = self._catalogue.cache / "indexes" / space.identity / distance
            index = self._indexes[space.identity, distance] = VectorIndex(folder, distance, partial(_is_true, db))
        absent = np.setdiff1d(self._originals_of(db, EVERY_PRODUCT), index.ids, assume_unique=True)
        if len(absent):
            hashes = _hashes(db, absent)
            yield from describe_missing(self._catalogue, descriptor, hashes)
            state = State(*db.execute("SELECT id, stamp FROM originals ORDER BY id DESC LIMIT 1").fetchone())
            for start in range(0, len(absent), CHUNK):
                if start:
                    yield Progress("Preparing the search", start, len(absent))
                features = self._catalogue.features.get(descriptor, hashes[start : start + CHUNK])
                index.add(absent[start : start + CHUNK], space.vectors(features), state)
            index.save_if_due()
        return index

    def _nearest(
        self,
        db: Database,
        index: VectorIndex,
        descriptor: Descriptor,
        question: Question,
        distance: Distance,
        count: int,
        among: Filter,
    ) -> Task[list[Candidate]]:
        """FAISS proposes photos and exact arithmetic ranks them. The list widens until no other photo could join."""
        allowed = self._originals_of(db, among)
        distances: dict[int, float] = {}
        reach = 4 * count + 16
        while len(allowed):
            ids, beyond = index.nearest(question.vector, min(reach, len(allowed)), allowed)
            new = np.setdiff1d(ids, list(distances))
            for start in range(0, len(new), CHUNK):
                chunk = new[start : start + CHUNK]
                hashes = _hashes(db, chunk)
                yield from describe_missing(self._catalogue, descriptor, hashes)  # An index may outlive its features.
                vectors = question.space.vectors(self._catalogue.features.get(descriptor, hashes))
                exact = distance.between(question.vector, vectors).round(TIE_DECIMALS)
                distances.update(zip(chunk.tolist(), exact.tolist(), strict=True))
            nearest = _by_product(db, distances, among)[:count]
            if beyond == inf or (len(nearest) == count and nearest[-1].distance < beyond):
                return nearest
            reach *= 4
        return []


def _is_true(db: Database, state: State) -> bool:
    return bool(db.execute("SELECT 1 FROM originals WHERE id = ? AND stamp = ?", state).fetchone())


def _hashes(db: Database, ids: Ids) -> list[str]:
    sql = "SELECT hash FROM json_each(?) AS wanted JOIN originals ON originals.id = wanted.value ORDER BY wanted.key"
    return [row[0] for row in db.execute(sql, [json.dumps(ids.tolist())])]


def _by_product(db: Database, distances: dict[int, float], among: Filter) -> list[Candidate]:
    """Each product once, by its nearest photo. Of equals, the one added first leads."""
    where = among.condition()
    rows = db.execute(
        f"""SELECT original_id, product_id, photos.id FROM photos JOIN products ON products.id = product_id
            WHERE original_id IN (SELECT value FROM json_each(?)) AND {where.sql}""",
        [json.dumps(list(distances)), *where.values],
    )
    best: dict[int, Candidate] = {}
    for original_id, product_id, photo_id in sorted(rows, key=lambda row: (distances[row[0]], *row[1:])):
        best.setdefault(product_id, Candidate(product_id, photo_id, distances[original_id]))
    return list(best.values())


def _matches(db: Database, candidates: Sequence[Candidate]) -> list[Match]:
    found = products.with_ids(db, [candidate.product_id for candidate in candidates])
    photos = {photo.id: photo for product in found.values() for photo in product.photos}
    return [Match(found[c.product_id], photos[c.photo_id], c.distance) for c in candidates]
