"""Scratch folders and half-written files, and sweeping up those that a killed program left."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

ABANDONED_AFTER_SECONDS = 3600
"""A draft that is younger may be another program's work in hand."""
_OURS = re.compile(r"\.(swatchmatch-\w+|[0-9a-f]{32})\.part")


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A folder on the same disk, so that its files can be moved into place."""
    with TemporaryDirectory(prefix=".swatchmatch-", suffix=".part", dir=folder) as scratch:
        yield Path(scratch)


def is_abandoned(draft: Path) -> bool:
    with suppress(FileNotFoundError):
        return all(time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS for path in (draft, *draft.rglob("*")))
    return False


def sweep_drafts(folder: Path) -> None:
    """Delete our own abandoned drafts in a folder that may hold anything."""
    with suppress(OSError):
        delete_all(path for path in folder.glob(".*.part") if _OURS.fullmatch(path.name) and is_abandoned(path))


def delete_all(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
