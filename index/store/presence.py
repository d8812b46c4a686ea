"""Any number of programs may have a catalogue open, but none while it is being restored.

The lock is SQLite's own, on an empty file: it can be shared on every system, and ends with its process.
"""

import os
import sqlite3
from gettext import gettext as tr
from pathlib import Path

from index.model.errors import UnavailableError
from index.store.database import WAIT_FOR_WRITER_SECONDS, is_damage

LOCK_NAME = "in-use.lock"
WAIT_FOR_OTHERS_SECONDS = 2.0


def among_others(folder: Path) -> sqlite3.Connection:
    """Held until it is closed."""
    refusal = tr("The catalogue is being restored. Try again when that has finished.")
    return _lock(folder, "BEGIN; SELECT * FROM sqlite_master", WAIT_FOR_WRITER_SECONDS, refusal)


def alone(folder: Path) -> sqlite3.Connection:
    refusal = tr("The catalogue is open in another window or command. Close that first.")
    return _lock(folder, "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", WAIT_FOR_OTHERS_SECONDS, refusal)


def _lock(folder: Path, script: str, patience: float, refusal: str) -> sqlite3.Connection:
    lock = sqlite3.connect(folder / LOCK_NAME, timeout=patience, check_same_thread=False)
    try:
        lock.executescript(script)
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UnavailableError(refusal) from error
        if not (is_damage(error) and (folder / LOCK_NAME).stat().st_size):
            raise
        # Emptied and not replaced, so that whoever holds it still does.
        os.truncate(folder / LOCK_NAME, 0)
        return _lock(folder, script, patience, refusal)
    return lock
