"""Carrying out a plan, a few products at a time, so that other writers never wait long. One Undo reverts it all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from gettext import gettext as tr

from sqlite_utils import Database

from descriptors.descriptor import Descriptor
from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival, ArrivalStatus, ImportReport
from index.importing.photos import add_photos
from index.model.changes import Action
from index.model.errors import SheetError
from index.model.records import Details
from index.model.text import as_text
from index.sheets.plan import RowOutcome, RowStatus, SheetPlan, Step, count_photos, failure, in_chunks, outcome_of
from index.sheets.sides import effects_of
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
            some, would_write = _settle(plan, steps, db)
        if would_write:
            with catalogue.changing(Action.IMPORT_SHEET, report.photos.series) as change:
                some, _ = _settle(plan, steps, change.db, change)
        outcomes += some
        report.outcomes += some
        yield Progress(stage, done, len(plan.steps))

    wanted = [
        (replace(source, product=Details(sku=outcome.sku, name=outcome.sku)), outcome)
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


def _settle(
    plan: SheetPlan, steps: Sequence[Step], db: Database, change: Change | None = None
) -> tuple[list[RowOutcome], bool]:
    """The steps' outcomes, and whether any has something to write. Without a `change`, it only tells."""
    outcomes, has_writing = [], False
    for step, effect in zip(
        steps, effects_of(db, [step.entry for step in steps], plan.settings, plan.saved_at), strict=True
    ):
        if isinstance(effect, SheetError):
            outcomes.append(failure(step.entry.row, step.entry.sku, effect))
            continue
        outcomes.append(outcome_of(step.entry, effect, step.photos))
        has_writing |= effect.write is not None
        if change and effect.write:
            effect.write(change)
    return outcomes, has_writing
