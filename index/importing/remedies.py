"""Second thoughts about an import, which is known by its `series`.

Each is a new change, not a step back in the history, so it holds whatever else staff have done since the import began.
Photos that have gone meanwhile are passed over. Each returns its own step of Undo, or None if nothing was left to do.
"""

import json
from collections.abc import Collection
from typing import Any

from index.model.changes import Action, HistoryEntry
from index.model.records import Details
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Change, Table


def make_display_only(catalogue: Catalogue, photo_ids: Collection[int]) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo_id in photo_ids:
            change.update("photos", photo_id, {"display_only": True})
        return change.entry()


def remove_new_photos(catalogue: Catalogue, series: str, photo_ids: Collection[int]) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo_id in photo_ids:
            change.delete("photos", photo_id)
        _drop_if_empty(change, change.touched & _products_made(change, series))
        return change.entry()


def take_back(catalogue: Catalogue, series: str) -> HistoryEntry | None:
    """The whole import."""
    with catalogue.changing(Action.REMOVE) as change:
        for photo_id, before in _steps(change, series, "photos"):
            if before:
                change.update("photos", photo_id, {"display_only": before["display_only"]})
            else:
                change.delete("photos", photo_id)
        for product_id, before in _steps(change, series, "products"):
            if before:
                change.update("products", product_id, {"removed_at": before["removed_at"]})
        _drop_if_empty(change, _products_made(change, series))
        return change.entry()


def _products_made(change: Change, series: str) -> set[int]:
    return {product_id for product_id, before in _steps(change, series, "products") if not before}


def _drop_if_empty(change: Change, product_ids: Collection[int]) -> None:
    """Those that hold nothing but their SKU. One that staff have worked on stays."""
    for product in products.with_ids(change.db, product_ids).values():
        sku = product.details.sku
        if not (product.photos or product.batches or product.offers) and product.details == Details(sku=sku, name=sku):
            change.delete("products", product.id)


def _steps(change: Change, series: str, table: Table) -> list[tuple[int, dict[str, Any] | None]]:
    """The rows that the import wrote, the latest first, each as it was before."""
    steps = change.db.execute(
        """SELECT row_id, other_side FROM changes CROSS JOIN steps ON change_id = changes.id
           WHERE series = ? AND NOT is_undone AND table_name = ? ORDER BY steps.id DESC""",
        [series, table],
    )
    return [(row_id, before and json.loads(before)) for row_id, before in steps]
