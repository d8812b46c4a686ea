"""Carrying out a plan, a few products at a time, so that other writers never wait long. One Undo reverts it all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr

from sqlite_utils import Database

from descriptors.descriptor import Descriptor
from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival, ArrivalStatus, ImportReport
from index.importing.photos import add_photos
from index.model.changes import Action
from index.model.errors import SheetError
from index.model.text import as_text
from index.sheets.plan import (
    RowOutcome,
    RowStatus,
    SheetPlan,
    Step,
    compared,
    count_photos,
    failure,
    in_chunks,
    stored_products,
)
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Change


@dataclass
class SheetReport:
    """Filled in as the import goes, so that it also tells of one that was stopped."""

    outcomes: list[RowOutcome] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    photos: ImportReport = field(default_factory=ImportReport)
    is_complete: bool = False


def import_sheet(
    catalogue: Catalogue, plan: SheetPlan, descriptors: Sequence[Descriptor], report: SheetReport
) -> Task[None]:
    """Each product is compared with the catalogue afresh, since staff may have edited it after the plan was made."""
    report.outcomes += plan.failures
    report.notes += plan.notes
    stage = tr("Importing the sheet")
    yield Progress(stage, 0, len(plan.steps))
    outcomes: list[RowOutcome] = []
    for done, steps in in_chunks(plan.steps):
        # Reading first spares the lock if nothing differs, and leaves other writers a gap if something does.
        with catalogue.reading() as db:
            some = _settle(plan, steps, db)
        if any(outcome.status in (RowStatus.CREATED, RowStatus.UPDATED) for outcome in some):
            with catalogue.changing(Action.IMPORT_SHEET, report.photos.series) as change:
                some = _settle(plan, steps, change.db, change)
        outcomes += some
        report.outcomes += some
        yield Progress(stage, done, len(plan.steps))

    wanted = [
        (source, outcome)
        for step, outcome in zip(plan.steps, outcomes, strict=True)
        if outcome.status is not RowStatus.FAILED
        for source in step.photos.new
    ]
    owners = (outcome for _, outcome in wanted)

    def hear(photo: Arrival) -> None:
        owner = next(owners)
        count_photos(owner, photo.status is ArrivalStatus.ADDED)
        if photo.repeats or photo.is_likely_room:
            owner.flagged = [*owner.flagged, photo]
        if photo.error:
            message = tr("The photo {name} cannot be used: {cause}.")
            error = SheetError(message.format(name=as_text(photo.file.name), cause=photo.error))
            report.outcomes.append(failure(owner.row, owner.sku, error))

    if wanted:
        sources = [source for source, _ in wanted]
        yield from add_photos(catalogue, sources, descriptors, report.photos, hear)
    report.is_complete = True


def _settle(plan: SheetPlan, steps: Sequence[Step], db: Database, change: Change | None = None) -> list[RowOutcome]:
    """Without a `change`, it only tells."""
    outcomes = []
    for step, product in zip(steps, stored_products(db, [step.entry for step in steps]), strict=True):
        try:
            after = plan.merged(product, step.entry)
        except SheetError as error:
            outcomes.append(failure(step.entry.row, step.entry.sku, error))
            continue
        outcomes.append(outcome := compared(product, step.entry, after))
        outcome.missing_photos = step.photos.missing
        if change and not product:
            products.create(change, after.details, after.batches)
        elif change and product:
            if after.details != product.details:
                products.update(change, product.id, after.details)
            if after.batches != product.batches:
                products.set_batches(change, product.id, after.batches)
    return outcomes
