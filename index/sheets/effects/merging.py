"""A product's details once the sheet has had its say. What the sheet leaves blank stays as it was."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from gettext import gettext as tr
from math import isclose
from typing import Any, NamedTuple

from index.editing.batches import pile
from index.model.amounts import converted
from index.model.errors import SheetError
from index.model.prices import as_cost, priced_by
from index.model.records import Batch, Details
from index.model.text import fold
from index.model.units import is_same_currency, usual_unit
from index.sheets.files.cells import one_line
from index.sheets.rows.entries import Count, SheetEntry


class Restated(NamedTuple):
    details: Details
    batches: tuple[Batch, ...]
    """The stored ones, in its unit as that is now."""
    counts: list[Count]
    """The sheet's, likewise."""


def restated(
    before: Details,
    stored: Sequence[Batch],
    entry: SheetEntry,
    unit: str | None,
    currency: str | None,
    notes: list[str],
) -> Restated:
    """`unit` and `currency` are for a product that would otherwise have none."""
    given = dict(entry.details)
    if currency and not before.currency and is_same_currency(currency, given.get("currency", currency)):
        given["currency"] = currency
    counted_in = next((count.unit for count in entry.counts if count.unit), None)
    hints = entry.hints | {"unit": entry.hints.get("unit") or (usual_unit(unit) if unit else counted_in)}
    if entry.cost and before.price is None and "price" not in given:
        of_cost = entry.cost.marks
        hints |= {"currency": of_cost.currency, "unit": hints["unit"] or (None if stored else of_cost.unit)}
    lacking = {
        name: value for name, value in hints.items() if value and getattr(before, name) in (None, "", before.sku)
    }
    # A status that is as it was leaves whatever staff have marked since.
    if entry.status and before.fields.get(heading := entry.status[0]) != entry.fields[heading]:
        lacking["discontinued"] = entry.status[1]
    given = lacking | given
    changes = {name: value for name, value in given.items() if not _is_same(name, getattr(before, name), value)}
    details = replace(before, **changes, fields=_fields(before.fields, entry.fields))
    kept = [name for name, is_given in (("price", "price" in given), ("cost", entry.cost)) if not is_given]
    if before.currency and "currency" in changes and any(getattr(before, name) is not None for name in kept):
        message = tr("Its currency would change from {old} to {new}. Give both its price and its cost.")
        raise SheetError(message.format(old=before.currency, new=details.currency))
    if before.unit and "unit" in changes:
        is_recounted = _is_all_recounted(stored, entry.counts)
        stored = [_converted(batch, before.unit, details, is_restated=is_recounted) for batch in stored]
        details = replace(details, **{name: _repriced(getattr(before, name), before.unit, details) for name in kept})
    counts = [_in_own_unit(count, details) for count in entry.counts]
    return Restated(_with_cost(details, entry, notes), tuple(stored), counts)


def _is_all_recounted(stored: Sequence[Batch], counts: Collection[Count]) -> bool:
    counted = [pile(count.batch) for count in counts if count.batch.quantity is not None]
    return len(counted) == len(counts) >= len(stored) and all(
        any(all(said in ("", own) for said, own in zip(place, pile(batch), strict=True)) for place in counted)
        for batch in stored
    )


def _with_cost(details: Details, entry: SheetEntry, notes: list[str]) -> Details:
    if not (stated := entry.cost):
        return details
    if (cost := as_cost(details, stated.number, stated.marks.unit, stated.marks.currency)) is not None:
        return details if cost == details.cost else replace(details, cost=cost)
    notes.append(tr("Its cost does not go with its price's currency or unit, so it is kept as a field."))
    return replace(details, fields=_fields(details.fields, {stated.cell.column.field_name: str(stated.cell.text)}))


def _repriced(price: Decimal | None, unit: str, details: Details) -> Any:
    if price is not None and (price := priced_by(details, price, unit, details.unit)) is None:
        message = tr(
            "Its unit would change from {old} to {new}. Give its price and cost too, or its size and m² per box."
        )
        raise SheetError(message.format(old=unit, new=details.unit))
    return price


def _is_same(name: str, stored: Any, given: Any) -> bool:
    """Another spelling is no change."""
    if stored is None:
        return False
    if name == "currency":
        return is_same_currency(stored, given)
    if name == "unit":
        return fold(usual_unit(stored)) == fold(given)
    if isinstance(stored, float):
        return isclose(stored, given, abs_tol=1e-6)
    return bool((one_line(stored) if isinstance(stored, str) else stored) == given)


def _fields(stored: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """A heading in another letter case is the same field."""
    spellings = {fold(name): name for name in stored if name not in given}
    return {**stored} | {
        name if name in stored else spellings.get(fold(name), name): text for name, text in given.items()
    }


def _in_own_unit(count: Count, details: Details) -> Count:
    return count._replace(batch=_converted(count.batch, count.unit, details)) if count.unit else count


def _converted(batch: Batch, unit: str, details: Details, *, is_restated: bool = False) -> Batch:
    """A product has one unit for its price and its stock."""
    own = usual_unit(details.unit or unit)
    if not batch.quantity or (unit := usual_unit(unit)) == own:
        return batch
    if (quantity := converted(details, batch.quantity, unit, own)) is not None:
        return replace(batch, quantity=quantity)
    if is_restated:
        return batch
    message = tr("It is sold by the {own} but counted by the {unit}, and its size or m² per box is needed to convert.")
    raise SheetError(message.format(own=own, unit=unit))
