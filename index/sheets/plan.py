"""What a sheet would do to the catalogue. Making a plan changes nothing."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from gettext import gettext as tr
from gettext import ngettext
from typing import NamedTuple, TypeVar

from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival
from index.model.errors import Doubt, SheetError
from index.model.notation import Notation
from index.model.text import fold, tidy_name
from index.sheets.effects.differences import Difference
from index.sheets.effects.dropped import DroppedLine, dropped_lines
from index.sheets.effects.sides import RowEffect, SheetSettings, effects_of
from index.sheets.meanings.columns import Column, as_suppliers
from index.sheets.pictures.photo_folder import PhotoFolder
from index.sheets.pictures.photos import NewPhoto, PhotoFinder, Photos
from index.sheets.rows.entries import BadRow, SheetEntry, contents_of
from index.sheets.rows.values import Interpreter
from index.sheets.tables.table import SheetTable
from index.store.catalogue import Catalogue

PRODUCTS_AT_ONCE = 200
MOST_NAMED = 5

Item = TypeVar("Item")


class RowStatus(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"
    DROPPED = "dropped"
    """An earlier list of the supplier's had it, and this one has not. Their offer stays."""
    WITHDRAWN = "withdrawn"
    """Dropped, and their offer goes."""


@dataclass(slots=True)
class RowOutcome:
    """Of a product, by its first row, or of a row that failed. A dropped line has row 0."""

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
    worksheet: str = ""
    """If several are read."""
    differences: Sequence[Difference] = ()
    new_photos: Sequence[NewPhoto] = ()
    """Those that it is to get."""
    unfetched_photos: Sequence[str] = ()
    """Those of `missing_photos` whose host has not been agreed to."""

    @property
    def lost_photos(self) -> list[str]:
        """The others."""
        return (
            list((Counter(self.missing_photos) - Counter(self.unfetched_photos)).elements())
            if self.missing_photos
            else []
        )

    @property
    def position(self) -> tuple[bool, str, int]:
        return not self.row, self.worksheet, self.row

    @property
    def jump(self) -> float | None:
        """The largest among its prices, if any is large."""
        return max((each.jump for each in self.differences if each.jump), key=abs, default=None)


class Step(NamedTuple):
    entry: SheetEntry
    photos: Photos
    outcome: RowOutcome
    writes: bool


@dataclass(frozen=True)
class SheetPlan:
    settings: SheetSettings
    saved_at: datetime
    revision: str
    """Of the catalogue, before it was compared."""
    columns: Sequence[Column]
    """As they were read."""
    notes: list[str]
    """On the sheet as a whole."""
    failures: list[RowOutcome]
    steps: list[Step] = field(default_factory=list)
    lacking: set[str] = field(default_factory=set)
    """`unit` if a quantity would be left without one, and `currency` if a price would."""
    hosts: dict[str, int] = field(default_factory=dict)
    """Those of the lacking photos that the sheet names by address, with their counts, agreed to or not."""
    dropped: dict[int, RowOutcome] = field(default_factory=dict)
    """By the offer's id."""

    @property
    def agreed_hosts(self) -> Collection[str]:
        return self.hosts if self.settings.fetch_from is None else self.settings.fetch_from

    @property
    def outcomes(self) -> list[RowOutcome]:
        return sorted([*self.failures, *(step.outcome for step in self.steps)], key=lambda outcome: outcome.position)


