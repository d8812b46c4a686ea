"""What a sheet would do to the catalogue. Making a plan changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from enum import StrEnum
from gettext import gettext as tr
from typing import TypeVar

from sqlite_utils import Database

from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival
from index.model.errors import Doubt, SheetError
from index.model.notation import DateOrder, DecimalMark, Notation
from index.model.records import Details, Product
from index.model.text import fold
from index.model.units import LengthUnit
from index.sheets.entries import SheetEntry, contents_of
from index.sheets.merging import UpdatedProduct, merged
from index.sheets.photo_folder import PhotoFolder
from index.sheets.photos import Photos, photos_for
from index.sheets.table import SheetTable
from index.sheets.values import Interpreter
from index.store import products
from index.store.catalogue import Catalogue

PRODUCTS_AT_ONCE = 200

Item = TypeVar("Item")


@dataclass(frozen=True, kw_only=True)
class SheetSettings:
    """The first three count only where the sheet leaves it open, and the last two where a product lacks them."""

    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    size_unit: LengthUnit | None = None
    unit: str | None = None
    currency: str | None = None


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
    """Of an updated product: names in `Details`, and `batches`."""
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
    notes: list[str]
    """On the sheet as a whole."""
    failures: list[RowOutcome]
    steps: list[Step] = field(default_factory=list)
    lacking: set[str] = field(default_factory=set)
    """`unit` if a quantity would be left without one, and `currency` if a price would."""
    today: date = field(default_factory=date.today)

    @property
    def outcomes(self) -> list[RowOutcome]:
        return sorted([*self.failures, *(step.outcome for step in self.steps)], key=lambda outcome: outcome.row)

    def merged(self, product: Product | None, entry: SheetEntry) -> UpdatedProduct:
        return merged(product, entry, self.settings.unit, self.settings.currency, self.today)


def plan_import(
    catalogue: Catalogue, table: SheetTable, settings: SheetSettings, folder: PhotoFolder | None
) -> Task[SheetPlan]:
    interpreter = Interpreter(Notation(settings.decimal_mark, settings.date_order), settings.size_unit)
    entries, bad_rows, notes = yield from contents_of(table, interpreter)
    plan = SheetPlan(settings, notes, [failure(*bad_row) for bad_row in bad_rows])
    with catalogue.reading() as db:
        stocked = {sku for [sku] in db.execute("SELECT folded_sku FROM products WHERE removed_at IS NULL")}
    skus = stocked | entries.keys() | {fold(bad_row.sku) for bad_row in bad_rows}
    padded = {sku.lstrip("0"): sku for sku in stocked - entries.keys() if sku.isdigit() and sku[0] == "0"}
    by_sku = (yield from folder.by_sku(skus)) if folder else {}
    for done, some in in_chunks(list(entries.values())):
        with catalogue.reading() as db:
            found = stored_products(db, some)
        for entry, product in zip(some, found, strict=True):
            try:
                if not product:
                    _check_zeros(entry.sku, padded)
                outcome = compared(product, entry, after := plan.merged(product, entry))
            except SheetError as error:
                plan.failures.append(failure(entry.row, entry.sku, error))
                continue
            plan.lacking.update(_lacking(after))
            photos = photos_for(entry, product, folder, by_sku, skus, catalogue.originals)
            outcome.missing_photos = photos.missing
            count_photos(outcome, len(photos.new))
            plan.steps.append(Step(entry, photos, outcome))
        yield Progress(tr("Comparing with the catalogue"), done, len(entries))
    return plan


def in_chunks(items: Sequence[Item]) -> Iterator[tuple[int, Sequence[Item]]]:
    """Each with the count of items up to its end."""
    for start in range(0, len(items), PRODUCTS_AT_ONCE):
        yield min(start + PRODUCTS_AT_ONCE, len(items)), items[start : start + PRODUCTS_AT_ONCE]


def stored_products(db: Database, entries: Sequence[SheetEntry]) -> list[Product | None]:
    ids = [(products.find(db, entry.sku) or (0,))[0] for entry in entries]
    return list(map(products.with_ids(db, ids).get, ids))


def compared(product: Product | None, entry: SheetEntry, after: UpdatedProduct) -> RowOutcome:
    if not product:
        return RowOutcome(entry.row, entry.sku, RowStatus.CREATED, notes=after.notes)
    names = (each.name for each in fields(Details))
    changed = [name for name in names if getattr(product.details, name) != getattr(after.details, name)]
    changed += ["batches"] if product.batches != after.batches else []
    status = RowStatus.UPDATED if changed else RowStatus.UNCHANGED
    return RowOutcome(entry.row, product.details.sku, status, tuple(changed), notes=after.notes)


def count_photos(outcome: RowOutcome, count: int) -> None:
    outcome.photos += count
    if count and outcome.status is RowStatus.UNCHANGED:
        outcome.status = RowStatus.UPDATED


def failure(row: int, sku: str, error: SheetError) -> RowOutcome:
    return RowOutcome(row, sku, RowStatus.FAILED, error=str(error), doubt=error.doubt)


def _lacking(after: UpdatedProduct) -> Iterator[str]:
    if not after.details.unit and any(batch.quantity for batch in after.batches):
        yield "unit"
    if not after.details.currency and after.details.price is not None:
        yield "currency"


def _check_zeros(sku: str, padded: dict[str, str]) -> None:
    if sku in padded:
        message = tr("The catalogue has {padded}, so its zeros may be lost. Put them back, or create {sku} by hand.")
        raise SheetError(message.format(padded=padded[sku], sku=sku))
