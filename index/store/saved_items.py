"""Saved studies and trained inspectors. They are users' work, so they are kept and backed up with the products."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from gettext import gettext as tr

from index.model.errors import CatalogueError
from index.store.catalogue import Catalogue
from index.store.database import fold

LARGEST_BYTES = 100_000_000


class Kind(StrEnum):
    STUDY = "study"
    INSPECTOR = "inspector"


@dataclass(frozen=True)
class Work:
    name: str
    tags: tuple[str, ...]
    saved_at: datetime


class Works:
    """Those of one kind, by name in any letter case. One that is removed or replaced keeps its row."""

    def __init__(self, catalogue: Catalogue, kind: Kind) -> None:
        self._catalogue = catalogue
        self._kind = kind

    def listed(self) -> list[Work]:
        """The latest first."""
        sql = "SELECT name, tags, saved_at FROM works WHERE kind = ? AND NOT is_removed ORDER BY id DESC"
        with self._catalogue.reading() as db:
            rows = db.execute(sql, [self._kind]).fetchall()
        return [Work(name, tuple(json.loads(tags)), datetime.fromisoformat(time)) for name, tags, time in rows]

    def load(self, name: str) -> bytes:
        with self._catalogue.reading() as db:
            found = db.execute(f"SELECT content FROM works WHERE {_NAMED}", [self._kind, fold(name)]).fetchone()
        if not found:
            raise CatalogueError(tr("Nothing is saved under the name “{}”.").format(name))
        return bytes(found[0])

    def has(self, name: str) -> bool:
        return any(fold(work.name) == fold(name) for work in self.listed())

    def save(self, name: str, content: bytes, tags: Sequence[str] = (), *, replace: bool = False) -> None:
        if not name.strip():
            raise CatalogueError(tr("It needs a name."))
        if len(content) > LARGEST_BYTES:
            raise CatalogueError(tr("It is too large to save: the most is {} MB.").format(LARGEST_BYTES // 1_000_000))
        with self._catalogue.writing() as db:
            if (
                db.execute(f"UPDATE works SET is_removed = 1 WHERE {_NAMED}", [self._kind, fold(name)]).rowcount
                and not replace
            ):
                raise CatalogueError(tr("The name “{}” is taken. Choose another, or replace that one.").format(name))
            row = self._kind, name.strip(), json.dumps(list(tags)), content
            db.execute("INSERT INTO works (kind, name, tags, content) VALUES (?, ?, ?, ?)", row)

    def remove(self, name: str) -> None:
        with self._catalogue.writing() as db:
            db.execute(f"UPDATE works SET is_removed = 1 WHERE {_NAMED}", [self._kind, fold(name)])

    def bring_back(self, name: str) -> None:
        """The latest of that name, if it was removed."""
        latest = "SELECT max(id) FROM works WHERE kind = ? AND fold(name) = ?"
        with self._catalogue.writing() as db:
            db.execute(f"UPDATE works SET is_removed = 0 WHERE id = ({latest})", [self._kind, fold(name)])


_NAMED = "kind = ? AND fold(name) = ? AND NOT is_removed"
