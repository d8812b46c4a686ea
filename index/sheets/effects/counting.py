"""What a row's count does to the one batch that it means."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from gettext import gettext as tr

from index.model.movements import LONG_AGO, Ledger, Movement, MovementKind, Objection, Recount, moment_of, recounted
from index.model.records import Batch
from index.model.text import fold
from index.sheets.files.cells import one_line
from index.sheets.rows.entries import Count

Place = tuple[str, str, str]
"""A shade, a calibre and a location, each blank if it is not known."""


def counted(batch: Batch, ledger: Ledger, count: Count, saved_at: datetime, notes: list[str]) -> Recount:
    given = count.batch
    codes = zip(("shade", "calibre", "location"), place_of(batch), place_of(given), strict=True)
    if relabelled := {name: getattr(given, name) for name, old, new in codes if new and new != old}:
        batch = replace(batch, **relabelled)
    if given.quantity is None:
        return Recount(batch if batch.id else replace(batch, counted_on=given.counted_on))
    found = recounted(batch, ledger, as_movement(count, saved_at), given.counted_on)
    if found.objection:
        notes.append(_message(found.objection).format(given=given.quantity, now=found.batch.quantity or 0))
    if count.is_undated and not batch.id:
        return found._replace(batch=replace(found.batch, counted_on=None))
    return found


def as_movement(count: Count, saved_at: datetime) -> Movement:
    day = count.batch.counted_on
    at = moment_of(day, saved_at) if day else LONG_AGO if count.is_undated else saved_at
    return Movement(kind=MovementKind.COUNTED, at=at, counted=count.batch.quantity, is_from_sheet=True)


def place_of(batch: Batch) -> Place:
    return _code(batch.shade), _code(batch.calibre), _code(batch.location)


@lru_cache(maxsize=4096)
def _code(text: str | None) -> str:
    """A CSV file that has been through Excel has 7 for 007, and one that has been through a script may have 7.0."""
    code = fold(one_line(text or ""))
    return (code.removesuffix(".0").lstrip("0") or "0") if code.removesuffix(".0").isdigit() else code


def _message(objection: Objection) -> str:
    match objection:
        case Objection.REPEATED:
            return tr("The last sheet said {given:,.10g} too, so it stays at {now:,.10g}. A new count needs a date.")
        case Objection.COUNTED_LATER:
            return tr("Its {given:,.10g} is older than the last count, so the stock stays at {now:,.10g}.")
    return tr("Stock has moved since its count of {given:,.10g}, which leaves {now:,.10g}.")
