"""A catalogue that has only the features of a descriptor's core: it answers by those while it gains the rest."""

from descriptors.descriptor import Descriptor
from descriptors.tasks import Task
from index.catalogue import Catalogue
from index.describing import describe_missing
from index.learning import clear_cache, live_hashes

FEW_PHOTOS = 12
"""A search may stop to describe so many."""


def serving(catalogue: Catalogue, descriptor: Descriptor) -> Descriptor:
    """The descriptor, or its core while more than a few photos await the upgrade."""
    core, store = descriptor.core, catalogue.features
    if core is None or len(_awaiting(catalogue, descriptor)) <= FEW_PHOTOS:
        return descriptor
    with catalogue.reading() as db:
        newcomers = store.missing(core, live_hashes(db))
    for content in newcomers:
        if whole := store.description(descriptor, content):
            store.put(content, {core: core.shorten(whole)})
    return core


def upgrade(catalogue: Catalogue, descriptor: Descriptor) -> Task[None]:
    """Complete the core's features, then drop them. Cancelling loses nothing, and searches go on meanwhile."""
    if awaiting := _awaiting(catalogue, descriptor):
        yield from descriptor.prepare()
        yield from describe_missing(catalogue, descriptor, awaiting)
    if descriptor.core and catalogue.features.has_any(descriptor.core):
        catalogue.features.forget_all([descriptor.core.identity])
        clear_cache(catalogue, descriptor.core)


def _awaiting(catalogue: Catalogue, descriptor: Descriptor) -> list[str]:
    store = catalogue.features
    if not (descriptor.core and store.has_any(descriptor.core)):
        return []
    with catalogue.reading() as db:
        lacking = store.missing(descriptor, live_hashes(db))
    return sorted(set(lacking).difference(store.missing(descriptor.core, lacking)))
