"""Keeping reference pictures with their batch when staff rename its shade."""

from collections.abc import Sequence

from index.editing.batches import BatchEdit
from index.model.records import Product
from index.store.database import fold
from index.store.history import Change


def follow_renamed_shades(change: Change, product: Product, edits: Sequence[BatchEdit]) -> None:
    """The pictures of a shade whose batches are taken away keep its name, in case it comes back."""
    # A shade that is kept in several places stays what it is if only some of them are renamed.
    kept = {fold(e.seen.shade) for e in edits if e.seen and e.values is not None and "shade" not in e.values}
    new_names = {fold(e.seen.shade): e.values["shade"] for e in edits if e.seen and e.values and "shade" in e.values}
    for photo in product.photos:
        if photo.shade and (old := fold(photo.shade)) in new_names and old not in kept:
            change.update("photos", photo.id, {"shade": new_names[old]})
