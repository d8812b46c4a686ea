"""Features and training features in a file: for each descriptor, a run of hashes, each with its numbers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from gettext import gettext as tr
from zipfile import ZipFile

import numpy as np

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import Progress, Task
from index.archives.archive import Archive, vectors_name
from index.model.errors import RefusedFileError
from index.store.features import ROWS_AT_ONCE, TABLES, FeatureStore

HASH_BYTES = 32
LARGEST_FEATURE = 1e15
"""Its square still fits the single precision that FAISS sums in."""

KINDS = [
    (table, each)
    for descriptor in DESCRIPTORS.values()
    for each in filter(None, (descriptor, descriptor.core))
    for table in TABLES
    if table == "features" or each.training_length
]


def is_usable(table: str, descriptor: Descriptor, numbers: object) -> bool:
    if not isinstance(numbers, bytes) or len(numbers) != _row_bytes(table, descriptor):
        return False
    values = np.frombuffer(numbers, descriptor.precision).astype(np.float32)
    # Chi-square is for counts. NaN fails either comparison.
    least = 0 if Distance.CHI_SQUARE in descriptor.distances else -LARGEST_FEATURE
    return bool(least <= values.min() and values.max() <= LARGEST_FEATURE)


def pages(store: FeatureStore, table: str, descriptor: Descriptor) -> Iterator[list[tuple[str, bytes]]]:
    after = ""
    while page := store.page(table, descriptor, after):
        yield page
        after = page[-1][0]


def write(file: ZipFile, store: FeatureStore, hashes: Mapping[str, str]) -> Task[None]:
    """`hashes` leads from each photo's in the store to the one that it has in the file."""
    for done, (table, descriptor) in enumerate(KINDS):
        if store.page(table, descriptor, ""):
            size = _row_bytes(table, descriptor)
            with file.open(vectors_name(table, descriptor), "w", force_zip64=True) as entry:
                for page in pages(store, table, descriptor):
                    yield Progress(tr("Saving the search data"), done, len(KINDS))
                    entry.writelines(
                        bytes.fromhex(hashes[key]) + row for key, row in page if key in hashes and len(row) == size
                    )


def adopt(archive: Archive, store: FeatureStore, hashes: Mapping[str, str]) -> Task[None]:
    """Store the file's numbers for those photos, under the hashes that they lead to. Ours are never replaced.

    Any that is unusable or of another version is computed when it is needed.
    """
    for done, (table, descriptor) in enumerate(KINDS):
        name, size = vectors_name(table, descriptor), HASH_BYTES + _row_bytes(table, descriptor)
        if name in archive.sizes and archive.sizes[name] % size == 0:
            with suppress(RefusedFileError):
                # Damage shows only in the checksum at the end, so the whole is read before any of it is believed.
                for _ in archive.pieces(name):
                    yield Progress(tr("Taking in the search data"), done, len(KINDS))
                for piece in archive.pieces(name, size * ROWS_AT_ONCE):
                    yield Progress(tr("Taking in the search data"), done, len(KINDS))
                    records = (piece[start : start + size] for start in range(0, len(piece), size))
                    rows = ((record[:HASH_BYTES].hex(), record[HASH_BYTES:]) for record in records)
                    usable = [
                        (hashes[key], row) for key, row in rows if key in hashes and is_usable(table, descriptor, row)
                    ]
                    store.adopt(table, descriptor, usable)


def _row_bytes(table: str, descriptor: Descriptor) -> int:
    length = descriptor.length if table == "features" else descriptor.training_length
    return length * np.dtype(descriptor.precision).itemsize
