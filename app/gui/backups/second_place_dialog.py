"""Choosing where each day's backup also goes."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.gui.widgets.actions import action, button_for
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.widgets.files import choose_folder
from app.wording import backups as words
from index.backups.second_place import SecondPlace


class SecondPlaceDialog(Dialog):
    chosen = Signal(object)
    """A folder, or None to stop."""

    def __init__(self, parent: QWidget, place: SecondPlace | None) -> None:
        super().__init__(parent, tr("Back up to a second disk"), tr("Choose a folder…"))
        purpose = tr(
            "The daily backups share the catalogue's disk. Choose a folder on another disk or a network share, and "
            "each day's backup goes there too, with the photos. Only new photos are copied."
        )
        self.column.addWidget(paragraph(purpose))
        self.column.addWidget(paragraph(words.second_place(place), "strong"))
        self.stop = button_for(action(self, tr("Stop backing up there"), partial(self._choose, None)))
        if place:
            self.column.addWidget(paragraph(str(place.folder), "quiet"))
            self.foot.addWidget(self.stop)
            self.foot.addStretch()
        if place and place.shares_disk:
            self.column.addWidget(paragraph(words.same_disk(), "caution"))

    def accept(self) -> None:
        if folder := choose_folder(self, tr("Choose a folder on another disk"), "second place"):
            self._choose(folder)

    def _choose(self, folder: Path | None) -> None:
        self.chosen.emit(folder)
        super().accept()