def plan_import(
    catalogue: Catalogue, table: SheetTable, settings: SheetSettings, folder: PhotoFolder | None
) -> Task[SheetPlan]:
    if settings.withdraws_dropped and settings.supplier is None:
        raise SheetError(tr("Only a supplier's list has dropped lines to withdraw."))
    if settings.supplier is not None:
        if not (supplier := tidy_name(settings.supplier)):
            raise SheetError(tr("Give the supplier's name."))
        settings, table = replace(settings, supplier=supplier), replace(table, columns=as_suppliers(table.columns))
    interpreter = Interpreter(Notation(settings.decimal_mark, settings.date_order), settings.size_unit)
    entries, bad_rows, notes = yield from contents_of(table, interpreter)
    failures = [failure(row, row.error) for row in bad_rows]
    plan = SheetPlan(settings, table.saved_at, catalogue.revision(), table.columns, notes, failures)
    del table  # Its memory serves for the old and new values.
    with catalogue.reading() as db:
        stocked = {sku for [sku] in db.execute("SELECT folded_sku FROM products WHERE removed_at IS NULL")}
    listed = entries.keys() | {fold(bad_row.sku) for bad_row in bad_rows}
    if settings.supplier and entries:
        status = RowStatus.WITHDRAWN if settings.withdraws_dropped else RowStatus.DROPPED
        with catalogue.reading() as db:
            lines = dropped_lines(db, settings.supplier, listed, plan.saved_at)
            plan.dropped.update((line.offer_id, _dropped(line, status)) for line in lines)
    unlisted = () if settings.supplier else stocked - entries.keys()
    padded = {sku.lstrip("0"): sku for sku in unlisted if sku.isdigit() and sku[0] == "0"}
    finder = folder and PhotoFinder(catalogue, folder, stocked | listed, settings.fetch_from)
    if finder:
        yield from finder.survey(entries.values())
    for done, some in in_chunks(list(entries.values())):
        with catalogue.reading() as db:
            found = list(effects_of(db, some, settings, plan.saved_at))
        for entry, effect in zip(some, found, strict=True):
            if isinstance(effect, RowEffect) and not effect.before and entry.sku in padded:
                message = tr(
                    "The catalogue has {padded}, so zeros may be lost. Put them back, or create {sku} by hand."
                )
                effect = SheetError(message.format(padded=padded[entry.sku], sku=entry.sku))
            if isinstance(effect, SheetError):
                plan.failures.append(failure(entry, effect))
                continue
            plan.lacking.update(effect.lacking)
            photos = Photos()
            if finder and effect.takes_photos:
                is_anothers = fold(effect.sku) != fold(entry.sku) and fold(entry.sku) in stocked
                photos = finder.photos_for(
                    entry, effect.before, catalogue.product_named(entry.sku) if is_anothers else None
                )
            count_photos(outcome := outcome_of(entry, effect, photos), len(photos.new))
            plan.steps.append(Step(entry, photos, outcome, effect.write is not None))
        yield Progress(tr("Comparing with the catalogue"), done, len(entries))
    if finder:
        plan.hosts.update(finder.hosts)
        plan.notes.extend([_on_passed_over(finder.passed_over)] if finder.passed_over else [])
        plan.notes.extend([_on_left_in_zip(left)] if (left := finder.left_in_zip) else [])
    return plan


def _dropped(line: DroppedLine, status: RowStatus) -> RowOutcome:
    lost = [Difference("offer", "price", line.price, None)] if line.price is not None else []
    return RowOutcome(0, line.sku, status, differences=tuple(lost))


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:MOST_NAMED]) + ("…" if names[MOST_NAMED:] else "")


def _on_left_in_zip(names: Sequence[str]) -> str:
    message = ngettext(
        "No row takes {count:,} picture in the zip: {names}.",
        "No row takes {count:,} pictures in the zip: {names}.",
        len(names),
    )
    return message.format(count=len(names), names=_quoted(names))


def _on_passed_over(folders: Mapping[str, int]) -> str:
    message = ngettext(
        "{count:,} picture in {folders} is named after a SKU, but is not taken unless you choose its folder.",
        "{count:,} pictures in {folders} are named after SKUs, but are not taken unless you choose their folder.",
        count := sum(folders.values()),
    )
    return message.format(count=count, folders=_quoted(list(folders)))


def in_chunks(items: Sequence[Item]) -> Iterator[tuple[int, Sequence[Item]]]:
    """Each with the count of items up to its end."""
    for start in range(0, len(items), PRODUCTS_AT_ONCE):
        yield min(start + PRODUCTS_AT_ONCE, len(items)), items[start : start + PRODUCTS_AT_ONCE]


def outcome_of(entry: SheetEntry, effect: RowEffect, photos: Photos) -> RowOutcome:
    status = RowStatus.CREATED if not effect.before else RowStatus.UPDATED if effect.changed else RowStatus.UNCHANGED
    return RowOutcome(
        entry.row,
        effect.sku,
        status,
        effect.changed if effect.before else (),
        missing_photos=photos.missing,
        notes=effect.notes,
        worksheet=entry.worksheet,
        differences=effect.differences if effect.before else (),
        new_photos=photos.new,
        unfetched_photos=photos.unfetched,
    )


def count_photos(outcome: RowOutcome, count: int) -> None:
    outcome.photos += count
    if count and outcome.status is RowStatus.UNCHANGED:
        outcome.status = RowStatus.UPDATED


def failure(of: SheetEntry | BadRow | RowOutcome, error: SheetError) -> RowOutcome:
    return RowOutcome(of.row, of.sku, RowStatus.FAILED, error=str(error), doubt=error.doubt, worksheet=of.worksheet)
