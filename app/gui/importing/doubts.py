"""The two kinds of photo that an import points out, and what can be done about each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject, Signal

from app.gui.session import Desk
from app.wording import deliveries as delivery_wording
from index.importing import remedies
from index.importing.delivery import Arrival
from index.search.near_duplicates import Face
from index.store.history import Entry

Remedy = Callable[[Collection[int]], Entry | None]


@dataclass(frozen=True)
class Doubt:
    face: Face
    reason: str
    other: Face | None = None
    """To show beside it."""


@dataclass(frozen=True, kw_only=True)
class Words:
    title: str
    remedy_one: str
    remedy_all: str
    remedied: str
    keep: str


class Doubts(QObject):
    """They outlive the summary's dialog, which may be closed while a remedy is under way, and opened again."""

    settled = Signal()
    reopened = Signal(int)
    remedied = Signal(object)
    """What to call to undo it."""
    failed = Signal(str)

    def __init__(self, desk: Desk, words: Words, doubts: Sequence[Doubt], remedy: Remedy) -> None:
        super().__init__()
        self.words = words
        self.doubts = doubts
        self.decided: dict[int, bool] = {}
        """By their places in `doubts`: whether the remedy was taken."""
        self._desk = desk
        self._remedy = remedy

    def undecided(self) -> list[int]:
        return [place for place in range(len(self.doubts)) if place not in self.decided]

    def keep(self, place: int) -> None:
        self.decided[place] = False
        self.settled.emit()

    def remedy(self, places: Sequence[int]) -> None:
        def done(entry: Entry | None) -> None:
            self.decided.update(dict.fromkeys(places, True))
            self.settled.emit()
            if entry:
                self.remedied.emit(partial(self._undo, entry, places))

        photo_ids = [self.doubts[place].face.photo.id for place in places]
        self._desk.edit(partial(self._remedy, photo_ids), done, self.failed.emit)

    def _undo(self, entry: Entry, places: Sequence[int]) -> None:
        def done(_: None) -> None:
            for place in places:
                self.decided.pop(place, None)
            self.reopened.emit(places[0])

        self._desk.edit(partial(self._desk.catalogue.undo, entry), done, self.failed.emit)


def near_duplicates(desk: Desk, series: str, arrivals: Sequence[Arrival]) -> Doubts:
    def reason(arrival: Arrival, new: Face, old: Face) -> str:
        advice = "" if new.sku == old.sku else tr("Keep it if the two products are one design, in two sizes say.")
        return f"{delivery_wording.repetition(arrival)} {advice}".strip()

    words = Words(
        title=tr("Near-duplicates"),
        remedy_one=tr("Remove the new photo"),
        remedy_all=tr("Remove all {:,}"),
        remedied=tr("Removed"),
        keep=tr("Keep it"),
    )
    doubts = [Doubt(a.face, reason(a, a.face, a.repeats), a.repeats) for a in arrivals if a.face and a.repeats]
    return Doubts(desk, words, doubts, partial(remedies.remove_new_photos, desk.catalogue, series))


def room_scenes(desk: Desk, arrivals: Sequence[Arrival]) -> Doubts:
    reason = tr(
        "A material is much the same all over, and this is not. "
        "A display-only photo is shown with its product, but cannot spoil matching."
    )
    words = Words(
        title=tr("Room scenes"),
        remedy_one=tr("Make it display-only"),
        remedy_all=tr("Make all {:,} display-only"),
        remedied=tr("Display only"),
        keep=tr("Keep matching it"),
    )
    doubts = [Doubt(arrival.face, reason) for arrival in arrivals if arrival.face and arrival.is_likely_room]
    return Doubts(desk, words, doubts, partial(remedies.make_display_only, desk.catalogue))
