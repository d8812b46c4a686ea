"""The customer's photos and what staff have marked on them. Match and Compare show the same ones. None is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QImage

from app import wording
from app.gui.widgets.files import local_paths
from app.gui.widgets.pasting import as_file, copied_pictures, has_pictures
from app.gui.worker import Worker, as_task
from app.service.marks import Mark, Spot
from app.service.photos import CustomerPhoto, Reading, read
from app.service.shop import Shop
from descriptors.matching import Query
from descriptors.pictures.picture import Picture, Pixels
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.white import corrected
from descriptors.registry import DEFAULT
from descriptors.surfaces.surface import Surface
from descriptors.tasks import Task
from index.importing.sources import as_text
from index.store.thumbnails import on_neutral_grey

MOST_PHOTOS = 6
FOLLOW_HANDLES_MS = 150


@dataclass(eq=False)
class Shot:
    photo: CustomerPhoto
    """With its latest mark, which `reading` may not have caught up with."""
    as_taken: Pixels = field(repr=False)
    shown: Pixels = field(repr=False)
    """The whole photo, corrected if it has a white point."""
    reading: Reading | None = None
    """None at first, and while the mark makes no sense."""
    found: Sequence[Surface] = ()
    """The surfaces that were offered before anything was marked."""


class Enquiry(QObject):
    opened = Signal()
    """Other photos have taken the place of the former ones, or there are none."""
    changed = Signal()
    """`query` is new. It follows `opened` too."""
    troubled = Signal(str)
    """A photo or a mark cannot be used, or only roughly."""

    def __init__(self, shop: Shop, parent: QObject) -> None:
        super().__init__(parent)
        self._shop = shop
        self.shots: list[Shot] = []
        self._marked: list[Shot] = []
        self._unread: list[Shot] = []
        self._troubles = ""
        """Of photos that could not be opened. It is said again as the others' surfaces arrive, which would wipe it."""
        self._opener = Worker(self)
        self._finder = Worker(self)
        self._pause = QTimer(self, interval=FOLLOW_HANDLES_MS, singleShot=True)
        self._opener.failed.connect(self.troubled)
        self._pause.timeout.connect(self._read_next)
        self._finder.idle.connect(self._read_next)

    @property
    def query(self) -> Query | None:
        usable = [shot.reading.query for shot in self.shots if shot.reading]
        return Query.together(usable) if usable else None

    @property
    def photos(self) -> list[CustomerPhoto]:
        """Those that can be searched by."""
        return [shot.reading.photo for shot in self.shots if shot.reading]

    @property
    def is_finding_material(self) -> bool:
        return any(shot in self._unread for shot in self.shots)

    def can_take(self, data: QMimeData) -> bool:
        return has_pictures(data)

    def take(self, data: QMimeData) -> None:
        self.open(local_paths(data) or [QImage(data.imageData())])

    def paste(self) -> None:
        if data := copied_pictures():
            self.take(data)
        else:
            self.troubled.emit(tr("There is no picture to paste."))

    def open(self, sources: Sequence[Path | QImage]) -> None:
        """Start afresh. Several photos are taken to show one surface."""
        if sources:
            self._opener.replace(as_task(partial(_open_all, sources, MOST_PHOTOS)), self._start_with)

    def add(self, sources: Sequence[Path | QImage]) -> None:
        if sources:
            self._opener.run(as_task(partial(_open_all, sources, MOST_PHOTOS - len(self.shots))), self._go_on_with)

    def leave_out(self, shot: Shot) -> None:
        self.shots.remove(shot)
        if not self.shots:
            self.opened.emit()
        self.changed.emit()

    def clear(self) -> None:
        self._opener.cancel()
        self._start_with(([], []))

    def mark(self, shot: Shot, mark: Mark) -> None:
        """May be called at every move of a handle: the query follows a few times a second."""
        if isinstance(mark.selection, Spot) and not DEFAULT.is_prepared():
            self.troubled.emit(tr("Finding a surface needs the model of “Best match”. Drag a box instead."))
            return
        shot.photo = replace(shot.photo, mark=mark)
        if shot not in self._marked:
            self._marked.append(shot)
        if not self._pause.isActive():
            self._pause.start()

    def agree_with(self, readings: Sequence[Reading]) -> None:
        """A search may have known more of the stock, and so have chosen another surface than the one on show."""
        for shot in self.shots:
            for reading in readings:
                if (
                    shot.reading
                    and shot.reading.photo == reading.photo
                    and shot.reading.surfaces[0] != reading.surfaces[0]
                ):
                    self._take_reading(shot, (reading, shot.shown))

    def _start_with(self, opened: tuple[list[Shot], list[str]]) -> None:
        self._marked.clear()
        self._finder.cancel()
        self.shots, self._unread, self._troubles = [], [], ""
        self.opened.emit()
        self._go_on_with(opened)

    def _go_on_with(self, opened: tuple[list[Shot], list[str]]) -> None:
        shots, troubles = opened
        for waiting in (self.shots, self._marked, self._unread):
            waiting.extend(shots)
        self._read_next()
        self.changed.emit()
        if troubles:
            self._troubles = " ".join(troubles)
            self.troubled.emit(self._troubles)

    def _read_next(self) -> None:
        if self._marked and not (self._finder.is_busy or self._pause.isActive()):
            self._read(self._marked.pop(0))

    def _read(self, shot: Shot, trouble: str = "") -> None:
        done, failed = partial(self._take_reading, shot, trouble=trouble), partial(self._refuse_mark, shot)
        self._finder.run(_read_marked(self._shop, shot.photo, shot.as_taken), done, failed)

    def _take_reading(self, shot: Shot, outcome: tuple[Reading | None, Pixels], trouble: str = "") -> None:
        reading, shot.shown = outcome
        shot.reading = reading
        if reading and reading.photo.mark.selection is None:
            shot.found = reading.surfaces
        if shot in self._unread:
            self._unread.remove(shot)
            trouble = trouble or self._troubles
        if not self._unread:
            self._troubles = ""
        self.changed.emit()
        if trouble:
            self.troubled.emit(trouble)
        elif reading and reading.is_roughly_corrected:
            self.troubled.emit(tr("The white point is over-exposed, so the colours are only roughly corrected."))

    def _refuse_mark(self, shot: Shot, message: str) -> None:
        """A white point that is refused is dropped, and the selection is tried alone."""
        if (mark := shot.photo.mark).white:
            shot.photo = replace(shot.photo, mark=Mark(mark.selection))
            self._read(shot, message)
        else:
            self._take_reading(shot, (None, shot.as_taken), message)


def _read_marked(shop: Shop, photo: CustomerPhoto, as_taken: Pixels) -> Task[tuple[Reading, Pixels]]:
    reading = yield from read(shop, photo)
    return reading, corrected(Picture.whole(as_taken), reading.white).pixels if reading.white else as_taken


def _open_all(sources: Sequence[Path | QImage], room: int) -> tuple[list[Shot], list[str]]:
    shots, troubles = [], []
    for source in sources[:room]:
        name = as_text(source.name) if isinstance(source, Path) else tr("Pasted picture")
        try:
            shots.append(_open(source if isinstance(source, Path) else as_file(source), name))
        except UnreadablePictureError as error:
            troubles.append(wording.failure(error) if len(sources) == 1 else f"{name}: {error}.")
    if len(sources) > room:
        troubles.append(tr("At most {} photos of one surface are used.").format(MOST_PHOTOS))
    return shots, troubles


def _open(source: Path | bytes, name: str) -> Shot:
    photo = CustomerPhoto.open(source, name) if isinstance(source, Path) else CustomerPhoto(name, source)
    whole = on_neutral_grey(read_picture(photo.content, trim=False))
    return Shot(photo, whole, whole)
