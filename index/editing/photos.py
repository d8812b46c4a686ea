"""Moving, removing and setting aside a product's photos. No file is ever changed or deleted."""

from collections.abc import Collection
from gettext import gettext as tr

from index.editing.details import present_product
from index.model.changes import Action, HistoryEntry
from index.model.errors import NotFoundError
from index.model.records import Details, Original, Photo
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Change


def set_display_only(
    catalogue: Catalogue, product_id: int, ids: Collection[int], display_only: bool
) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo in present_photos(change, product_id, ids):
            change.update("photos", photo.id, {"display_only": display_only})
        return change.entry()


def remove(catalogue: Catalogue, product_id: int, ids: Collection[int]) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo in present_photos(change, product_id, ids):
            change.delete("photos", photo.id)
        return change.entry()


def move(catalogue: Catalogue, product_id: int, ids: Collection[int], to: int | str) -> HistoryEntry | None:
    """`to` is a product's id, or the SKU for a new product. A photo that it has already is not doubled.

    None stays a reference picture: the other product's shades are its own, even if they are named alike.
    """
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        photos = present_photos(change, product_id, ids)
        if to == product_id:
            return None
        taker = products.create(change, Details(sku=to, name=to)) if isinstance(to, str) else to
        held = {photo.original for photo in present_product(change, taker).photos}
        for photo in photos:
            if photo.original in held:
                change.delete("photos", photo.id)
            else:
                change.update("photos", photo.id, {"product_id": taker, "shade": None})
        return change.entry()


def present_photos(change: Change, product_id: int, ids: Collection[int]) -> list[Photo]:
    photos = [photo for photo in present_product(change, product_id).photos if photo.id in ids]
    if not photos:
        raise NotFoundError(tr("That photo has been moved or removed meanwhile, so nothing was changed."))
    return photos


def files_of(change: Change, shown: Original, uncropped: Original | None) -> dict[str, int | None]:
    """As the table `photos` holds them."""
    return {
        "original_id": products.original_id(change.db, shown),
        "uncropped_id": products.original_id(change.db, uncropped) if uncropped else None,
    }
