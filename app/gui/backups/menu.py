"""The Catalogue menu's safe keeping, and the daily backup of a window that may stay open for weeks."""

from datetime import date, datetime
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from app.gui.backups.dialogs import ReportDialog, before_backup, before_merge
from app.gui.backups.restore_dialog import backup_files
from app.gui.session import Session
from app.gui.widgets.actions import action
from app.gui.widgets.activity import Activity
from app.gui.widgets.dialog import tell
from app.gui.widgets.files import choose_file, choose_where_to_save
from app.gui.worker import Worker, as_task
from app.service import backups
from app.wording import backups as words
from index.backups.backup import SUFFIX, Saved
from index.backups.findings import CheckFinding, CheckState, Part
from index.sharing.merge import MergeReport, Offer

FIRST_LOOK_MS = 5000
"""By then the window has opened and the model is warm."""
LOOK_EVERY_MS = 600_000


class BackupMenu(QObject):
    restore_wanted = Signal()
    damage_found = Signal()

    def __init__(self, session: Session, window: QMainWindow) -> None:
        super().__init__(window)
        self._session, self._shop, self._window = session, session.shop, window
        self.check = action(self, tr("&Check"), partial(self._check, repair=False))
        self.back_up = action(self, tr("&Back up to a file…"), self._ask_about_backup)
        self.restore = action(self, tr("Re&store a backup…"), self.restore_wanted.emit)
        self.merge = action(self, tr("&Merge a provider's file…"), self._choose_what_to_merge)
        self.actions = [self.check, self.back_up, self.restore, None, self.merge]
        self._worker = Worker(self)
        self._quiet = Worker(self)
        """For work that shows no progress, and should not wait for a long check or backup."""
        self._warned_on: date | None = None
        self.timer = QTimer(self, interval=FIRST_LOOK_MS)
        window.statusBar().addPermanentWidget(Activity(self._worker))

        self._worker.failed.connect(session.failed)
        for worker in window.findChildren(Worker):
            worker.damaged.connect(self.damage_found)
        self.timer.timeout.connect(self._back_up_if_due)
        self.timer.start()

    def _back_up_if_due(self) -> None:
        self.timer.setInterval(LOOK_EVERY_MS)
        self._quiet.run(as_task(partial(self._shop.back_up_if_due, datetime.now())), failed=self._warn)

    def _warn(self, problem: str) -> None:
        if self._warned_on != date.today():
            self._warned_on = date.today()
            tell(self._window, tr("Today's backup was not made"), problem)

    def _check(self, *, repair: bool) -> None:
        self._worker.run(backups.check(self._shop, repair=repair), self._report_check)

    def _report_check(self, findings: list[CheckFinding]) -> None:
        if any(finding.part is Part.DATABASE for finding in findings):
            self.damage_found.emit()
            return
        states = {finding.state for finding in findings}
        remedy = (
            tr("Repair") if CheckState.REPAIRABLE in states else tr("Tidy up") if CheckState.UNTIDY in states else ""
        )
        summary = tr("The database, every photo and the search indexes have been checked.")
        report = ReportDialog(
            self._window, words.verdict(findings), summary, list(map(words.finding, findings)), remedy
        )
        report.accepted.connect(partial(self._check, repair=True))
        report.open()

    def _ask_about_backup(self) -> None:
        dialog = before_backup(self._window, backups.shop_name(self._shop))
        dialog.accepted.connect(lambda: self._save(dialog.name.text()))
        dialog.open()

    def _save(self, shop_name: str) -> None:
        name = f"{''.join(c for c in shop_name if c.isalnum() or c in ' -').strip() or 'Swatchmatch'} {date.today()}"
        if path := choose_where_to_save(
            self._window, tr("Back up to a file"), name, {SUFFIX: tr("Swatchmatch backup")}
        ):
            self._worker.run(backups.back_up(self._shop, path, shop_name), partial(self._report_backup, path))

    def _report_backup(self, path: Path, saved: Saved) -> None:
        ReportDialog(self._window, tr("The backup is saved"), words.saved(saved, path), words.lost(saved.lost)).open()

    def _choose_what_to_merge(self) -> None:
        if path := choose_file(self._window, tr("Choose a supplier's or branch's file"), "backups", backup_files()):
            self._quiet.run(
                as_task(partial(backups.offer_in, self._shop, path)), partial(self._ask_about_merge, path), self._refuse
            )

    def _ask_about_merge(self, path: Path, offer: Offer) -> None:
        def start() -> None:
            task = backups.merge(
                self._shop, path, self._session.who, dialog.name.text(), even_if_older=bool(offer.newer_merged)
            )
            self._session.importing.run(task, self._report_merge, self._refuse)

        dialog = before_merge(self._window, offer)
        dialog.accepted.connect(start)
        dialog.open()

    def _refuse(self, problem: str) -> None:
        tell(self._window, tr("The file was not merged"), problem)

    def _report_merge(self, merged: MergeReport) -> None:
        lines = [*words.remarks(merged), *words.lost(merged.lost)]
        ReportDialog(self._window, tr("The file is merged"), words.merged(merged), lines).open()
