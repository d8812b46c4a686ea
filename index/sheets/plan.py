"""What a sheet would do to the catalogue. Making a plan changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from gettext import gettext as tr
from typing import TypeVar

from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival
from index.model.errors import Doubt, SheetError
from index.model.notation import Notation
from index.model.text import fold, tidy_name
from index.sheets.columns import Column, as_suppliers
from index.sheets.entries import SheetEntry, contents_of
from index.sheets.photo_folder import PhotoFolder
from index.sheets.photos import Photos, photos_for
from index.sheets.sides import RowEffect, SheetSettings, effects_of
from index.sheets.table import SheetTable
from index.sheets.values import Interpreter
from index.store.catalogue import Catalogue

PRODUCTS_AT_ONCE = 200

Item = TypeVar("Item")


class RowStatus(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"


@dataclass(slots=True)
class RowOutcome:
    """Of a product, by its first row, or of a row that failed."""

    row: int
    sku: str
    status: RowStatus
    changed: tuple[str, ...] = ()
    """Of an updated product: names in `Details`, `batches` and `offer`."""
    photos: int = 0
    missing_photos: Sequence[str] = ()
    flagged: Sequence[Arrival] = ()
    """Its new photos that repeat another or show a room."""
    notes: Sequence[str] = ()
    error: str | None = None
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Step:
    entry: SheetEntry
    photos: Photos
    outcome: RowOutcome


@dataclass(frozen=True)
class SheetPlan:
    settings: SheetSettings
    saved_at: datetime
    columns: Sequence[Column]
    """As they were read."""
    notes: list[str]
    """On the sheet as a whole."""
    failures: list[RowOutcome]
    steps: list[Step] = field(default_factory=list)
    lacking: set[str] = field(default_factory=set)
    """`unit` if a quantity would be left without one, and `currency` if a price would."""

    @property
    def outcomes(self) -> list[RowOutcome]:
        return sorted([*self.failures, *(step.outcome for step in self.steps)], key=lambda outcome: outcome.row)


def plan_import(
    catalogue: Catalogue, table: SheetTable, settings: SheetSettings, folder: PhotoFolder | None
) -> Task[SheetPlan]:
    if settings.supplier is not None:
        if not (supplier := tidy_name(settings.supplier)):
            raise SheetError(tr("Give the supplier's name."))
        settings, table = replace(settings, supplier=supplier), replace(table, columns=as_suppliers(table.columns))
    interpreter = Interpreter(Notation(settings.decimal_mark, settings.date_order), settings.size_unit)
    entries, bad_rows, notes = yield from contents_of(table, interpreter)
    plan = SheetPlan(settings, table.saved_at, table.columns, notes, [failure(*bad_row[:3]) for bad_row in bad_rows])
    with catalogue.reading() as db:
        stocked = {sku for [sku] in db.execute("SELECT folded_sku FROM products WHERE removed_at IS NULL")}
    skus = stocked | entries.keys() | {fold(bad_row.sku) for bad_row in bad_rows}
    unlisted = () if settings.supplier else stocked - entries.keys()
    padded = {sku.lstrip("0"): sku for sku in unlisted if sku.isdigit() and sku[0] == "0"}
    by_sku = (yield from folder.by_sku(skus)) if folder else {}
    for done, some in in_chunks(list(entries.values())):
        with catalogue.reading() as db:
            found = list(effects_of(db, some, settings, table.saved_at))
        for entry, effect in zip(some, found, strict=True):
            if isinstance(effect, RowEffect) and not effect.before and entry.sku in padded:
                message = tr(
                    "The catalogue has {padded}, so zeros may be lost. Put them back, or create {sku} by hand."
                )
                effect = SheetError(message.format(padded=padded[entry.sku], sku=entry.sku))
            if isinstance(effect, SheetError):
                plan.failures.append(failure(entry.row, entry.sku, effect))
                continue
            plan.lacking.update(effect.lacking)
            photos = photos_for(
                entry, effect.before, folder if effect.takes_photos else None, by_sku, skus, catalogue.originals
            )
            count_photos(outcome := outcome_of(entry, effect, photos), len(photos.new))
            plan.steps.append(Step(entry, photos, outcome))
        yield Progress(tr("Comparing with the catalogue"), done, len(entries))
    return plan


def in_chunks(items: Sequence[Item]) -> Iterator[tuple[int, Sequence[Item]]]:
    """Each with the count of items up to its end."""
    for start in range(0, len(items), PRODUCTS_AT_ONCE):
        yield min(start + PRODUCTS_AT_ONCE, len(items)), items[start : start + PRODUCTS_AT_ONCE]


def outcome_of(entry: SheetEntry, effect: RowEffect, photos: Photos) -> RowOutcome:
    status = RowStatus.CREATED if not effect.before else RowStatus.UPDATED if effect.changed else RowStatus.UNCHANGED
    changed = effect.changed if effect.before else ()
    return RowOutcome(entry.row, effect.sku, status, changed, missing_photos=photos.missing, notes=effect.notes)


def count_photos(outcome: RowOutcome, count: int) -> None:
    outcome.photos += count
    if count and outcome.status is RowStatus.UNCHANGED:
        outcome.status = RowStatus.UPDATED


def failure(row: int, sku: str, error: SheetError) -> RowOutcome:
    return RowOutcome(row, sku, RowStatus.FAILED, error=str(error), doubt=error.doubt)
