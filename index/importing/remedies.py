"""Second thoughts about an import, which is known by its `series`.

Each is a new change, not a step back in the history, so it holds whatever else staff have done since the import began.
Photos that have gone meanwhile are passed over. Each returns its own step of Undo, or None if nothing was left to do.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from index.importing.sources import OF_A_DELIVERY
from index.model.changes import Action, HistoryEntry
from index.model.records import Details
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Change, Table


def make_display_only(catalogue: Catalogue, photo_ids: Collection[int]) -> HistoryEntry | None:
    return _mark(catalogue, photo_ids, display_only=True)


def make_matched(catalogue: Catalogue, photo_ids: Collection[int]) -> HistoryEntry | None:
    return _mark(catalogue, photo_ids, display_only=False)


def _mark(catalogue: Catalogue, photo_ids: Collection[int], *, display_only: bool) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo_id in photo_ids:
            change.update("photos", photo_id, {"display_only": display_only})
        return change.entry()


def remove_new_photos(catalogue: Catalogue, series: str, photo_ids: Collection[int]) -> HistoryEntry | None:
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for photo_id in photo_ids:
            change.delete("photos", photo_id)
        _drop_if_empty(change, series, change.touched & _products_made(change, series))
        return change.entry()


def take_back(catalogue: Catalogue, series: str) -> HistoryEntry | None:
    """The whole import."""
    with catalogue.changing(Action.REMOVE) as change:
        for photo_id, before in _steps(change, series, "photos"):
            if before:
                change.update("photos", photo_id, {"display_only": before["display_only"]})
            else:
                change.delete("photos", photo_id)
        edited = _edited_since(change, series)
        for product_id, before in _steps(change, series, "products"):
            if before:
                kept = edited[product_id]
                change.update(
                    "products", product_id, {name: before[name] for name in OF_A_DELIVERY if name not in kept}
                )
        _drop_if_empty(change, series, _products_made(change, series))
        return change.entry()


def _products_made(change: Change, series: str) -> set[int]:
    return {product_id for product_id, before in _steps(change, series, "products") if not before}


def _drop_if_empty(change: Change, series: str, product_ids: Collection[int]) -> None:
    """Those that hold nothing but what the import gave them. One that staff have worked on stays."""
    edited = _edited_since(change, series)
    for product in products.with_ids(change.db, product_ids).values():
        details = product.details
        given = {name: getattr(details, name) for name in OF_A_DELIVERY if name not in edited[product.id]}
        is_bare = details == Details(sku=details.sku, name=details.sku, **given)
        if is_bare and not (product.photos or product.batches or product.offers):
            change.delete("products", product.id)


def _edited_since(change: Change, series: str) -> defaultdict[int, set[str]]:
    """For each product, which of a delivery's details another change has set since the import began."""
    edited = defaultdict(set)
    for name in OF_A_DELIVERY:
        sql = f"""SELECT row_id FROM changes CROSS JOIN steps ON change_id = changes.id
                  JOIN products ON products.id = row_id
                  WHERE changes.id > (SELECT min(id) FROM changes WHERE series = :series) AND series IS NOT :series
                  AND NOT is_undone AND table_name = 'products' AND other_side IS NOT NULL
                  AND json_extract(other_side, '$.{name}') IS NOT products.{name}"""
        for [product_id] in change.db.execute(sql, {"series": series}):
            edited[product_id].add(name)
    return edited


def _steps(change: Change, series: str, table: Table) -> list[tuple[int, dict[str, Any] | None]]:
    """The rows that the import wrote, the latest first, each as it was before."""
    steps = change.db.execute(
        """SELECT row_id, other_side FROM changes CROSS JOIN steps ON change_id = changes.id
           WHERE series = ? AND NOT is_undone AND table_name = ? ORDER BY steps.id DESC""",
        [series, table],
    )
    return [(row_id, before and json.loads(before)) for row_id, before in steps]
