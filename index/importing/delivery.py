"""Adding a delivery of photos, and pointing out those that deserve a second look. Acting on that is up to staff."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from secrets import token_hex

import numpy as np

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.scenes import is_likely_room, unevenness
from descriptors.tasks import Task
from index.importing.photos import Outcome, Status, add_photos, writing_to
from index.importing.sources import Source
from index.search.near_duplicates import FINGERPRINT, Face, NearDuplicates, face_with
from index.store.catalogue import Catalogue
from index.store.history import Action

# Not registered, like the fingerprint.
UNEVENNESS = Descriptor(
    name="unevenness",
    label="Unevenness",
    summary="How much the parts of a picture differ.",
    family=Family.HYBRID,
    length=1,
    compute=lambda picture: np.array([unevenness(picture)]),
)


@dataclass(frozen=True)
class Arrival:
    """What became of a file."""

    outcome: Outcome
    display_only: bool = False
    """Staff asked for that."""
    face: Face | None = None
    """The photo, if it is new and will be matched."""
    repeats: Face | None = None
    is_likely_room: bool = False

    @property
    def is_same_file(self) -> bool:
        """As the photo that it repeats, byte for byte."""
        return self.repeats is not None and self.repeats.photo.original == self.outcome.original


def add_delivery(
    catalogue: Catalogue,
    sources: Sequence[Source],
    descriptors: Sequence[Descriptor],
    report: Callable[[Arrival], object],
    series: str | None = None,
    known: NearDuplicates | None = None,
) -> Task[list[str]]:
    """As `add_photos`. Besides, a display-only file that its product already has becomes display-only there.

    Whoever imports time and again keeps `known`, which spares looking over the stock each time.
    """
    series, stock = series or token_hex(8), known or NearDuplicates(catalogue)
    with writing_to(catalogue):
        yield from stock.look_over_stock()
    in_turn = iter(sources)

    def look_at(outcome: Outcome) -> None:
        report(_arrival(catalogue, stock, next(in_turn), outcome, series))

    return (yield from add_photos(catalogue, sources, [*descriptors, FINGERPRINT, UNEVENNESS], look_at, series))


def _arrival(catalogue: Catalogue, stock: NearDuplicates, source: Source, outcome: Outcome, series: str) -> Arrival:
    if outcome.original is None:
        return Arrival(outcome)
    with catalogue.reading() as db:
        face = face_with(db, outcome.original.hash, of_sku=outcome.sku)
    if face and source.display_only:
        with writing_to(catalogue), catalogue.changing(Action.ADD, series) as change:
            change.update("photos", face.photo.id, {"display_only": True})
    if face is None or source.display_only or outcome.status is Status.DUPLICATE:
        return Arrival(outcome, source.display_only)
    [[how_uneven]] = catalogue.features.get(UNEVENNESS, [outcome.original.hash])
    is_room = is_likely_room(float(how_uneven), source.path)
    return Arrival(outcome, face=face, repeats=stock.repeated_by(face), is_likely_room=is_room)
