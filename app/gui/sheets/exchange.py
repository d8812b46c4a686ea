"""Importing and exporting stock sheets as the user sees it: choose, preview, wait, and hear how it went."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.session import Desk
from app.gui.sheets.outcomes_view import OutcomesView, most_pressing_first
from app.gui.sheets.preview import PreviewDialog
from app.gui.sheets.sweeps import postpone_full_sweeps, resume_full_sweeps
from app.gui.widgets.banner import Banner
from app.gui.widgets.dialog import Dialog
from app.gui.widgets.files import choose_file, choose_where_to_save
from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.wording import sheets as sheet_wording
from descriptors.tasks import Task
from index.importing.sources import as_text
from index.sheets import SUFFIXES
from index.sheets.exporting import export_sheet
from index.sheets.importing import Report, import_sheet
from index.sheets.plan import Outcome, Plan
from index.store.history import Entry


class SheetExchange(QObject):
    """Sheets that are dropped together are previewed in turn, each once the one before it is in."""

    def __init__(self, desk: Desk, page: QWidget) -> None:
        super().__init__(page)
        self._desk = desk
        self.banner = Banner()
        """Its own, or the news of photos that are added alongside would hide which rows failed."""
        self._page = page
        self._waiting: deque[Path] = deque()
        self._afterwards: deque[Callable[[], object]] = deque()
        self._undoable: Entry | None = None
        self._is_previewing = False
        self._report: Report | None = None
        """Of the import that is under way."""
        self.worker = Worker(self)
        """Of exports. An import takes its turn with those of photos, so that each stays one step of Undo."""
        self.worker.failed.connect(self.banner.say)
        desk.importing.idle.connect(self._sum_up)
        desk.changed.connect(self._withdraw_if_overtaken)
        self.destroyed.connect(resume_full_sweeps)

    def choose_and_import(self) -> None:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
        if path := choose_file(self._page, tr("Import a stock sheet"), "sheets", f"{tr('Stock sheets')} ({patterns})"):
            self.import_file(path)

    def import_file(self, path: Path) -> None:
        self._waiting.append(path)
        self._preview_next()

    def afterwards(self, act: Callable[[], object]) -> None:
        """Once no sheet is waiting, on show or being imported."""
        self._afterwards.append(act)
        self._preview_next()

    def choose_and_export(self) -> None:
        kinds = {".xlsx": tr("Excel workbook"), ".csv": tr("CSV file")}
        if path := choose_where_to_save(self._page, tr("Export a stock sheet"), tr("Stock"), kinds):
            self.worker.run(export_sheet(self._desk.catalogue, path), partial(self._say_saved, path))

    def _say_saved(self, path: Path, count: int) -> None:
        message = tr("Saved {products} in {file}.")
        self.banner.say(message.format(products=wording.products(count), file=as_text(path.name)))

    def _preview_next(self) -> None:
        if self._is_previewing or self._report:
            return
        if self._waiting:
            self._is_previewing = True
            postpone_full_sweeps()
            dialog = PreviewDialog(self._desk, self._waiting.popleft(), self._page)
            dialog.finished.connect(lambda is_accepted: self._start(dialog.plan if is_accepted else None))
            dialog.open()
        else:
            resume_full_sweeps()
            while self._afterwards:
                self._afterwards.popleft()()

    def _start(self, plan: Plan | None) -> None:
        self._is_previewing = False
        if plan:
            self.banner.hide()
            report = self._report = Report()
            self._desk.importing.run(self._import(plan, report), self._sum_up, report.notes.append)
        self._preview_next()

    def _import(self, plan: Plan, report: Report) -> Task[Entry | None]:
        catalogue = self._desk.catalogue
        before = catalogue.to_undo()
        yield from import_sheet(catalogue, plan, catalogue.import_descriptors(), report)
        return entry if (entry := catalogue.to_undo()) != before else None

    def _sum_up(self, entry: Entry | None = None) -> None:
        """Of an import that was stopped or has failed, too."""
        report, self._report = self._report, None
        if not report:
            return
        stopped = "" if report.is_complete else tr("It stopped early: import the same sheet again to continue.")
        summary = sheet_wording.summary(report.outcomes, is_done=True)
        message = wording.joined(summary, *report.notes, stopped, between=" ")
        self.banner.say(message, tr("Details"), partial(self._list, summary, report.outcomes))
        self._undoable = entry
        if entry:
            self.banner.also_offer(tr("Undo"), partial(self._undo, entry))
        self._preview_next()

    def _withdraw_if_overtaken(self) -> None:
        if entry := self._undoable:
            state = self._desk.state
            if state.to_redo and state.to_redo.id == entry.id:
                self._undoable = None
                self.banner.hide()
            elif state.to_undo and state.to_undo.id > entry.id:
                self.banner.second_button.hide()

    def _undo(self, entry: Entry) -> None:
        self.banner.hide()
        self._desk.undo(entry)

    def _list(self, summary: str, outcomes: Sequence[Outcome]) -> None:
        dialog = Dialog(self._page, tr("What the sheet did"))
        dialog.column.addWidget(Label(summary, role="quiet"))
        dialog.column.addWidget(view := OutcomesView())
        view.show_items(most_pressing_first(outcomes))
        dialog.ask_for_size(1000, 520)
        dialog.open()
