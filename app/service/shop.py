"""An open catalogue with its one search."""

from collections.abc import Iterable
from functools import lru_cache

from threadpoolctl import threadpool_limits

from descriptors.descriptor import Descriptor
from descriptors.pictures.selection import read_selected
from descriptors.surfaces.scene import Scene
from descriptors.tasks import Task
from index.search.search import Search
from index.store.catalogue import Catalogue

PHOTOS_IN_HAND = 6
"""So many customers' photos are remembered, in memory only, so that a new mark or filter need not read them again."""


class Shop:
    """Safe from any thread."""

    def __init__(self, catalogue: Catalogue) -> None:
        # A match spreads its own work over the cores. The BLAS's threads would spin beside it, and slow it by a fifth.
        threadpool_limits(1, user_api="blas")
        self.catalogue = catalogue
        self.search = Search(catalogue)
        self.scene_in = lru_cache(PHOTOS_IN_HAND)(Scene)
        self.read_selected = lru_cache(PHOTOS_IN_HAND)(read_selected)

    def keep_learning(self, descriptors: Iterable[Descriptor] | None = None) -> Task[None]:
        """Bring these descriptors, or else the usual ones, up to date with the stock. Matching goes on meanwhile."""
        yield from self.search.keep_learning(
            self.catalogue.import_descriptors() if descriptors is None else descriptors
        )
