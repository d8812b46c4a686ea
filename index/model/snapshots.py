"""An automatic backup, as staff choose among them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path


class Occasion(StrEnum):
    DAILY = "daily"
    MIGRATION = "before-update"
    RESTORE = "before-restore"


@dataclass(frozen=True)
class Snapshot:
    path: Path
    made_at: datetime
    """In local time, as staff remember it."""
    occasion: Occasion
