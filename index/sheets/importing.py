"""Carrying out a plan, a few products at a time, so that other writers never wait long. One Undo reverts it all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr

from descriptors.descriptor import Descriptor
from descriptors.tasks import Progress, Task
from index.importing.arrivals import Arrival, ArrivalStatus, ImportReport
from index.model.changes import Action
from index.model.errors import SheetError
from index.sheets.effects.dropped import withdraw_line
from index.sheets.effects.sides import RowEffect, effects_of
from index.sheets.pictures.intake import Intake
from index.sheets.plan import RowOutcome, SheetPlan, Step, count_photos, failure, in_chunks, outcome_of
from index.store.catalogue import Catalogue, revision_of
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
        some = _settle(catalogue, plan, steps, report.photos.series)
        outcomes += some
        report.outcomes += some
        yield Progress(stage, done, len(plan.steps))
    if plan.settings.withdraws_dropped:
        yield from _withdraw_dropped(catalogue, plan, report)
    yield from _add_photos(catalogue, plan, outcomes, descriptors, report)
    report.is_complete = True


def _withdraw_dropped(catalogue: Catalogue, plan: SheetPlan, report: SheetReport) -> Task[None]:
    for done, offer_ids in in_chunks(list(plan.dropped)):
        with catalogue.changing(Action.IMPORT_SHEET, report.photos.series) as change:
            gone = [plan.dropped[each] for each in offer_ids if withdraw_line(change, each, plan.saved_at)]
        report.outcomes += gone
        yield Progress(tr("Withdrawing dropped lines"), done, len(plan.dropped))


def _add_photos(
    catalogue: Catalogue,
    plan: SheetPlan,
    outcomes: Sequence[RowOutcome],
    descriptors: Sequence[Descriptor],
    report: SheetReport,
) -> Task[None]:
    wanted = [(photo, outcome.sku) for outcome in outcomes for photo in outcome.new_photos]
    owners = [outcome for outcome in outcomes for _ in outcome.new_photos]

    def hear(at: int, photo: Arrival) -> None:
        count_photos(owner := owners[at], photo.status is ArrivalStatus.ADDED)
        if photo.repeats or photo.is_likely_room:
            owner.flagged = [*owner.flagged, photo]
        if photo.error:
            message = tr("The photo {name} cannot be used: {cause}.")
            error = SheetError(message.format(name=wanted[at][0].name, cause=photo.error))
            report.outcomes.append(failure(owner, error))

    if wanted:
        yield from Intake(catalogue, wanted, descriptors, report.photos, hear).run(plan.agreed_hosts)


def _settle(catalogue: Catalogue, plan: SheetPlan, steps: Sequence[Step], series: str) -> list[RowOutcome]:
    """Reading first spares the lock if nothing differs, and leaves other writers a gap if something does."""
    if not any(step.writes or step.photos.new for step in steps) and catalogue.revision() == plan.revision:
        return [step.outcome for step in steps]
    entries = [step.entry for step in steps]
    with catalogue.reading() as db:
        seen, effects = revision_of(db), list(effects_of(db, entries, plan.settings, plan.saved_at))
    if any(isinstance(effect, RowEffect) and effect.write for effect in effects):
        with catalogue.changing(Action.IMPORT_SHEET, series) as change:
            # Which SKU a supplier's row gets depends on the rows before it.
            is_stale = plan.settings.supplier is not None or revision_of(change.db) != seen
            fresh = effects_of(change.db, entries, plan.settings, plan.saved_at) if is_stale else effects
            effects = [_written(effect, change) for effect in fresh]
    return list(map(_outcome, steps, effects))


def _written(effect: RowEffect | SheetError, change: Change) -> RowEffect | SheetError:
    if isinstance(effect, RowEffect) and effect.write:
        effect.write(change)
    return effect


def _outcome(step: Step, effect: RowEffect | SheetError) -> RowOutcome:
    if isinstance(effect, SheetError):
        return failure(step.entry, effect)
    outcome = outcome_of(step.entry, effect, step.photos)
    return step.outcome if outcome == step.outcome else outcome  # One copy is enough.
