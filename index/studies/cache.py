"""What studies have computed, filed by the pixels that it was computed from."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np
from platformdirs import user_cache_path

from descriptors.analysis.studies.specimens import Computed, Parts, timed
from index.model.errors import DamagedDatabaseError
from index.store.database import DatabaseFile

MOST_BYTES = 1_000_000_000
TABLE = """CREATE TABLE IF NOT EXISTS computed (
    key TEXT PRIMARY KEY, used REAL NOT NULL, seconds REAL NOT NULL, parts BLOB NOT NULL
)"""
PAST_THE_LIMIT = """SELECT id FROM (
    SELECT rowid AS id, sum(length(parts)) OVER (ORDER BY used DESC, rowid DESC) AS held FROM computed
) WHERE held > ?"""
TRIM_EVERY = 0.1
"""A share of the limit."""


class VectorCache:
    """Those used longest ago go first. A cache that is damaged or cannot be written costs only time."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._path = cache_path()
        self._most_bytes = most_bytes
        self._file = DatabaseFile(self._path, durable=False)
        self._used: list[str] = []
        self._added = 0
        self._is_damaged = False

    def __enter__(self) -> Self:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        self._attempt(self._file.enable_wal)
        self._attempt(lambda: self._write(TABLE))
        return self

    def __exit__(self, *error: object) -> None:
        self._attempt(self._trim)
        self._file.close()
        if self._is_damaged:
            for ending in ("", "-wal", "-shm"):
                with suppress(OSError):
                    Path(f"{self._path}{ending}").unlink()

    def has(self, key: str) -> bool:
        with suppress(sqlite3.Error, DamagedDatabaseError), self._file.reading() as db:
            return bool(db.execute("SELECT 1 FROM computed WHERE key = ?", [key]).fetchone())
        return False

    def recall(self, key: str, compute: Callable[[], Parts]) -> Computed:
        with suppress(sqlite3.Error, DamagedDatabaseError, ValueError, EOFError), self._file.reading() as db:
            if row := db.execute("SELECT seconds, parts FROM computed WHERE key = ?", [key]).fetchone():
                self._used.append(key)
                return Computed(_unpacked(row[1]), row[0])
        computed = timed(compute)
        self._attempt(lambda: self._keep(key, computed))
        return computed

    def _keep(self, key: str, computed: Computed) -> None:
        packed = BytesIO()
        for part in computed.parts:
            np.save(packed, part)
        sql = "INSERT OR REPLACE INTO computed VALUES (?, ?, ?, ?)"
        self._write(sql, key, time.time(), computed.seconds, packed.getvalue())
        self._added += packed.tell()
        if self._added > TRIM_EVERY * self._most_bytes:
            self._trim()

    def _trim(self) -> None:
        used, self._used, self._added, now = self._used, [], 0, time.time()
        with self._file.writing() as db:
            db.conn.executemany("UPDATE computed SET used = ? WHERE key = ?", [(now, key) for key in used])
            db.execute(f"DELETE FROM computed WHERE rowid IN ({PAST_THE_LIMIT})", [self._most_bytes])

    def _write(self, sql: str, *values: object) -> None:
        with self._file.writing() as db:
            db.execute(sql, values)

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            with suppress(sqlite3.Error):
                step()
        except DamagedDatabaseError:
            self._is_damaged = True


def cache_path() -> Path:
    return user_cache_path("swatchmatch", appauthor=False) / "studies.db"


def _unpacked(packed: bytes) -> Parts:
    file, parts = BytesIO(packed), []
    while file.tell() < len(packed):
        parts.append(np.load(file))
    return parts
