"""Importing and exporting stock sheets as the user sees it: choose, preview, wait, and hear how it went."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.advice import explained
from app.gui.importing.doubts import FlaggedPhotos, flagged_in
from app.gui.importing.summary_dialog import SummaryDialog
from app.gui.session import Session
from app.gui.sheets.outcomes_view import OutcomesView, most_pressing_first
from app.gui.sheets.preview import PreviewDialog
from app.gui.widgets.actions import action, button_for
from app.gui.widgets.banner import Banner
from app.gui.widgets.dialog import Dialog
from app.gui.widgets.files import choose_file, choose_where_to_save
from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.service import imports
from app.wording import sheets as sheet_wording
from index.importing.arrivals import ImportReport
from index.model.changes import HistoryEntry
from index.model.text import as_text
from index.sheets import SUFFIXES
from index.sheets.importing import SheetReport
from index.sheets.plan import SheetPlan


class SheetExchange(QObject):
    """Sheets that are dropped together are previewed in turn, each once the one before it is in."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        self._session = session
        self.banner = Banner()
        """Its own, or the news of photos that are added alongside would hide which rows failed."""
        self._page = page
        self._waiting: deque[Path] = deque()
        self._afterwards: deque[Callable[[], object]] = deque()
        self._undoable: HistoryEntry | None = None
        self._is_previewing = False
        self._report: SheetReport | None = None
        """Of the import that is under way."""
        self.worker = Worker(self)
        """Of exports. An import takes its turn with those of photos, so that each stays one step of Undo."""
        self.worker.failed.connect(self.banner.say)
        session.importing.idle.connect(self._sum_up)
        session.changed.connect(self._withdraw_if_overtaken)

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
            self.worker.run(imports.export_sheet(self._session.shop, path), partial(self._say_saved, path))

    def _say_saved(self, path: Path, count: int) -> None:
        message = tr("Saved {products} in {file}.")
        self.banner.say(message.format(products=wording.products(count), file=as_text(path.name)))

    def _preview_next(self) -> None:
        if self._is_previewing or self._report:
            return
        if self._waiting:
            self._is_previewing = True
            dialog = PreviewDialog(self._session, self._waiting.popleft(), self._page)
            dialog.finished.connect(lambda is_accepted: self._start(dialog.plan if is_accepted else None))
            dialog.open()
        else:
            while self._afterwards:
                self._afterwards.popleft()()

    def _start(self, plan: SheetPlan | None) -> None:
        self._is_previewing = False
        if plan:
            self.banner.hide()
            report = self._report = SheetReport()
            task = imports.import_sheet(self._session.shop, plan, self._session.who, report)
            self._session.importing.run(task, self._sum_up, report.notes.append)
        self._preview_next()

    def _sum_up(self, entry: HistoryEntry | None = None) -> None:
        """Of an import that was stopped or has failed, too."""
        report, self._report = self._report, None
        if not report:
            return
        stopped = "" if report.is_complete else tr("It stopped early: import the same sheet again to continue.")
        summary = sheet_wording.summary(report.outcomes, is_done=True)
        message = wording.joined(summary, *report.notes, *map(explained, report.photos.postponed), stopped, between=" ")
        self.banner.say(message, tr("Details"), partial(self._list, summary, report))
        self._undoable = entry
        if entry:
            self.banner.also_offer(tr("Undo"), partial(self._undo, entry))
        self._preview_next()

    def _withdraw_if_overtaken(self) -> None:
        if entry := self._undoable:
            state = self._session.state
            if state.to_redo and state.to_redo.id == entry.id:
                self._undoable = None
                self.banner.hide()
            elif state.to_undo and state.to_undo.id > entry.id:
                self.banner.second_button.hide()

    def _undo(self, entry: HistoryEntry) -> None:
        self.banner.hide()
        self._session.undo(entry)

    def _list(self, summary: str, report: SheetReport) -> None:
        dialog = Dialog(self._page, tr("What the sheet did"))
        dialog.column.addWidget(Label(summary, role="quiet"))
        dialog.column.addWidget(view := OutcomesView())
        view.show_items(most_pressing_first(report.outcomes))
        if any(outcome.flagged for outcome in report.outcomes):
            review = partial(self._review, dialog, report.photos, flagged_in(self._session, report.photos))
            dialog.foot.addWidget(button_for(action(dialog, tr("Review the photos…"), review)))
            dialog.foot.addStretch()
        dialog.ask_for_size(1000, 520)
        dialog.open()

    def _review(self, parent: QWidget, report: ImportReport, flagged: Sequence[FlaggedPhotos]) -> None:
        dialog = SummaryDialog(parent, self._session.pictures, report.arrivals, flagged)
        dialog.take_back.hide()  # The photos are undone with the sheet.
        dialog.open()
