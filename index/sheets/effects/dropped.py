"""The lines of a supplier's earlier lists that a new one lacks."""

from collections.abc import Container, Iterator
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from sqlite_utils import Database

from index.importing.offers import withdraw
from index.store import offers
from index.store.history import Change


class DroppedLine(NamedTuple):
    offer_id: int
    sku: str
    price: Decimal | None


def dropped_lines(db: Database, supplier: str, listed: Container[str], saved_at: datetime) -> Iterator[DroppedLine]:
    """`listed` are folded codes. What came in a later list, or in a shared file, is not this list's to drop."""
    if not (provider := offers.provider_named(db, supplier)):
        return
    sql = """SELECT folded_code, as_of, offers.id, sku, offers.price
             FROM offers JOIN products ON products.id = product_id
             WHERE offers.provider_id = ? AND offers.uuid IS NULL AND removed_at IS NULL ORDER BY offers.id"""
    for code, as_of, offer_id, sku, price in db.execute(sql, [provider.id]):
        if code not in listed and not _is_later(as_of, saved_at):
            yield DroppedLine(offer_id, sku, Decimal(price) if price else None)


def withdraw_line(change: Change, offer_id: int, saved_at: datetime) -> bool:
    """False if the offer has gone meanwhile, or a later list has renewed it."""
    found = change.db.execute("SELECT product_id, as_of FROM offers WHERE id = ?", [offer_id]).fetchone()
    if not found or _is_later(found[1], saved_at):
        return False
    withdraw(change, found[0], offer_id)
    return True


def _is_later(as_of: str | None, saved_at: datetime) -> bool:
    return as_of is not None and datetime.fromisoformat(as_of) > saved_at
