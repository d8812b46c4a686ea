"""Which originals a search may offer. It follows the catalogue product by product, and is never read whole again."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from index.store.catalogue import setting
from index.store.database import integers
from index.store.filters import Filter

Flags = NDArray[np.bool_]
"""True at the place of each id that is among them."""

FILTERS_KEPT = 32
CHANGED = "IN (SELECT product_id FROM listings WHERE id > ?)"


def flags(ids: NDArray[np.int64], length: int) -> Flags:
    among = np.zeros(length, dtype=bool)
    among[ids[ids < length]] = True
    return among


class _Passing:
    """The products that pass one filter, as of a listing."""

    def __init__(self, among: Filter) -> None:
        self.where = among.condition()
        self.seen = 0
        self.products: Flags = np.zeros(0, dtype=bool)
        self.originals: Flags = np.zeros(0, dtype=bool)


class Roster:
    def __init__(self) -> None:
        self._start(epoch=None)

    def _start(self, epoch: object) -> None:
        self._epoch = epoch
        self._seen = 0
        self._owners = self._originals = np.empty(0, np.int64)
        """The product and the original of each face."""
        self._passing = lru_cache(FILTERS_KEPT)(_Passing)

    def originals(self, db: Database, among: Filter) -> Flags:
        """The same array as last time, if nothing has changed."""
        [latest] = db.execute("SELECT coalesce(max(id), 0) FROM listings").fetchone()
        if (epoch := setting(db, "epoch")) != self._epoch or latest < self._seen:
            self._start(epoch)
        if latest != self._seen:
            self._follow_faces(db)
            self._seen = latest
        passing = self._passing(among)
        if latest != passing.seen:
            self._follow_filter(db, passing)
            passing.seen = latest
        return passing.originals

    def products(self, among: Filter) -> Flags:
        """Those with a face that pass, as of the last call of `originals`."""
        return self._passing(among).products

    def _follow_faces(self, db: Database) -> None:
        kept = ~np.isin(self._owners, _changed(db, self._seen))
        since, values = (f"WHERE product_id {CHANGED}", [self._seen]) if self._seen else ("", [])
        owners, originals = integers(db, ["product_id", "original_id"], f"faces {since}", values)
        self._owners = np.concatenate([self._owners[kept], owners])
        self._originals = np.concatenate([self._originals[kept], originals])

    def _follow_filter(self, db: Database, passing: _Passing) -> None:
        since, values = (f"id {CHANGED} AND", [passing.seen]) if passing.seen else ("", [])
        [found] = integers(db, ["id"], f"products WHERE {since} {passing.where.sql}", [*values, *passing.where.values])
        passing.products[_changed(db, passing.seen, below=len(passing.products))] = False
        length = self._owners.max(initial=0) + 1
        passing.products = flags(np.concatenate([np.flatnonzero(passing.products), found]), length)
        passing.originals = flags(self._originals[passing.products[self._owners]], self._originals.max(initial=0) + 1)


def _changed(db: Database, since: int, below: float = float("inf")) -> NDArray[np.int64]:
    """At the start there is nothing to take back, so none is asked for."""
    if not since:
        return np.empty(0, np.int64)
    return integers(db, ["product_id"], "listings WHERE id > ? AND +product_id < ?", [since, below])[0]
