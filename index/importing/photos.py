"""Adding files to the catalogue.

Every core reads, describes and copies files; the caller's thread commits them one at a time, in order. So an import
may stop at any moment, and running it again passes quickly over what is already there.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from gettext import gettext as tr
from pathlib import Path
from secrets import token_hex

from descriptors.descriptor import Descriptor
from descriptors.matching import UnavailableError
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.reading.opening import inaccessible, opened
from descriptors.tasks import Progress, Task, on_every_core
from index.importing.sources import Source, as_text
from index.model.errors import CatalogueError
from index.model.records import Original
from index.store import products
from index.store.catalogue import Catalogue
from index.store.history import Action
from index.store.originals import content_hash
from index.store.thumbnails import SMALL

SUFFIX_OF_FORMAT = {
    "AVIF": ".avif",
    "BMP": ".bmp",
    "HEIF": ".heic",
    "JPEG": ".jpg",
    "PNG": ".png",
    "TIFF": ".tif",
    "WEBP": ".webp",
}


class Status(StrEnum):
    ADDED = "added"
    DUPLICATE = "duplicate"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    file: Path
    status: Status
    sku: str | None = None
    error: str | None = None
    original: Original | None = None


def add_photos(
    catalogue: Catalogue,
    sources: Sequence[Source],
    descriptors: Sequence[Descriptor],
    report: Callable[[Outcome], object],
    series: str | None = None,
) -> Task[list[str]]:
    """A file is reported once it is safely in the catalogue, or has failed. A display-only one gets no features.

    A descriptor that is unavailable is left for later. The result says why, for each such. The import is
    undone as a whole, along with any other change in `series`.
    """
    series = series or token_hex(8)
    ready, reasons = [], []
    for descriptor in descriptors:
        try:
            yield from descriptor.prepare()
            ready.append(descriptor)
        except UnavailableError as error:
            reasons.append(str(error))
    stage = tr("Adding photos")
    yield Progress(stage, 0, len(sources))
    with closing(on_every_core(partial(_take_in, catalogue, ready), sources)) as taken:
        for done, (source, original) in enumerate(zip(sources, taken, strict=True), start=1):
            if isinstance(original, Original):
                report(_commit(catalogue, source, original, series))
            else:
                report(Outcome(source.path, Status.FAILED, error=str(original)))
            yield Progress(stage, done, len(sources))
    return reasons


@contextmanager
def writing_to(catalogue: Catalogue) -> Iterator[None]:
    """Trouble with the catalogue's own disk would fail every file, so it ends the import."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        message = tr("Nothing more can be saved in {folder}: {cause}. What was added before is safe.")
        cause = getattr(error, "strerror", None) or str(error)
        raise CatalogueError(message.format(folder=catalogue.folder, cause=cause.lower())) from error


def _take_in(
    catalogue: Catalogue, descriptors: Sequence[Descriptor], source: Source
) -> Original | UnreadablePictureError:
    """Store the file and its features, as far as they are not stored yet."""
    try:
        original = identify(source.path)
        with writing_to(catalogue):
            _store(catalogue, source.path, original, () if source.display_only else descriptors)
    except UnreadablePictureError as error:
        return error
    return original


def identify(path: Path) -> Original:
    # The header comes first, so that a long video is refused without being read.
    try:
        with opened(path) as image, path.open("rb") as file:
            return Original(content_hash(file), SUFFIX_OF_FORMAT[str(image.format)])
    except OSError as error:
        raise inaccessible(error) from error


def _store(catalogue: Catalogue, path: Path, original: Original, descriptors: Sequence[Descriptor]) -> None:
    missing = [d for d in descriptors if catalogue.features.missing(d, [original.hash])]
    is_kept = catalogue.originals.is_sound(original)
    if missing or not is_kept:
        picture = read_picture(catalogue.originals.path(original) if is_kept else path)
        if not is_kept:
            catalogue.originals.keep(path, original)
            catalogue.thumbnails.put(original, SMALL, picture)
        catalogue.features.put(original.hash, {d: d.examine(picture) for d in missing})


def _commit(catalogue: Catalogue, source: Source, original: Original, series: str) -> Outcome:
    sku = source.product.sku
    with writing_to(catalogue), catalogue.changing(Action.ADD, series) as change:
        returning = None if products.find(change.db, sku) else products.removed_with(change.db, sku, original)
        if returning:
            products.bring_back(change, returning)
        found = products.find(change.db, sku)
        product_id, sku = found or (products.create(change, source.product, source.batches), sku)
        file_name = source.file_name or as_text(source.path.name)
        is_new = products.add_photo(
            change, product_id, original, file_name, display_only=source.display_only, shade=source.shade
        )
    return Outcome(source.path, Status.ADDED if is_new or returning else Status.DUPLICATE, sku, original=original)
