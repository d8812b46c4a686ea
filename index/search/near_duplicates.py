"""Finding the stock photo that a new one merely repeats."""

from collections.abc import Sequence
from gettext import gettext as tr

from sqlite_utils import Database

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import Distance, Vectors
from descriptors.pictures.copies import FINGERPRINT_LENGTH, balanced, candidates, fingerprint, likeness, turnings
from descriptors.pictures.picture import Picture, on_neutral_grey
from descriptors.tasks import Task, each_with_progress, finish
from index.model.records import SMALL, Face, Original, Photo
from index.search.allowed_photos import AllowedPhotos
from index.search.indexes import Indexes
from index.search.learning import LIVE_PHOTOS
from index.store.catalogue import Catalogue

NEAREST = 16

# Not registered: nobody matches by it. As a descriptor it is computed with the others and stored like them.
FINGERPRINT = Descriptor(
    name="fingerprint",
    label="Fingerprint",
    summary="The mean colour and coarse layout, as a thumbnail shows them.",
    family=Family.HYBRID,
    length=FINGERPRINT_LENGTH,
    compute=lambda picture: fingerprint(on_neutral_grey(picture)),
)


def face_with(db: Database, photo_hash: str, *, of_sku: str | None = None, other_than: int = 0) -> Face | None:
    """The earliest that shows the file with this hash."""
    found = db.execute(
        f"""SELECT sku, faces.id, suffix, file_name FROM {LIVE_PHOTOS}
            WHERE hash = ? AND faces.id != ? AND sku = coalesce(?, sku) ORDER BY faces.id LIMIT 1""",
        [photo_hash, other_than, of_sku],
    ).fetchone()
    return Face(found[0], Photo(found[1], Original(photo_hash, found[2]), found[3])) if found else None


class _Balanced:
    identity = FINGERPRINT.identity

    def vectors(self, features: Vectors) -> Vectors:
        return balanced(features)


class NearDuplicates:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._indexes = Indexes(catalogue, FINGERPRINT, AllowedPhotos(), _take_fingerprints)

    def look_over_stock(self) -> Task[None]:
        with self._catalogue.reading() as db:
            yield from self._indexes.complete(db, _Balanced(), Distance.L2)

    def repeated_by(self, new: Face) -> Face | None:
        """`new` is in the catalogue already."""
        original, features = new.photo.original, self._catalogue.features
        with self._catalogue.reading() as db:
            if same_file := face_with(db, original.hash, other_than=new.photo.id):
                return same_file
            [own] = features.get(FINGERPRINT, [original.hash])
            near = finish(self._indexes.near_any(db, _Balanced(), balanced(turnings(own)), Distance.L2, NEAREST))
            others = [photo_hash for photo_hash in near if photo_hash != original.hash]
            proposed = candidates(own, features.get(FINGERPRINT, others))
            rivals = [(face_with(db, others[row]), turns) for row, turns in proposed]
        return next((old for old, turns in rivals if old and self._is_copy(original, old.photo.original, turns)), None)

    def _is_copy(self, new: Original, old: Original, turns: int) -> bool:
        thumbnails = self._catalogue.thumbnails
        found = likeness(thumbnails.get(new, SMALL), thumbnails.get(old, SMALL), turns)
        return found is not None and found.is_copy


def _take_fingerprints(catalogue: Catalogue, descriptor: Descriptor, hashes: Sequence[str]) -> Task[None]:
    """From the thumbnails, which are many times quicker to read than the photos."""

    def take(photo_hash: str) -> None:
        with catalogue.reading() as db:
            [suffix] = db.execute("SELECT suffix FROM originals WHERE hash = ?", [photo_hash]).fetchone()
        thumbnail = Picture.whole(catalogue.thumbnails.get(Original(photo_hash, suffix), SMALL))
        catalogue.features.put(photo_hash, {descriptor: descriptor.examine(thumbnail)})

    yield from each_with_progress(tr("Looking over the stock"), take, catalogue.features.missing(descriptor, hashes))
