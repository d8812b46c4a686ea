"""Making a delivery's room scenes display-only, unless that would leave a product with nothing to match by."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from index.importing.arrivals import Arrival
from index.importing.sources import PhotoFile
from index.model.changes import Action
from index.model.text import fold
from index.store.catalogue import Catalogue, writing_to


class Rooms:
    """A room may come before its product's surface. It then waits for that, and later arrivals wait behind it."""

    def __init__(self, catalogue: Catalogue, files: Sequence[PhotoFile], series: str) -> None:
        self._catalogue = catalogue
        self._series = series
        self._to_come = Counter(fold(file.product.sku) for file in files)
        self._waiting: deque[Arrival] = deque()
        self._photo_ids: set[int] = set()

    def settled_by(self, file: PhotoFile, arrival: Arrival) -> Iterator[Arrival]:
        """The arrivals that can be reported, now that this one is in."""
        self._to_come[fold(file.product.sku)] -= 1
        self._waiting.append(arrival)
        if arrival.face and arrival.is_likely_room:
            self._photo_ids.add(arrival.face.photo.id)
        while self._waiting and (settled := self._settled(self._waiting[0])):
            self._waiting.popleft()
            yield settled

    def unsettled(self) -> Sequence[Arrival]:
        """What an import that was stopped has yet to report."""
        return self._waiting

    def _settled(self, arrival: Arrival) -> Arrival | None:
        if not (arrival.face and arrival.is_likely_room):
            return arrival
        if not self._has_surface(arrival.face.sku):
            return None if self._to_come[fold(arrival.sku)] else arrival
        with writing_to(self._catalogue), self._catalogue.changing(Action.ADD, self._series) as change:
            change.update("photos", arrival.face.photo.id, {"display_only": True})
        return replace(arrival, display_only=True)

    def _has_surface(self, sku: str) -> bool:
        sql = """SELECT photos.id FROM photos JOIN products ON products.id = product_id
                 WHERE folded_sku = ? AND removed_at IS NULL AND NOT display_only"""
        with self._catalogue.reading() as db:
            return not self._photo_ids.issuperset([photo_id for [photo_id] in db.execute(sql, [fold(sku)])])
