"""The meanings that staff gave to a sheet's columns hold for the next sheet with the same headings."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from app.gui.memory import recall, remember
from index.model.units import LengthUnit
from index.sheets.columns import Column, Remapping
from index.sheets.headings import Meaning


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


def _key(columns: Sequence[Column]) -> str:
    headings = json.dumps([column.heading for column in columns])
    return f"sheets/{sha256(headings.encode()).hexdigest()[:16]}"
