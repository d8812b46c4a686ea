"""Making, editing, removing and bringing back products, one or many at once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from gettext import gettext as tr
from typing import Any

from descriptors.tasks import Progress, Task
from index.editing.batches import BatchEdit, edited_batches, with_every_batch
from index.editing.shades import follow_renamed_shades
from index.model.errors import CatalogueError
from index.model.records import Details, Product
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Action, Change, Entry

AT_ONCE = 1000


@dataclass(frozen=True, kw_only=True)
class Edit:
    """Only what staff changed, so that it leaves alone whatever else has changed since they looked."""

    details: Mapping[str, Any] = field(default_factory=dict)
    """By the names in `Details`."""
    fields: Mapping[str, str | None] = field(default_factory=dict)
    """None takes the field away."""
    batches: Sequence[BatchEdit] = ()
    every_batch: Mapping[str, Any] = field(default_factory=dict)
    """By the names in `Batch`."""


def create(catalogue: Catalogue, edit: Edit) -> int:
    """Returns the new product's id."""
    with catalogue.changing(Action.ADD) as change:
        details = _edited(Details(sku="", name=""), edit)
        return products.create(change, details, edited_batches((), edit.batches))


def apply(catalogue: Catalogue, ids: Sequence[int], edit: Edit) -> Task[Entry | None]:
    """Any that have been removed meanwhile are passed over. Cancelling leaves all as they were."""

    def apply_to_some(some: Sequence[int]) -> None:
        for product in products.with_ids(change.db, some).values():
            _apply_to(change, product, edit)

    with catalogue.changing(Action.EDIT) as change:
        if not (present := products.present(change.db, ids)):
            raise removed_meanwhile()
        yield from _in_chunks(tr("Saving"), present, apply_to_some)
        return change.entry()


def remove(catalogue: Catalogue, ids: Sequence[int]) -> Task[Entry | None]:
    def remove_some(some: Sequence[int]) -> None:
        for product_id in some:
            products.mark_removed(change, product_id)

    with catalogue.changing(Action.REMOVE) as change:
        yield from _in_chunks(tr("Removing"), products.present(change.db, ids), remove_some)
        return change.entry()


def bring_back(catalogue: Catalogue, ids: Sequence[int]) -> Task[tuple[Entry | None, list[str]]]:
    """Also returns the SKUs that stay removed, because another product has them now."""
    taken: list[str] = []

    def bring_back_some(some: Sequence[int]) -> None:
        for product_id in some:
            if products.find(change.db, skus[product_id]):
                taken.append(skus[product_id])
            else:
                change.update("products", product_id, {"removed_at": None})

    with catalogue.changing(Action.BRING_BACK) as change:
        skus = products.removed(change.db, ids)
        yield from _in_chunks(tr("Bringing back"), list(skus), bring_back_some)
        return change.entry(), taken


def undo_removal(catalogue: Catalogue, entry: Entry, ids: Sequence[int]) -> Task[tuple[Entry | None, list[str]]]:
    """Works even after other changes, such as those of a running import: it is then a step of its own."""
    with suppress(CatalogueError):
        catalogue.undo(entry)
        return None, []
    return (yield from bring_back(catalogue, ids))


def present_product(change: Change, product_id: int) -> Product:
    """As it is now, which may not be as staff last saw it."""
    if not products.present(change.db, [product_id]):
        raise removed_meanwhile()
    return products.with_ids(change.db, [product_id])[product_id]


def removed_meanwhile() -> CatalogueError:
    return CatalogueError(tr("That product has been removed meanwhile, so nothing was changed."))


def _apply_to(change: Change, product: Product, edit: Edit) -> None:
    if edit.details or edit.fields:
        products.update(change, product.id, _edited(product.details, edit))
    batches = with_every_batch(edited_batches(product.batches, edit.batches), edit.every_batch)
    if tuple(batches) != product.batches:
        products.set_batches(change, product.id, batches)
        follow_renamed_shades(change, product, edit.batches)


def _edited(details: Details, edit: Edit) -> Details:
    fields = {heading: text for heading, text in {**details.fields, **edit.fields}.items() if text is not None}
    edited = replace(details, **edit.details, fields=fields)
    # A product with no name of its own goes by its SKU, whatever that becomes.
    is_nameless = not edited.name or ("name" not in edit.details and details.name == details.sku)
    return replace(edited, name=edited.sku) if is_nameless and edit.details.keys() & {"sku", "name"} else edited


def _in_chunks(stage: str, ids: Sequence[int], work: Callable[[Sequence[int]], None]) -> Task[None]:
    """Work of a single chunk is too short to report."""
    for start in range(0, len(ids), AT_ONCE):
        if start:
            yield Progress(stage, start, len(ids))
        work(ids[start : start + AT_ONCE])
