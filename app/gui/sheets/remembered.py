"""What staff said of a sheet holds for the next one like it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from app.gui.memory import recall, remember
from index.model.text import as_text, plain
from index.model.units import LengthUnit
from index.sheets.meanings.columns import Column, Remapping
from index.sheets.meanings.headings import Meaning
from index.sheets.tables.table import SheetTable


def remember_remappings(columns: Sequence[Column], remappings: Sequence[Remapping]) -> None:
    if remappings:
        remember(_key(columns), remappings)


def recall_remappings(columns: Sequence[Column]) -> list[Remapping]:
    with suppress(TypeError, ValueError):
        return [
            Remapping(heading, Meaning(meaning), unit and LengthUnit(unit))
            for heading, meaning, unit in recall(_key(columns), [])
            if any(column.heading == heading for column in columns)
        ]
    return []


def remember_owner(table: SheetTable, answer: str) -> None:
    remember(_owner_key(table), [answer])


def recall_owner(table: SheetTable) -> str | None:
    return next(map(str, recall(_owner_key(table), [])), None)


def _owner_key(table: SheetTable) -> str:
    """Our sheet and a supplier's may have the same headings, so the file's name counts too, less any date."""
    name = re.sub(r"[\W\d_]", "", plain(as_text(table.path.stem)))
    return f"{_key(table.columns)}-{sha256(name.encode()).hexdigest()[:8]}"


def _key(columns: Sequence[Column]) -> str:
    headings = json.dumps([column.heading for column in columns])
    return f"sheets/{sha256(headings.encode()).hexdigest()[:16]}"
