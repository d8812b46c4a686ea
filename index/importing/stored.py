"""The photos that the catalogue has under a SKU, for comparing a delivery with them."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from index.model.records import Original
from index.model.text import as_text, fold
from index.store.catalogue import Catalogue
from index.store.originals import content_hash


class _Stored(NamedTuple):
    original: Original
    name: str
    is_face: bool


class StoredPhotos:
    """A removed product's count too, if no other has its SKU. With no catalogue there are none."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self._catalogue = catalogue
        self._of: defaultdict[str, list[_Stored]] = defaultdict(list)
        self._hashes: dict[Path, str] = {}
        if catalogue:
            sql = """SELECT folded_sku, hash, suffix, file_name, originals.id = original_id AND NOT display_only
                     FROM products JOIN photos ON products.id = product_id
                     JOIN originals ON originals.id IN (original_id, uncropped_id)
                     WHERE removed_at IS NULL
                        OR folded_sku NOT IN (SELECT folded_sku FROM products WHERE removed_at IS NULL)"""
            with catalogue.reading() as db:
                for sku, digest, suffix, name, is_face in db.execute(sql):
                    self._of[sku].append(_Stored(Original(digest, suffix), fold(name), is_face))

    def faces(self, sku: str) -> dict[Path, str]:
        """Each stored file with the name that it came under."""
        if not self._catalogue:
            return {}
        path_of = self._catalogue.originals.path
        return {path_of(photo.original): photo.name for photo in self._of[fold(sku)] if photo.is_face}

    def has_name(self, sku: str, file: Path) -> bool:
        return any(photo.name == fold(as_text(file.name)) for photo in self._of[fold(sku)])

    def has_file(self, sku: str, file: Path) -> bool:
        return any(photo.original.hash == self._hash(file) for photo in self._of[fold(sku)])

    def _hash(self, file: Path) -> str:
        if file not in self._hashes:
            self._hashes[file] = hash_of(file)
        return self._hashes[file]


def hash_of(path: Path) -> str:
    """Empty if it cannot be read."""
    with suppress(OSError):
        if path.is_file():  # Opening a pipe would wait for ever.
            with path.open("rb") as file:
                return content_hash(file)
    return ""
