"""What each address gave when it was last fetched, so that it need not be fetched again."""

import re
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import Lock

from index.model.records import Original

_PICTURE = re.compile(r"([0-9a-f]{64})(\.[a-z]+)")
_MOVED = "moved:"


class FetchLog:
    """A cache, with a line for each answer. An address may hold a private token, so only its hash is kept."""

    def __init__(self, cache: Path) -> None:
        self._path = cache / "addresses.log"
        self._writing = Lock()

    def picture_at(self, address: str) -> Original | None:
        found = _PICTURE.fullmatch(self._answers.get(_key(address), ""))
        return Original(*found.groups()) if found else None

    def has_given(self, original: Original) -> bool:
        """Whether any address gave that picture."""
        return original.hash + original.suffix in self._given

    def moved_to(self, address: str) -> str | None:
        """The host that it was redirected to, and that had not been agreed to."""
        answer = self._answers.get(_key(address), "")
        return answer.removeprefix(_MOVED) if answer.startswith(_MOVED) else None

    def note_picture(self, address: str, original: Original) -> None:
        self._note(address, original.hash + original.suffix)

    def note_move(self, address: str, host: str) -> None:
        self._note(address, _MOVED + host)

    def _note(self, address: str, answer: str) -> None:
        with self._writing, suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"{_key(address)} {answer}\n")

    @cached_property
    def _given(self) -> set[str]:
        return set(self._answers.values())

    @cached_property
    def _answers(self) -> dict[str, str]:
        with suppress(OSError), self._path.open(encoding="ascii", errors="replace") as file:
            return {words[0]: words[1] for line in file if len(words := line.split()) == 2}
        return {}


def _key(address: str) -> str:
    return sha256(address.encode(errors="replace")).hexdigest()[:32]
