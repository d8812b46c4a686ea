"""The features of every original under every descriptor: slow to compute, but derived."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from descriptors.descriptor import Descriptor
from descriptors.distances import Vector, Vectors
from index.database import DatabaseFile

SCHEMA = """
    CREATE TABLE IF NOT EXISTS features (
        descriptor TEXT NOT NULL,
        hash TEXT NOT NULL,
        numbers BLOB NOT NULL,
        UNIQUE (descriptor, hash)
    );
"""


class FeatureStore:
    """Rows are keyed by a descriptor's identity, so those of another version are simply missing."""

    def __init__(self, path: Path) -> None:
        self._file = DatabaseFile(path, durable=False)
        try:
            self._create()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            self._file.close()
            for ending in ("", "-wal", "-shm"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
            self._create()

    def _create(self) -> None:
        self._file.enable_wal()
        with self._file.reading() as db:
            if db.table("features").exists():
                return
        with self._file.writing() as db:
            db.executescript(SCHEMA)

    def close(self) -> None:
        self._file.close()

    def missing(self, descriptor: Descriptor, hashes: Sequence[str]) -> list[str]:
        sql = """SELECT value FROM json_each(?)
                 WHERE NOT EXISTS (SELECT 1 FROM features WHERE descriptor = ? AND hash = value)"""
        with self._file.reading() as db:
            return [row[0] for row in db.execute(sql, [json.dumps(hashes), descriptor.identity])]

    def get(self, descriptor: Descriptor, hashes: Sequence[str]) -> Vectors:
        """One row for each hash, all of which must be present."""
        sql = "SELECT numbers FROM features WHERE descriptor = ? AND hash = ?"
        features = np.empty((len(hashes), descriptor.length), np.float32)
        with self._file.reading() as db:
            for row, content in zip(features, hashes, strict=True):
                row[:] = np.frombuffer(db.execute(sql, [descriptor.identity, content]).fetchone()[0], "<f4")
        return features

    def put(self, content: str, features: Mapping[Descriptor, Vector]) -> None:
        rows = [(descriptor.identity, content, f.astype("<f4").tobytes()) for descriptor, f in features.items()]
        with self._file.writing() as db:
            db.conn.executemany("INSERT OR REPLACE INTO features VALUES (?, ?, ?)", rows)
