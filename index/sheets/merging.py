"""A product as it is once the sheet has had its say. What the sheet leaves blank stays as it was."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from gettext import gettext as tr
from math import isclose
from typing import Any, NamedTuple

from index.model.amounts import converted
from index.model.errors import SheetError
from index.model.records import Batch, Details, Product
from index.model.text import fold
from index.model.units import is_same_currency, usual_unit
from index.sheets.entries import Count, SheetEntry
from index.sheets.files.cells import one_line
from index.sheets.stock import restocked


class UpdatedProduct(NamedTuple):
    details: Details
    batches: tuple[Batch, ...]
    notes: list[str]


def merged(
    product: Product | None, entry: SheetEntry, unit: str | None, currency: str | None, today: date
) -> UpdatedProduct:
    """`unit` and `currency` are for a product that would otherwise have none."""
    before = product.details if product else Details(sku=entry.sku, name=entry.sku)
    notes = list(entry.notes)
    given = dict(entry.details)
    if currency and not before.currency and is_same_currency(currency, given.get("currency", currency)):
        given["currency"] = currency
    counted_in = next((count.unit for count in entry.counts if count.unit), None)
    hints = entry.hints | {"unit": usual_unit(unit) if unit else counted_in}
    given = {name: value for name, value in hints.items() if value and not getattr(before, name)} | given
    changes = {name: value for name, value in given.items() if not _is_same(name, getattr(before, name), value)}
    details = replace(before, **changes, fields=_fields(before.fields, entry.fields))

    stored = product.batches if product else ()
    if before.unit and "unit" in changes:
        stored = tuple(_converted(batch, before.unit, details, is_restated=bool(entry.counts)) for batch in stored)
        message = tr("Its unit changes from {old} to {new}. Check any price or batch that the sheet does not give.")
        notes.append(message.format(new=details.unit, old=before.unit))
    counts = [_in_own_unit(count, details) for count in entry.counts]
    return UpdatedProduct(details, restocked(stored, counts, today, notes), notes)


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
