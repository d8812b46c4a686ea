"""New, open and recent catalogues."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from app.gui.memory import recall, remember
from app.gui.session import Session
from app.gui.widgets.actions import action, literal
from app.gui.widgets.dialog import tell
from app.gui.widgets.files import choose_folder
from app.service.shop import default_folder, is_catalogue

RECENT_KEPT = 8


def recent() -> list[Path]:
    return [Path(str(name)) for name in recall("catalogues/recent", [])]


def note_as_opened(folder: Path) -> None:
    remember("catalogues/recent", [str(each) for each in dict.fromkeys([folder, *recent()])][:RECENT_KEPT])


def place_for_new(folder: Path) -> Path:
    """A catalogue's own folders must not mingle with the user's."""
    place, number = folder, 0
    while place.exists() and any(place.iterdir()):
        number += 1
        place = folder / f"{tr('Swatchmatch catalogue')} {number if number > 1 else ''}".strip()
    return place


class CatalogueChooser(QObject):
    chosen = Signal(object)

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.new = action(self, tr("&New catalogue…"), self._start_new)
        self.open = action(self, tr("&Open catalogue…"), self._choose)
        self.recent = QMenu(tr("Open &recent"), window)
        for folder in dict.fromkeys([*recent(), *filter(is_catalogue, [default_folder()])]):
            if folder != session.shop.folder:
                self.recent.addAction(action(self, literal(str(folder)), partial(self._open, folder)))
        self.recent.setEnabled(not self.recent.isEmpty())
        self.actions = [self.new, self.open, self.recent.menuAction()]

    def _start_new(self) -> None:
        if not (folder := choose_folder(self._window, tr("Choose a folder for the new catalogue"), "catalogues")):
            return
        if is_catalogue(folder):
            message = tr("{} holds a catalogue already. Open it, or choose another folder.").format(folder)
            tell(self._window, tr("There is a catalogue there"), message)
            return
        self.chosen.emit(place_for_new(folder))

    def _choose(self) -> None:
        if folder := choose_folder(self._window, tr("Choose a catalogue's folder"), "catalogues"):
            self._open(folder)

    def _open(self, folder: Path) -> None:
        if is_catalogue(folder):
            self.chosen.emit(folder)
        else:
            message = tr("{} is not a catalogue's folder, or its disk is not connected.").format(folder)
            tell(self._window, tr("There is no catalogue there"), message)
