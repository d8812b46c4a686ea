"""A change to the stock, as the history tells of it."""

from dataclasses import dataclass
from enum import StrEnum

Who = str
"""Who makes a change, as staff would know them: a user at a computer, or a phone's name."""


class Action(StrEnum):
    ADD = "add"
    EDIT = "edit"
    EDIT_PHOTOS = "edit-photos"
    MERGE = "merge"
    REMOVE = "remove"
    BRING_BACK = "bring-back"
    IMPORT_SHEET = "import-sheet"
    MAKE_BATCHES = "make-batches"
    MERGE_FILE = "merge-file"


@dataclass(frozen=True)
class HistoryEntry:
    id: int
    action: Action
    product_count: int
    sku: str
    """Of the first product that it touched."""
    made_by: Who | None
    """None for a change that an earlier release recorded."""
