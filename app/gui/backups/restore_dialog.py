"""Choosing a backup, and putting it in the catalogue's place."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app import wording
from app.gui.widgets.actions import action, button_for
from app.gui.widgets.activity import Activity
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.widgets.files import choose_file, choose_folder
from app.gui.worker import Worker, as_task
from app.service.backups import automatic_backups, describe_file, restore
from app.wording import backups as words
from index.archives.writing import SUFFIX
from index.backups.restore import Restored
from index.model.snapshots import Occasion, Snapshot

PATH = Qt.ItemDataRole.UserRole


def backup_files() -> str:
    return f"{tr('Swatchmatch backups')} (*{SUFFIX} *.db)"


class RestoreDialog(Dialog):
    """It has no parent, since the catalogue's window closes while it works."""

    starting = Signal()
    """The catalogue must be closed now."""
    ending = Signal(object)
    """With what was restored, if anything. It is still on show, so the program does not end for want of a window."""
    other_wanted = Signal(object)

    def __init__(self, folder: Path, *, is_damaged: bool) -> None:
        super().__init__(None, tr("The catalogue is damaged") if is_damaged else tr("Restore a backup"), tr("Restore"))
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.ask_for_size(640, 460)
        self._folder = folder
        self._restored: Restored | None = None
        self._worker = Worker(self)
        self.backups = QListWidget()
        self.backups.setAccessibleName(tr("Backups"))
        self.from_file = button_for(action(self, tr("Backup file…"), self._choose_file))
        self.other = button_for(action(self, tr("Another catalogue…"), self._choose_other))
        activity = Activity(self._worker)
        activity.cancel.hide()

        if is_damaged:
            self.column.addWidget(paragraph(tr("The list of products in {} cannot be read.").format(folder.absolute())))
        self._advice = paragraph(
            tr("Choose the backup to go back to. What is there now is kept, and so is every photo.")
        )
        for widget in (self._advice, self.backups, activity):
            self.column.addWidget(widget)
        self.foot.addWidget(self.from_file)
        self.foot.addWidget(self.other)
        self.foot.addStretch()
        self.other.setVisible(is_damaged)

        self.backups.currentRowChanged.connect(self._enable)
        self._worker.idle.connect(self._enable)
        self._worker.failed.connect(self.complain)
        self._worker.run(as_task(partial(automatic_backups, folder)), self._list)
        self._enable()

    def accept(self) -> None:
        self.complain("")
        self.starting.emit()
        self._worker.run(restore(self._folder, self.backups.currentItem().data(PATH)), self._finish)
        self._enable()

    def done(self, result: int) -> None:
        self._worker.stop()
        self.ending.emit(self._restored)
        super().done(result)

    def _finish(self, restored: Restored) -> None:
        self._restored = restored
        super().accept()

    def _enable(self) -> None:
        is_free = not self._worker.is_busy
        for widget in (self.backups, self.from_file, self.other):
            widget.setEnabled(is_free)
        self.confirm.setEnabled(is_free and self.backups.currentRow() >= 0)
        if is_free:
            (self.backups if self.backups.count() else self.from_file).setFocus()

    def _list(self, found: list[tuple[Snapshot, int | None]]) -> None:
        if not found:
            self._advice.setText(tr("There is no daily backup yet. Choose a backup file; what is there now is kept."))
        for snapshot, count in found:
            item = self._add(self.backups.count(), words.snapshot(snapshot, count), snapshot.path)
            if count is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            elif self.backups.currentRow() < 0 and snapshot.occasion is not Occasion.RESTORE:
                self.backups.setCurrentItem(item)

    def _add(self, row: int, text: str, path: Path) -> QListWidgetItem:
        self.backups.insertItem(row, item := QListWidgetItem(text))
        item.setData(PATH, path)
        item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))
        return item

    def _choose_file(self) -> None:
        if path := choose_file(self, tr("Choose a backup file"), "backups", backup_files()):
            self.complain("")
            self._worker.run(
                as_task(lambda: _described(path)), lambda text: self.backups.setCurrentItem(self._add(0, text, path))
            )
            self._enable()

    def _choose_other(self) -> None:
        if folder := choose_folder(self, tr("Choose a catalogue's folder, or a place for a new one"), "catalogues"):
            self.other_wanted.emit(folder)
            self.reject()


def _described(path: Path) -> str:
    if path.suffix == ".db":
        return path.name
    said = describe_file(path)
    return wording.joined(words.moment(said.made_at), wording.products(said.products), said.name, path.name)
