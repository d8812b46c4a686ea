"""Which products pass a filter, and which originals a search may therefore offer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from index.model.filters import Filter
from index.store.catalogue import revision_of
from index.store.database import integers
from index.store.filters import condition

Flags = NDArray[np.bool_]
"""True at the place of each id that is among them."""
FILTERS_KEPT = 32


class Allowed(NamedTuple):
    products: Flags
    """Those that pass and have a face."""
    originals: Flags


class AllowedPhotos:
    """Remembers the latest filters' results until the catalogue changes."""

    def __init__(self) -> None:
        self._revision = ""
        self._known: dict[Filter, Allowed] = {}

    def under(self, db: Database, product_filter: Filter) -> Allowed:
        if (revision := revision_of(db)) != self._revision or len(self._known) > FILTERS_KEPT:
            self._revision, self._known = revision, {}
        if product_filter not in self._known:
            self._known[product_filter] = _read(db, product_filter)
        return self._known[product_filter]


def _read(db: Database, product_filter: Filter) -> Allowed:
    where = condition(product_filter)
    faces = f"faces WHERE product_id IN (SELECT id FROM products WHERE {where.sql})"
    owners, originals = integers(db, ["product_id", "original_id"], faces, where.values)
    ends = db.execute("SELECT (SELECT max(id) FROM products), (SELECT max(id) FROM originals)").fetchone()
    return Allowed(_flags(owners, ends[0] or 0), _flags(originals, ends[1] or 0))


def _flags(ids: NDArray[np.int64], last: int) -> Flags:
    flags = np.zeros(last + 1, dtype=bool)
    flags[ids] = True
    return flags
