"""What a check has to tell."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Part(StrEnum):
    DATABASE = "database"
    PHOTOS = "photos"
    LISTINGS = "listings"
    FEATURES = "features"
    INDEXES = "indexes"
    LEFTOVERS = "leftovers"


class CheckState(StrEnum):
    LOST = "lost"
    """Only a backup, or the photo's own file, can mend it."""
    REPAIRABLE = "repairable"
    REPAIRED = "repaired"
    UNTIDY = "untidy"
    """Harmless, and a repair would sweep it away."""
    NOTE = "note"


@dataclass(frozen=True)
class CheckFinding:
    part: Part
    state: CheckState
    message: str

    @property
    def is_fault(self) -> bool:
        return self.state in (CheckState.LOST, CheckState.REPAIRABLE)


def is_sound(findings: Iterable[CheckFinding]) -> bool:
    return not any(finding.is_fault for finding in findings)
