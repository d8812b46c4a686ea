"""The look at a sheet before it is imported. Every choice is followed by a fresh plan."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from gettext import gettext as tr
from gettext import ngettext
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from app import wording
from app.gui.session import Session
from app.gui.sheets.columns_view import ColumnsView
from app.gui.sheets.notes_panel import NotesPanel
from app.gui.sheets.outcomes_view import OutcomesView, most_pressing_first
from app.gui.sheets.owner_choice import OwnerChoice
from app.gui.sheets.remembered import recall_owner, recall_remappings, remember_owner, remember_remappings
from app.gui.sheets.settings_form import LabelledChoice, SettingsForm
from app.gui.widgets.dialog import Dialog
from app.gui.widgets.text import Label, Line
from app.gui.worker import Worker, as_task
from app.service import imports, sharing
from app.wording import columns as column_wording
from app.wording import sheets as sheet_wording
from app.wording.pace import Pace
from descriptors.tasks import Result, Task
from index.model.errors import Doubt, SheetError
from index.model.text import as_text
from index.sheets.delivery import Delivery
from index.sheets.effects.sides import SheetSettings
from index.sheets.meanings.columns import Remapping
from index.sheets.meanings.headings import Meaning
from index.sheets.plan import RowOutcome, RowStatus, SheetPlan
from index.sheets.tables.table import SheetTable

CHANGES = (RowStatus.CREATED, RowStatus.UPDATED, RowStatus.WITHDRAWN)


class Forecast(NamedTuple):
    plan: SheetPlan
    outcomes: list[RowOutcome]
    summary: str
    doubts: set[Doubt | None]
    changes_something: bool
    photo_places: list[str]


class PreviewDialog(Dialog):
    """Once accepted, its `plan` is the one on show."""

    def __init__(self, session: Session, delivery: Delivery, parent: QWidget) -> None:
        super().__init__(parent, tr("Import {}").format(as_text(delivery.path.name)), tr("Import"))
        self._shop = session.shop
        self._delivery = delivery
        self._table: SheetTable | None = None
        self._remappings: list[Remapping] = []
        self._outcomes: list[RowOutcome] = []
        self._worker = Worker(self)
        self.plan: SheetPlan | None = None
        self.about = Line(role="quiet")
        self.owner = OwnerChoice()
        self.columns = ColumnsView()
        self.form = SettingsForm(session.state.choices.currencies)
        self.summary = Label(role="strong")
        self.summary.setWordWrap(True)
        self.shown = LabelledChoice(tr("Show"), _filters())
        self.notes = NotesPanel()
        self.outcomes = OutcomesView()

        self.about.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.column.addLayout(top := QHBoxLayout())
        top.addWidget(self.owner)
        top.addWidget(self.about, stretch=1)
        for widget in (self.columns, self.form, self.summary, self.problem):
            self.column.addWidget(widget)
        self.column.addLayout(below := QHBoxLayout(), stretch=1)
        below.addWidget(self.outcomes, stretch=1)
        below.addWidget(self.notes)
        self.foot.addWidget(self.shown)
        self.foot.addStretch()
        self.column.addStretch()
        self.cancel.setAutoDefault(False)  # Or Enter would come to mean Cancel while Import is disabled.
        for part in (self.columns, self.notes, self.outcomes, self.shown):
            part.hide()
        self.ask_for_size(1230, 720)

        pace = Pace()
        self._worker.progressed.connect(lambda step: self.summary.setText(pace.describe(step)))
        self._worker.failed.connect(lambda message: self._refuse(SheetError(message)))
        self.columns.filled.connect(self._make_plan)  # Any sooner, and the two would slow each other.
        self.columns.remapped.connect(self._remap)
        self.form.changed.connect(self._make_plan)
        self.owner.changed.connect(self._make_plan)
        self.notes.changed.connect(self._make_plan)
        self.shown.list.activated.connect(self._list)
        Worker(self).run(as_task(lambda: [each.name for each, _ in sharing.suppliers(self._shop)]), self.owner.suggest)
        self.form.source_changed.connect(self._read)
        self.summary.setText(tr("Reading the sheet…"))
        self._read()

    def accept(self) -> None:
        if self._table and self.confirm.isEnabled():
            remember_remappings(self._table.columns, self._remappings)
            remember_owner(self._table, self.owner.answer or "")
            super().accept()

    def _read(self) -> None:
        self._table = None
        form, encoding = self.form, self.form.questions[Doubt.ENCODING].answer
        reading = self._delivery.read(sheet=form.sheet.answer, encoding=encoding, worksheets=form.worksheets.answer)
        self._work(reading, self._show_table)

    def _show_table(self, table: SheetTable) -> None:
        self._remappings = recall_remappings(table.columns)
        self._table = table = table.remapped(self._remappings)
        self.owner.take(recall_owner(table))
        rows = ngettext("{:,} row", "{:,} rows", len(table.rows)).format(len(table.rows))
        self.about.setText(
            wording.joined(column_wording.layout(table.layout), rows, tr("Check what each column means"))
        )
        self.columns.show_table(table)
        self.about.show()
        if self.columns.isHidden():
            self.columns.show()
            self.columns.setFocus()
        self.form.show_zip(self._delivery.sheets)
        self.form.show_source(table)

    def _remap(self, remapping: Remapping) -> None:
        if self._table:
            self._remappings.append(remapping)
            self._table = self._table.remapped([remapping])
            self.columns.show_meanings(self._table.columns)
            self._make_plan()

    def _make_plan(self) -> None:
        if self._table:
            with_photos = self.form.with_photos.isChecked()
            supplier = self.owner.answer or None
            settings = replace(
                self.form.settings(),
                supplier=supplier,
                fetch_from=self.notes.agreed_hosts,
                withdraws_dropped=self.notes.withdraws_for(supplier),
            )
            self._work(self._forecast(self._table, settings, self.form.folder, with_photos), self._show)

    def _forecast(
        self, table: SheetTable, settings: SheetSettings, chosen: Path | None, with_photos: bool
    ) -> Task[Forecast]:
        folder = (yield from imports.find_sheet_photos(self._delivery, chosen)) if with_photos else None
        plan = yield from imports.plan_sheet(self._shop, table, settings, folder)
        outcomes = most_pressing_first([*plan.outcomes, *plan.dropped.values()])
        return Forecast(
            plan,
            outcomes,
            sheet_wording.summary(outcomes, is_done=False),
            {outcome.doubt for outcome in plan.failures},
            any(outcome.status in CHANGES for outcome in outcomes),
            sheet_wording.photo_places(outcomes),
        )

    def _show(self, forecast: Forecast) -> None:
        self.plan = forecast.plan
        self.columns.show_meanings(forecast.plan.columns)
        self.summary.setText(forecast.summary)
        question = tr("Say whose sheet this is, to import it.") if self.owner.answer is None else ""
        self._outcomes = forecast.outcomes
        self._list()
        self.outcomes.show()
        self.shown.show()
        self.form.raise_doubts(forecast.doubts)
        self.confirm.setEnabled(forecast.changes_something and not question)
        notes = list(filter(None, (question, *forecast.plan.notes, *_advice_on(forecast))))
        # Last, since taking a tick away asks for a new plan.
        self.notes.show_plan(forecast.plan, self.owner.answer or None, notes, forecast.photo_places)

    def _list(self) -> None:
        outcomes = list(filter(self.shown.answer, self._outcomes))
        self.outcomes.show_outcomes(outcomes, with_photos=any(outcome.new_photos for outcome in outcomes))

    def _refuse(self, error: SheetError) -> None:
        remedy = tr("Choose SKU above the column that has them.") if error.doubt is Doubt.COLUMNS else ""
        self.complain(wording.joined(str(error), remedy, between=" "))
        self.form.raise_doubts([error.doubt])
        self.form.show_zip(self._delivery.sheets)
        for widget in (self.summary, self.notes, self.outcomes, self.shown):
            widget.hide()
        self.about.setVisible(self._table is not None)
        self.columns.setVisible(self._table is not None)

    def _work(self, task: Task[Result], done: Callable[[Result], object]) -> None:
        self.plan = None
        self.confirm.setEnabled(False)
        self.complain("")
        self.summary.show()
        self._worker.replace(
            _or_its_error(task), lambda result: self._refuse(result) if isinstance(result, SheetError) else done(result)
        )


def _filters() -> dict[Callable[[RowOutcome], object] | None, str]:
    return {
        None: tr("Everything"),
        (lambda outcome: outcome.jump): tr("Large jumps in price"),
        (lambda outcome: outcome.error): tr("Rows left out"),
        (lambda outcome: outcome.status is RowStatus.UPDATED): tr("Updated products"),
        (lambda outcome: outcome.new_photos): tr("Products with new photos"),
        (lambda outcome: not outcome.row): tr("Dropped lines"),
    }


def _advice_on(forecast: Forecast) -> Iterator[str]:
    if Doubt.SHARED_CODE in forecast.doubts:
        message = tr("Different products share a code. If it takes several columns, choose “{}” above each.")
        yield message.format(column_wording.meanings()[Meaning.SKU_PART])
    if "unit" in forecast.plan.lacking:
        yield tr("Some quantities have no unit: choose one above, or Match cannot tell whether they cover an order.")
    if "currency" in forecast.plan.lacking:
        yield tr("Some prices have no currency.")


def _or_its_error(task: Task[Result]) -> Task[Result | SheetError]:
    """A worker passes on only an error's words, and its doubt is needed too."""
    try:
        return (yield from task)
    except SheetError as error:
        return error
