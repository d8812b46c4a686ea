"""Selling, receiving and moving our own stock."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from gettext import gettext as tr

from index.editing.batches import pile
from index.editing.details import present_product
from index.model.amounts import converted
from index.model.changes import Action, HistoryEntry
from index.model.edits import StockEdit
from index.model.errors import ConflictError, InvalidError, NotFoundError
from index.model.movements import Movement, MovementKind, now
from index.model.notation import LARGEST
from index.model.records import Batch, Details, Product
from index.model.text import fold, tidy_name
from index.model.units import usual_unit
from index.store.batches import set_batches
from index.store.catalogue import Catalogue
from index.store.history import Change

ACTIONS = {MovementKind.SOLD: Action.SELL, MovementKind.RECEIVED: Action.RECEIVE, MovementKind.MOVED: Action.MOVE}


def record(catalogue: Catalogue, product_id: int, edit: StockEdit) -> HistoryEntry | None:
    """The stock is read under the write lock, so two counters cannot both take the last box."""
    with catalogue.changing(ACTIONS[edit.kind]) as change:
        product = present_product(change, product_id)
        quantity = _in_own_unit(product.details, edit)
        happened = partial(Movement, kind=edit.kind, at=now())
        if edit.kind is MovementKind.RECEIVED:
            _add(change, product, _receiving(product, edit.batch), happened(change=quantity))
            return change.entry()
        to = tidy_name(edit.to or "") or None
        for batch, taken in _taken(product, edit, quantity):
            _add(change, product, batch, happened(change=-taken, other_location=to))
            if edit.kind is MovementKind.MOVED:
                there = Batch(shade=batch.shade, calibre=batch.calibre, location=to)
                piles = {pile(each): each for each in reversed(present_product(change, product_id).batches)}
                _add(
                    change,
                    product,
                    piles.get(pile(there), there),
                    happened(change=taken, other_location=batch.location),
                )
        return change.entry()


def _add(change: Change, product: Product, batch: Batch, movement: Movement) -> None:
    """Apply the movement to a stored batch, or to a new one."""
    batches = list(present_product(change, product.id).batches)
    place = next((at for at, each in enumerate(batches) if each.id == batch.id), len(batches))
    batches[place : place + 1] = [replace(batch, quantity=round((batch.quantity or 0) + movement.change, 6))]
    set_batches(change, product.id, batches, {place: movement})


def _in_own_unit(details: Details, edit: StockEdit) -> float:
    if not 0 < round(edit.quantity, 6) < LARGEST:
        raise InvalidError(tr("The amount must be above 0."))
    if edit.unit is None or fold(edit.unit) == fold(own := details.unit and usual_unit(details.unit)):
        return edit.quantity
    if (quantity := converted(details, edit.quantity, edit.unit, own)) is None:
        message = tr("{sku} needs a unit, and its size or m² a box, to count {unit}. Give those, or just the number.")
        raise InvalidError(message.format(sku=details.sku, unit=edit.unit))
    return quantity


def _meant(product: Product, wanted: Batch) -> list[Batch]:
    if wanted.id:
        if not (found := [batch for batch in product.batches if batch.id == wanted.id]):
            raise NotFoundError(tr("That batch has been removed meanwhile, so nothing was changed."))
        return found
    return [
        batch
        for batch in product.batches
        if all(asked in ("", own) for asked, own in zip(pile(wanted), pile(batch), strict=True))
    ]


def _receiving(product: Product, wanted: Batch) -> Batch:
    meant = _meant(product, wanted)
    meant = [batch for batch in meant if pile(batch) == pile(wanted)] or meant
    if len(set(map(pile, meant))) > 1:
        raise InvalidError(
            tr("{} has several batches. Say which shade and location it joins.").format(product.details.sku)
        )
    return meant[0] if meant else wanted


def _taken(product: Product, edit: StockEdit, quantity: float) -> list[tuple[Batch, float]]:
    """From the smallest shade that has enough, which leaves the large ones for large orders. Shades are never mixed."""
    if edit.kind is MovementKind.MOVED and not fold(edit.to):
        raise InvalidError(tr("Say where it is moved to."))
    lots = defaultdict(list)
    for batch in _meant(product, edit.batch):
        if (batch.quantity or 0) > 0 and not (edit.to and fold(batch.location) == fold(edit.to)):
            lots[pile(batch)[:2]].append(batch)
    totals = {lot: round(sum(batch.quantity or 0 for batch in batches), 6) for lot, batches in lots.items()}
    if not (enough := [lot for lot, total in totals.items() if total >= quantity]):
        message = tr("{sku} has at most {most:,.10g} of one shade there, and not {wanted:,.10g}.")
        raise ConflictError(
            message.format(sku=product.details.sku, most=max(totals.values(), default=0), wanted=quantity)
        )
    taken = []
    for batch in sorted(lots[min(enough, key=totals.__getitem__)], key=lambda batch: -(batch.quantity or 0)):
        if quantity > 0:
            taken.append((batch, min(quantity, batch.quantity or 0)))
            quantity = round(quantity - taken[-1][1], 6)
    return taken
