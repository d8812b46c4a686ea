"""Which of a folder's files a product is to get."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from index.importing.sources import PhotoFile
from index.model.records import Details, Photo, Product
from index.model.text import fold
from index.sheets.entries import SheetEntry
from index.sheets.mentions import Mention
from index.sheets.photo_folder import PhotoFolder, hash_of
from index.store.originals import Originals


class Photos(NamedTuple):
    new: Sequence[PhotoFile] = ()
    missing: Sequence[str] = ()
    """Named by the sheet, but neither in the folder nor the product's already."""


def photos_for(
    entry: SheetEntry,
    product: Product | None,
    folder: PhotoFolder | None,
    by_sku: Mapping[str, Sequence[Path]],
    skus: Container[str],
    originals: Originals,
) -> Photos:
    """Those that the sheet names or, failing them all, those that are named after the SKU."""
    if folder is None:
        return Photos()
    had = product.photos if product else ()
    found: dict[Path, Mention] = {}
    missing = []
    for mention in entry.photos:
        if not mention.path or (mention.fingerprint and any(_is_named(photo, mention) for photo in had)):
            continue
        if path := folder.named(mention, fold(entry.sku), skus):
            found.setdefault(path, mention)
        elif not any(fold(photo.file_name) == fold(mention.path[-1]) for photo in had):
            missing.append(mention.path[-1])
    if len(missing) == len(entry.photos) and not any(mention.fingerprint for mention in entry.photos):
        found = dict.fromkeys(by_sku.get(fold(entry.sku), ()), Mention(()))
    new = [
        PhotoFile(
            path,
            Details(sku=entry.sku, name=entry.sku),
            display_only=mention.display_only,
            shade=mention.shade,
            file_name=mention.path[-1] if mention.fingerprint else "",
        )
        for path, mention in found.items()
        if not _is_among(path, had, originals)
    ]
    return Photos(new, missing)


def _is_named(photo: Photo, mention: Mention) -> bool:
    return any(file.hash.startswith(mention.fingerprint) for file in (photo.original, photo.uncropped) if file)


def _is_among(path: Path, photos: Sequence[Photo], originals: Originals) -> bool:
    """Only a file of the same size as one of them needs to be read."""
    files = [file for photo in photos for file in (photo.original, photo.uncropped) if file]
    with suppress(OSError):
        hashes = {file.hash for file in files if originals.path(file).stat().st_size == path.stat().st_size}
        return bool(hashes) and hash_of(path) in hashes
    return False
