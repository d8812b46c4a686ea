"""A catalogue that has only the features of a descriptor's core: it answers by those while it gains the rest."""

from descriptors.descriptor import Descriptor
from descriptors.tasks import Task
from index.search.describing import describe_readable
from index.search.learning import clear_cache, live_hashes
from index.store.catalogue import Catalogue

FEW_PHOTOS = 12
"""A search may stop to describe so many."""


def serving(catalogue: Catalogue, descriptor: Descriptor) -> Task[Descriptor]:
    """The descriptor, or its core while many photos await the upgrade, or one that cannot be read does."""
    core, store = descriptor.core, catalogue.features
    if 0 < len(awaiting := _awaiting(catalogue, descriptor)) <= FEW_PHOTOS:
        yield from describe_readable(catalogue, descriptor, awaiting)
        awaiting = store.missing(descriptor, awaiting)
    if descriptor.learner is None or core is None or not awaiting:
        return descriptor
    with catalogue.reading() as db:
        newcomers = store.missing(core, live_hashes(db))
    for photo_hash in newcomers:
        if whole := store.description(descriptor, photo_hash):
            store.put(photo_hash, {core: descriptor.learner.shorten(whole)})
    return core


def upgrade(catalogue: Catalogue, descriptor: Descriptor) -> Task[None]:
    """Complete the core's features, then drop them if all could be. Cancelling loses nothing."""
    if awaiting := _awaiting(catalogue, descriptor):
        yield from descriptor.prepare()
        yield from describe_readable(catalogue, descriptor, awaiting)
    if descriptor.core and catalogue.features.has_any(descriptor.core) and not _awaiting(catalogue, descriptor):
        catalogue.features.forget_all([descriptor.core.identity])
        clear_cache(catalogue, descriptor.core)


def _awaiting(catalogue: Catalogue, descriptor: Descriptor) -> list[str]:
    store = catalogue.features
    if not (descriptor.core and store.has_any(descriptor.core)):
        return []
    with catalogue.reading() as db:
        lacking = store.missing(descriptor, live_hashes(db))
    return sorted(set(lacking).difference(store.missing(descriptor.core, lacking)))
