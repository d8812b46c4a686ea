"""The look at a sheet before it is imported. Every choice is followed by a fresh plan."""

from collections.abc import Callable
from dataclasses import replace
from gettext import gettext as tr
from gettext import ngettext
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.session import Session
from app.gui.sheets.columns_view import ColumnsView
from app.gui.sheets.outcomes_view import OutcomesView, most_pressing_first
from app.gui.sheets.owner_choice import OwnerChoice
from app.gui.sheets.remembered import recall_owner, recall_remappings, remember_owner, remember_remappings
from app.gui.sheets.settings_form import SettingsForm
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
from index.sheets.columns import Remapping
from index.sheets.photo_folder import PhotoFolder
from index.sheets.plan import RowOutcome, RowStatus, SheetPlan
from index.sheets.sides import SheetSettings
from index.sheets.table import SheetTable, read_table


class Forecast(NamedTuple):
    plan: SheetPlan
    outcomes: list[RowOutcome]
    summary: str
    doubts: set[Doubt | None]
    changes_something: bool


class PreviewDialog(Dialog):
    """Once accepted, its `plan` is the one on show."""

    def __init__(self, session: Session, path: Path, parent: QWidget) -> None:
        super().__init__(parent, tr("Import {}").format(as_text(path.name)), tr("Import"))
        self._shop = session.shop
        self._path = path
        self._table: SheetTable | None = None
        self._remappings: list[Remapping] = []
        self._folders: dict[Path | None, PhotoFolder] = {}
        self._worker = Worker(self)
        self.plan: SheetPlan | None = None
        self.about = Line(role="quiet")
        self.owner = OwnerChoice()
        self.columns = ColumnsView()
        self.form = SettingsForm(session.state.choices.currencies)
        self.summary = Line(role="strong")
        self.notes = Label(role="caution")
        self.notes.setWordWrap(True)
        self.outcomes = OutcomesView()

        for widget in (self.owner, self.about, self.columns, self.form, self.summary, self.notes, self.problem):
            self.column.addWidget(widget)
        self.column.addWidget(self.outcomes, stretch=1)
        self.column.addStretch()
        self.cancel.setAutoDefault(False)  # Or Enter would come to mean Cancel while Import is disabled.
        self.columns.hide()
        self.notes.hide()
        self.outcomes.hide()
        self.ask_for_size(1180, 690)

        pace = Pace()
        self._worker.progressed.connect(lambda step: self.summary.setText(pace.describe(step)))
        self._worker.failed.connect(lambda message: self._refuse(SheetError(message)))
        self.columns.filled.connect(self._make_plan)  # Any sooner, and the two would slow each other.
        self.columns.remapped.connect(self._remap)
        self.form.changed.connect(self._make_plan)
        self.owner.changed.connect(self._make_plan)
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
        encoding, worksheet = self.form.questions[Doubt.ENCODING].answer, self.form.worksheet.answer
        self._work(
            read_table(self._path, encoding=encoding, worksheets=[worksheet] if worksheet else ()), self._show_table
        )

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
        self.form.show_source(table.grid)

    def _remap(self, remapping: Remapping) -> None:
        if self._table:
            self._remappings.append(remapping)
            self._table = self._table.remapped([remapping])
            self.columns.show_meanings(self._table.columns)
            self._make_plan()

    def _make_plan(self) -> None:
        if self._table:
            with_photos = self.form.with_photos.isChecked()
            settings = replace(self.form.settings(), supplier=self.owner.answer or None)
            self._work(self._forecast(self._table, settings, self.form.folder, with_photos), self._show)

    def _forecast(
        self, table: SheetTable, settings: SheetSettings, chosen: Path | None, with_photos: bool
    ) -> Task[Forecast]:
        if with_photos and chosen not in self._folders:
            self._folders[chosen] = yield from imports.find_sheet_photos(self._shop, self._path, chosen)
        plan = yield from imports.plan_sheet(
            self._shop, table, settings, self._folders[chosen] if with_photos else None
        )
        outcomes = most_pressing_first(plan.outcomes)
        return Forecast(
            plan,
            outcomes,
            sheet_wording.summary(outcomes, is_done=False),
            {outcome.doubt for outcome in plan.failures},
            any(outcome.status in (RowStatus.CREATED, RowStatus.UPDATED) for outcome in outcomes),
        )

    def _show(self, forecast: Forecast) -> None:
        self.plan = forecast.plan
        self.columns.show_meanings(forecast.plan.columns)
        self.summary.setText(forecast.summary)
        question = tr("Say whose sheet this is, to import it.") if self.owner.answer is None else ""
        self.notes.setText(
            wording.joined(question, *forecast.plan.notes, _advice_on(forecast.plan.lacking), between=" ")
        )
        self.notes.setVisible(bool(self.notes.text()))
        self.outcomes.show_items(forecast.outcomes)
        self.outcomes.show()
        self.form.raise_doubts(forecast.doubts)
        self.confirm.setEnabled(forecast.changes_something and not question)

    def _refuse(self, error: SheetError) -> None:
        remedy = tr("Choose SKU above the column that has them.") if error.doubt is Doubt.COLUMNS else ""
        self.complain(wording.joined(str(error), remedy, between=" "))
        self.form.raise_doubts([error.doubt])
        for widget in (self.summary, self.notes, self.outcomes):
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


def _advice_on(lacking: set[str]) -> str:
    unit = tr("Some quantities have no unit: choose one above, or Match cannot tell whether they cover an order.")
    currency = tr("Some prices have no currency.")
    return wording.joined(unit if "unit" in lacking else "", currency if "currency" in lacking else "", between=" ")


def _or_its_error(task: Task[Result]) -> Task[Result | SheetError]:
    """A worker passes on only an error's words, and its doubt is needed too."""
    try:
        return (yield from task)
    except SheetError as error:
        return error
