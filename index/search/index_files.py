"""FAISS indexes on disk. A file's name says which catalogue it fits, and a checksum follows its content."""

import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple, Self

import faiss
import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from descriptors.files import replacing

LAYOUT = 2
"""Raised whenever a metric encodes vectors in another way. A file of another layout is outdated, not damaged."""


class IndexState(NamedTuple):
    """An original's id and random stamp. Originals are only ever appended, so it vouches for all earlier ones too."""

    id: int
    stamp: str

    @classmethod
    def latest(cls, db: Database) -> Self:
        return cls(*db.execute("SELECT id, stamp FROM originals ORDER BY id DESC LIMIT 1").fetchone())

    def is_true_of(self, db: Database) -> bool:
        return bool(db.execute("SELECT 1 FROM originals WHERE id = ? AND stamp = ?", self).fetchone())


def state_of(path: Path, db: Database) -> IndexState | None:
    """None if the file is of another layout, or of another history than this catalogue's."""
    named = re.fullmatch(rf"(\d{{1,18}})-(\w+)-v{LAYOUT}", path.stem)
    return state if named and (state := IndexState(int(named[1]), named[2])).is_true_of(db) else None


def write(folder: Path, index: Any, state: IndexState) -> Path:
    with replacing(path := folder / f"{state.id}-{state.stamp}-v{LAYOUT}.faiss") as file:
        faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))
        file.flush()
        file.write(_checksum(np.memmap(file.name, mode="r")))
    return path


def mapped(path: Path) -> Any | None:
    """None if the file is missing or damaged."""
    try:
        # NumPy maps the file, because FAISS's own file handling fails on Windows paths that are not ASCII.
        content = np.memmap(path, mode="r")
        if _checksum(content[:-4]) != content[-4:].tobytes():
            return None
        index: Any = faiss.read_index(faiss.ZeroCopyIOReader(faiss.swig_ptr(content), content.size))
    except (OSError, RuntimeError, ValueError):
        return None
    index.referenced_objects = [content]
    return index


def _checksum(content: NDArray[np.uint8]) -> bytes:
    """FAISS itself reads damaged vectors without a word."""
    return zlib.crc32(content.data).to_bytes(4, "little")
