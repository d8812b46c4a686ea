"""Computing features for photos that are already in the catalogue."""

from collections.abc import Sequence
from contextlib import closing

from descriptors.descriptor import Descriptor
from descriptors.picture import Picture
from descriptors.reading import UnreadablePictureError, read_picture
from descriptors.tasks import Progress, Task, on_every_core
from index.catalogue import Catalogue
from index.errors import CatalogueError
from index.records import Original


def describe_missing(catalogue: Catalogue, descriptor: Descriptor, hashes: Sequence[str]) -> Task[None]:
    """Each photo is stored as it is done, so cancelling loses nothing."""

    def describe(content: str) -> None:
        catalogue.features.put(content, {descriptor: descriptor.examine(stock_picture(catalogue, content))})

    missing = catalogue.features.missing(descriptor, hashes)
    if not missing:
        return
    stage = f"Preparing “{descriptor.label}”"
    yield Progress(stage, 0, len(missing))
    with closing(on_every_core(describe, missing)) as described:
        for done, _ in enumerate(described, start=1):
            yield Progress(stage, done, len(missing))


def stock_picture(catalogue: Catalogue, content: str) -> Picture:
    with catalogue.reading() as db:
        suffix, file_name, sku = db.execute(
            """SELECT suffix, file_name, sku FROM originals
               JOIN photos ON original_id = originals.id JOIN products ON products.id = product_id
               WHERE hash = ? ORDER BY removed_at IS NOT NULL""",
            [content],
        ).fetchone()
    try:
        return read_picture(catalogue.originals.path(Original(content, suffix)))
    except UnreadablePictureError as error:
        raise CatalogueError(
            f"The catalogue's copy of {file_name} ({sku}) cannot be read: {error}. "
            "Add that photo again, or remove the product."
        ) from error
