"""The kinds of photo that an import points out, and what can be done about each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject, Signal

from app.gui.session import Session
from app.service import deliveries, imports, stock
from app.wording import deliveries as delivery_wording
from index.importing.arrivals import Arrival, ImportReport
from index.model.changes import HistoryEntry
from index.model.records import Face

Remedy = Callable[[Collection[int]], HistoryEntry | None]


@dataclass(frozen=True)
class FlaggedPhoto:
    face: Face
    reason: str
    other: Face | None = None
    """To show beside it."""


@dataclass(frozen=True, kw_only=True)
class FlagWords:
    title: str
    remedy_one: str
    remedy_all: str
    remedied: str
    keep: str


class FlaggedPhotos(QObject):
    """They outlive the summary's dialog, which may be closed while a remedy is under way, and opened again."""

    settled = Signal()
    reopened = Signal(int)
    remedied = Signal(object)
    """What to call to undo it."""
    failed = Signal(str)

    def __init__(self, session: Session, words: FlagWords, doubts: Sequence[FlaggedPhoto], remedy: Remedy) -> None:
        super().__init__()
        self.words = words
        self.doubts = doubts
        self.decided: dict[int, bool] = {}
        """By their places in `doubts`: whether the remedy was taken."""
        self._session = session
        self._remedy = remedy

    def undecided(self) -> list[int]:
        return [place for place in range(len(self.doubts)) if place not in self.decided]

    def keep(self, place: int) -> None:
        self.decided[place] = False
        self.settled.emit()

    def remedy(self, places: Sequence[int]) -> None:
        def done(entry: HistoryEntry | None) -> None:
            self.decided.update(dict.fromkeys(places, True))
            self.settled.emit()
            if entry:
                self.remedied.emit(partial(self._undo, entry, places))

        photo_ids = [self.doubts[place].face.photo.id for place in places]
        self._session.edit(partial(self._remedy, photo_ids), done, self.failed.emit)

    def _undo(self, entry: HistoryEntry, places: Sequence[int]) -> None:
        def done(_: None) -> None:
            for place in places:
                self.decided.pop(place, None)
            self.reopened.emit(places[0])

        self._session.edit(partial(stock.undo, self._session.shop, entry), done, self.failed.emit)


def flagged_in(session: Session, report: ImportReport) -> list[FlaggedPhotos]:
    return [_near_duplicates(session, report), _set_aside(session, report), _room_scenes(session, report)]


def _near_duplicates(session: Session, report: ImportReport) -> FlaggedPhotos:
    def reason(arrival: Arrival, new: Face, old: Face) -> str:
        advice = "" if new.sku == old.sku else tr("Keep it if the two products are one design, in two sizes say.")
        return f"{delivery_wording.repetition(arrival)} {advice}".strip()

    words = FlagWords(
        title=tr("Near-duplicates"),
        remedy_one=tr("Remove the new photo"),
        remedy_all=tr("Remove all {:,}"),
        remedied=tr("Removed"),
        keep=tr("Keep it"),
    )
    doubts = [
        FlaggedPhoto(a.face, reason(a, a.face, a.repeats), a.repeats) for a in report.arrivals if a.face and a.repeats
    ]
    return FlaggedPhotos(session, words, doubts, partial(imports.remove_new_photos, session.shop, report, session.who))


def _set_aside(session: Session, report: ImportReport) -> FlaggedPhotos:
    words = FlagWords(
        title=tr("Made display-only"),
        remedy_one=tr("Match it after all"),
        remedy_all=tr("Match all {:,}"),
        remedied=tr("Matched"),
        keep=tr("Keep it display-only"),
    )
    doubts = [FlaggedPhoto(a.face, delivery_wording.room(a)) for a in report.arrivals if a.face and a.is_set_aside]
    return FlaggedPhotos(session, words, doubts, partial(deliveries.make_matched, session.shop, session.who))


def _room_scenes(session: Session, report: ImportReport) -> FlaggedPhotos:
    words = FlagWords(
        title=tr("Room scenes"),
        remedy_one=tr("Make it display-only"),
        remedy_all=tr("Make all {:,} display-only"),
        remedied=tr("Display only"),
        keep=tr("Keep matching it"),
    )
    rooms = [arrival for arrival in report.arrivals if arrival.is_likely_room and not arrival.is_set_aside]
    doubts = [FlaggedPhoto(arrival.face, delivery_wording.room(arrival)) for arrival in rooms if arrival.face]
    return FlaggedPhotos(session, words, doubts, partial(imports.make_display_only, session.shop, session.who))
