"""Adding files to the catalogue.

Every core reads, describes and copies files; the caller's thread commits them one at a time, in order. So an import
may stop at any moment, and running it again passes quickly over what is already there.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from descriptors.descriptor import Descriptor
from descriptors.errors import MissingModelError
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.tasks import Progress, Task, on_every_core
from index.importing.arrivals import Arrival, ArrivalStatus, ImportReport
from index.importing.checks import CHECKED_BY, checked
from index.importing.sources import PhotoFile
from index.model.changes import Action
from index.model.records import SMALL, Original
from index.model.text import as_text
from index.search.near_duplicates import NearDuplicates, face_with
from index.store import products
from index.store.catalogue import Catalogue, writing_to
from index.store.originals import identify


def add_photos(
    catalogue: Catalogue,
    files: Sequence[PhotoFile],
    descriptors: Sequence[Descriptor],
    report: ImportReport,
    hear: Callable[[Arrival], object] = lambda arrival: None,
) -> Task[None]:
    """Add and check each file, and report it once it is safely in the catalogue or has failed.

    A display-only file gets no features, and a product that already has it stops matching by it.
    """
    stock, ready = NearDuplicates(catalogue), list(CHECKED_BY)
    with writing_to(catalogue):
        yield from stock.look_over_stock()
    for descriptor in descriptors:
        try:
            yield from descriptor.prepare()
            ready.append(descriptor)
        except MissingModelError as error:
            report.postponed.append(error)
    stage = tr("Adding photos")
    yield Progress(stage, 0, len(files))
    with closing(on_every_core(partial(_take_in, catalogue, ready), files)) as taken:
        for done, (file, original) in enumerate(zip(files, taken, strict=True), start=1):
            if isinstance(original, Original):
                arrival = _commit(catalogue, file, original, report.series)
                if arrival.status is ArrivalStatus.ADDED and not file.display_only:
                    arrival = checked(catalogue, stock, arrival, original)
            else:
                arrival = Arrival(file.path, ArrivalStatus.FAILED, error=str(original))
            report.arrivals.append(arrival)
            hear(arrival)
            yield Progress(stage, done, len(files))


def _take_in(
    catalogue: Catalogue, descriptors: Sequence[Descriptor], file: PhotoFile
) -> Original | UnreadablePictureError:
    """Store the file and its features, as far as they are not stored yet."""
    try:
        original = identify(file.path)
        with writing_to(catalogue):
            _store(catalogue, file.path, original, () if file.display_only else descriptors)
    except UnreadablePictureError as error:
        return error
    return original


def _store(catalogue: Catalogue, path: Path, original: Original, descriptors: Sequence[Descriptor]) -> None:
    missing = [d for d in descriptors if catalogue.features.missing(d, [original.hash])]
    is_kept = catalogue.originals.is_sound(original)
    if missing or not is_kept:
        picture = read_picture(catalogue.originals.path(original) if is_kept else path)
        if not is_kept:
            catalogue.originals.keep(path, original)
            catalogue.thumbnails.put(original, SMALL, picture)
        catalogue.features.put(original.hash, {d: d.examine(picture) for d in missing})


def _commit(catalogue: Catalogue, file: PhotoFile, original: Original, series: str) -> Arrival:
    sku = file.product.sku
    with writing_to(catalogue), catalogue.changing(Action.ADD, series) as change:
        returning = None if products.find(change.db, sku) else products.removed_with(change.db, sku, original)
        if returning:
            products.mark_present(change, returning)
        found = products.find(change.db, sku)
        product_id, sku = found or (products.create(change, file.product, file.batches), sku)
        file_name = file.file_name or as_text(file.path.name)
        is_new = products.add_photo(
            change, product_id, original, file_name, display_only=file.display_only, shade=file.shade
        )
        if file.display_only and (face := face_with(change.db, original.hash, of_sku=sku)):
            change.update("photos", face.photo.id, {"display_only": True})
    status = ArrivalStatus.ADDED if is_new or returning else ArrivalStatus.DUPLICATE
    return Arrival(file.path, status, sku, display_only=file.display_only)
