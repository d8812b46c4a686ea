"""What became of each file of an import."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from secrets import token_hex

from descriptors.errors import MissingModelError
from index.model.records import Face


class ArrivalStatus(StrEnum):
    ADDED = "added"
    DUPLICATE = "duplicate"
    FAILED = "failed"
    REMOVED = "removed"
    """Passed over, since staff have removed its product."""


@dataclass(frozen=True)
class Arrival:
    file: Path
    status: ArrivalStatus
    sku: str | None = None
    error: str | None = None
    display_only: bool = False
    face: Face | None = None
    """The photo, if it is new and was meant to be matched. Only such a one is checked."""
    repeats: Face | None = None
    """The stock photo that it is a copy of."""
    is_likely_room: bool = False

    @property
    def is_set_aside(self) -> bool:
        """Whether the import itself made it display-only, as a room."""
        return self.is_likely_room and self.display_only

    @property
    def is_same_file(self) -> bool:
        """Whether it is the photo that it repeats, byte for byte."""
        return bool(self.face and self.repeats and self.repeats.photo.original == self.face.photo.original)


@dataclass
class ImportReport:
    """Filled in as an import goes, so that it also tells of one that was stopped."""

    series: str = field(default_factory=partial(token_hex, 8))
    """Imports that share it are undone as one."""
    arrivals: list[Arrival] = field(default_factory=list)
    postponed: list[MissingModelError] = field(default_factory=list)
    """Why a descriptor was left for later, for each such."""
