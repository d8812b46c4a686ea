"""Saved studies and trained inspectors. They are users' work, so they are kept and backed up with the products."""

import json
from collections.abc import Sequence
from datetime import datetime
from gettext import gettext as tr

from index.model.errors import InvalidError, NameTakenError, NotFoundError
from index.model.records import SavedItem, SavedKind
from index.model.text import fold
from index.store.catalogue import Catalogue

LARGEST_BYTES = 100_000_000


class SavedItems:
    """The saved items of one kind, by name in any letter case. One that is removed or replaced keeps its row."""

    def __init__(self, catalogue: Catalogue, kind: SavedKind) -> None:
        self._catalogue = catalogue
        self._kind = kind

    def listed(self) -> list[SavedItem]:
        """The items that are not removed, the latest first."""
        sql = "SELECT name, tags, saved_at FROM works WHERE kind = ? AND NOT is_removed ORDER BY id DESC"
        with self._catalogue.reading() as db:
            rows = db.execute(sql, [self._kind]).fetchall()
        return [SavedItem(name, tuple(json.loads(tags)), datetime.fromisoformat(time)) for name, tags, time in rows]

    def load(self, name: str) -> bytes:
        with self._catalogue.reading() as db:
            found = db.execute(f"SELECT content FROM works WHERE {_NAMED}", [self._kind, fold(name)]).fetchone()
        if not found:
            raise _unknown(name)
        return bytes(found[0])

    def refuse_taken(self, name: str) -> None:
        if any(fold(item.name) == fold(name) for item in self.listed()):
            raise _taken(name)

    def save(self, name: str, content: bytes, tags: Sequence[str] = (), *, replace: bool = False) -> None:
        if not name.strip():
            raise InvalidError(tr("It needs a name."))
        if len(content) > LARGEST_BYTES:
            raise InvalidError(tr("It is too large to save: the most is {} MB.").format(LARGEST_BYTES // 1_000_000))
        with self._catalogue.writing() as db:
            if (
                db.execute(f"UPDATE works SET is_removed = 1 WHERE {_NAMED}", [self._kind, fold(name)]).rowcount
                and not replace
            ):
                raise _taken(name)
            row = self._kind, name.strip(), json.dumps(list(tags)), content
            db.execute("INSERT INTO works (kind, name, tags, content) VALUES (?, ?, ?, ?)", row)

    def remove(self, name: str) -> None:
        with self._catalogue.writing() as db:
            if not db.execute(f"UPDATE works SET is_removed = 1 WHERE {_NAMED}", [self._kind, fold(name)]).rowcount:
                raise _unknown(name)

    def bring_back(self, name: str) -> None:
        """Bring back the latest item of that name."""
        latest = "SELECT max(id) FROM works WHERE kind = ? AND fold(name) = ?"
        with self._catalogue.writing() as db:
            if not db.execute(
                f"UPDATE works SET is_removed = 0 WHERE id = ({latest})", [self._kind, fold(name)]
            ).rowcount:
                raise _unknown(name)


_NAMED = "kind = ? AND fold(name) = ? AND NOT is_removed"


def _unknown(name: str) -> NotFoundError:
    return NotFoundError(tr("Nothing is saved under the name “{}”.").format(name))


def _taken(name: str) -> NameTakenError:
    return NameTakenError(tr("The name “{}” is taken. Choose another.").format(name))
