"""Taking a provider's photos out of their file."""

from functools import partial
from gettext import gettext as tr

from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.reading.opening import opened
from descriptors.tasks import Task, each_with_progress
from index.archives import archive
from index.model.errors import RefusedFileError
from index.model.records import SMALL, Original
from index.store.catalogue import Catalogue
from index.store.originals import SUFFIX_OF_FORMAT, Originals


def take_photos(
    catalogue: Catalogue, packed: archive.Archive, wanted: set[Original], staged: Originals
) -> Task[set[Original]]:
    """None is moved in until all have proved to be what they claim. Returns those that the file lacks."""
    new = {original for original in wanted if not catalogue.originals.path(original).exists()}
    sent = [original for original in new if archive.photo_name(original) in packed.sizes]
    archive.need_room(catalogue.folder, sum(packed.sizes[archive.photo_name(original)] for original in sent))
    yield from each_with_progress(tr("Checking photos"), partial(_stage, catalogue, packed, staged), sent)
    yield from each_with_progress(tr("Adding photos"), partial(catalogue.originals.take_from, staged), sent)
    return new.difference(sent)


def _stage(catalogue: Catalogue, packed: archive.Archive, staged: Originals, original: Original) -> None:
    try:
        staged.write(packed.pieces(name := archive.photo_name(original)), original)
    except UnreadablePictureError as error:
        raise RefusedFileError(tr("{} is not the photo that its name vouches for").format(name)) from error
    try:
        with opened(staged.path(original)) as image:
            if SUFFIX_OF_FORMAT[str(image.format)] != original.suffix:
                raise UnreadablePictureError(tr("it is another kind of picture"))
        catalogue.thumbnails.put(original, SMALL, read_picture(staged.path(original)))
    except UnreadablePictureError as error:
        raise RefusedFileError(f"{name}: {error}") from error
