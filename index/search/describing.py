"""Computing features for photos that are already in the catalogue."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from gettext import gettext as tr

from descriptors.descriptor import Description, Descriptor
from descriptors.pictures.picture import Picture
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.tasks import Task, each_with_progress
from index.model.errors import LostPhotoError
from index.model.records import Original
from index.store.catalogue import Catalogue


def describe_missing(catalogue: Catalogue, descriptor: Descriptor, hashes: Sequence[str]) -> Task[None]:
    """Each photo is stored as it is done, so cancelling loses nothing."""
    missing = catalogue.features.missing(descriptor, hashes)
    yield from each_with_progress(_stage(descriptor), partial(_describe, catalogue, descriptor), missing)


def describe_readable(catalogue: Catalogue, descriptor: Descriptor, hashes: Sequence[str]) -> Task[None]:
    """A photo that has been lost is passed over."""

    def describe_one(photo_hash: str) -> None:
        with suppress(LostPhotoError):
            _describe(catalogue, descriptor, photo_hash)

    yield from each_with_progress(_stage(descriptor), describe_one, hashes)


def describe_afresh(catalogue: Catalogue, descriptor: Descriptor, hashes: Sequence[str]) -> Task[list[Description]]:
    """Describe the photos with their training features, which an import may push out of the store at once."""

    def describe_one(photo_hash: str) -> Description:
        description = descriptor.examine(stock_picture(catalogue, photo_hash))
        catalogue.features.put(photo_hash, {descriptor: description})
        return description

    return each_with_progress(_stage(descriptor), describe_one, hashes)


def _describe(catalogue: Catalogue, descriptor: Descriptor, photo_hash: str) -> None:
    store, picture = catalogue.features, stock_picture(catalogue, photo_hash)
    known = descriptor.core and store.description(descriptor.core, photo_hash)
    learner = descriptor.learner
    description = learner.extend(picture, known) if learner and known else descriptor.examine(picture)
    store.put(photo_hash, {descriptor: description})


def _stage(descriptor: Descriptor) -> str:
    return tr("Preparing “{}”").format(descriptor.label)


def stock_picture(catalogue: Catalogue, photo_hash: str) -> Picture:
    with catalogue.reading() as db:
        suffix, file_name, sku = db.execute(
            """SELECT suffix, file_name, sku FROM originals
               LEFT JOIN photos ON original_id = originals.id LEFT JOIN products ON products.id = product_id
               WHERE hash = ? ORDER BY removed_at IS NOT NULL""",
            [photo_hash],
        ).fetchone()
    try:
        return read_picture(catalogue.originals.path(Original(photo_hash, suffix)))
    except UnreadablePictureError as error:
        message = tr(
            "The catalogue's copy of {name} ({sku}) cannot be read: {cause}. Add that photo again, or remove it."
        )
        raise LostPhotoError(message.format(name=file_name, sku=sku, cause=error)) from error
