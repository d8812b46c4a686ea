"""Watching the folder where the shop's phone or mail saves pictures."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.gui.memory import recall, remember
from app.gui.worker import Worker, as_task
from descriptors.pictures.reading import SUFFIXES

# Asking again and again, since a shared or synchronised folder may give no notice of its changes.
LOOK_EVERY_MS = 1500
DEPTH = 3


class NewPhoto(NamedTuple):
    time: int
    path: Path


class _Listing(NamedTuple):
    changed: int
    pictures: list[NewPhoto]
    folders: list[Path]


class Inbox(QObject):
    arrived = Signal(object)
    """The path of a picture that is newer than any before it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.folder: Path | None = None
        self.newest: NewPhoto | None = None
        self._offered_until = 0
        self._listings: dict[Path, _Listing] = {}
        self._looker = Worker(self)
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        if remembered := recall("inbox", ""):
            self.watch(Path(remembered))

    def watch(self, folder: Path | None) -> None:
        remember("inbox", str(folder or ""))
        self.folder, self.newest, self._offered_until, self._listings = folder, None, 0, {}
        self._looker.cancel()
        self._look()

    def _look(self) -> None:
        if self.folder and not self._looker.is_busy:
            self._looker.run(as_task(partial(_newest_in, self.folder, self._listings, DEPTH)), self._consider)

    def _consider(self, found: NewPhoto | None) -> None:
        """A photo is offered once, though its folder go away and come back."""
        self.newest = found
        if found and found.time > self._offered_until:
            self._offered_until = found.time
            self.arrived.emit(found.path)


def _newest_in(folder: Path, listings: dict[Path, _Listing], depth: int) -> NewPhoto | None:
    """A folder is read again only when it has changed. One that is away for now has nothing."""
    try:
        changed = folder.stat().st_mtime_ns
        if folder not in listings or listings[folder].changed != changed:
            listings[folder] = _listing(folder, changed)
    except OSError:
        return None
    _, pictures, folders = listings[folder]
    below = (_newest_in(inner, listings, depth - 1) for inner in folders if depth)
    return max([*pictures, *filter(None, below)], default=None)


def _listing(folder: Path, changed: int) -> _Listing:
    pictures, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))
                elif entry.name.lower().endswith(SUFFIXES):
                    # A copy keeps the time when the photo was taken; its status tells when it came.
                    status = entry.stat()
                    pictures.append(NewPhoto(max(status.st_mtime_ns, status.st_ctime_ns), Path(entry)))
    return _Listing(changed, sorted(pictures)[-1:], folders)
