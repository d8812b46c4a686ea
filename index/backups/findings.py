"""What a check has to tell."""

from dataclasses import dataclass
from enum import StrEnum


class Part(StrEnum):
    DATABASE = "database"
    PHOTOS = "photos"
    LISTINGS = "listings"
    FEATURES = "features"
    INDEXES = "indexes"
    LEFTOVERS = "leftovers"


class State(StrEnum):
    LOST = "lost"
    """Only a backup, or the photo's own file, can mend it."""
    REPAIRABLE = "repairable"
    REPAIRED = "repaired"
    UNTIDY = "untidy"
    """Harmless, and a repair would sweep it away."""
    NOTE = "note"


@dataclass(frozen=True)
class Finding:
    part: Part
    state: State
    message: str

    @property
    def is_fault(self) -> bool:
        return self.state in (State.LOST, State.REPAIRABLE)
