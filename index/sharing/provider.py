"""What one provider's file does to the products here. They are known by their UUIDs, never by their SKUs."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database

from index.archives.manifest import Manifest
from index.model.records import Product
from index.sharing.receiving import Receipt, brought_up_to_date, free_sku, set_photos
from index.store import listings, products
from index.store.history import Change


class Fate(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REMOVED = "removed"
    """The provider no longer lists it."""
    STILL_STOCKED = "still-stocked"
    """The provider no longer lists it, but staff have recorded stock of their own."""
    LEFT_OUT = "left-out"
    """Staff removed it here, and it stays removed."""
    KEPT = "kept"
    """It is here already as our own, or from a provider whose word counts for more."""


@dataclass(frozen=True)
class MergeOutcome:
    fate: Fate
    sku: str
    """As it is here."""
    clash: str | None = None
    """The provider's SKU, if another product has that here."""


class Held(NamedTuple):
    id: int
    sku: str
    is_removed: bool
    provider_id: int | None
    file_made_at: str | None
    receipt: Receipt


def held_as(db: Database, uuid: str) -> Held | None:
    row = db.execute(
        """SELECT products.id, sku, removed_at NOT NULL, provider_id, file_made_at, received
           FROM products LEFT JOIN providers ON providers.id = provider_id WHERE products.uuid = ?""",
        [uuid],
    ).fetchone()
    return Held._make([*row[:-1], Receipt.read(row[-1])]) if row else None


@dataclass(frozen=True)
class Provider:
    id: int | None
    """None until its first file is merged."""
    name: str
    file_made_at: datetime

    def registered(self, db: Database, manifest: Manifest) -> "Provider":
        former_name = db.execute("SELECT name FROM providers WHERE uuid = ?", [manifest.source]).fetchone()
        db.execute(
            """INSERT INTO providers (uuid, name, file_made_at) VALUES (?, ?, ?)
               ON CONFLICT (uuid) DO UPDATE SET name = excluded.name, file_made_at = excluded.file_made_at""",
            [manifest.source, self.name, manifest.made_at.isoformat()],
        )
        [own_id] = db.execute("SELECT id FROM providers WHERE uuid = ?", [manifest.source]).fetchone()
        if former_name and former_name[0] != self.name:
            listings.renew(
                db, [each for [each] in db.execute("SELECT id FROM products WHERE provider_id = ?", [own_id])]
            )
        return replace(self, id=own_id)

    def speaks_for(self, held: Held, *, is_second_hand: bool) -> bool:
        """Nobody does for our own. Among providers, first hand counts before second, and then the later file."""
        if held.file_made_at is None:
            return False
        if held.provider_id == self.id:
            return True
        theirs = not held.receipt.is_second_hand, datetime.fromisoformat(held.file_made_at).timestamp()
        return (not is_second_hand, self.file_made_at.timestamp()) > theirs

    def withdraw(self, change: Change, held: Held) -> MergeOutcome:
        batches = products.with_ids(change.db, [held.id])[held.id].batches
        own = [batch for batch in batches if not held.receipt.covers(batch)]
        if any(batch.quantity for batch in own):
            products.set_batches(change, held.id, own)
            row = {"provider_id": self.id, "received": held.receipt.without_stock().text()}
            change.update("products", held.id, row)
            return MergeOutcome(Fate.STILL_STOCKED, held.sku)
        products.mark_removed(change, held.id)
        receipt = replace(held.receipt, is_withdrawn=True)
        change.update("products", held.id, {"provider_id": self.id, "received": receipt.text()})
        return MergeOutcome(Fate.REMOVED, held.sku)

    def receive(self, change: Change, theirs: Product) -> MergeOutcome:
        held, receipt = held_as(change.db, theirs.uuid), Receipt.of(theirs)
        if held is None:
            return self._add(change, theirs, receipt)
        if not self.speaks_for(held, is_second_hand=receipt.is_second_hand):
            return MergeOutcome(Fate.KEPT, held.sku)
        if held.is_removed and not held.receipt.is_withdrawn:
            return MergeOutcome(Fate.LEFT_OUT, held.sku)
        if (held.provider_id, held.receipt) != (self.id, receipt):
            sku, fate = self._update(change, held, theirs, receipt), Fate.ADDED if held.is_removed else Fate.UPDATED
        else:
            sku, fate = held.sku, Fate.UNCHANGED
        holder = products.find(change.db, theirs.details.sku)
        return MergeOutcome(fate, sku, theirs.details.sku if holder and holder[0] != held.id else None)

    def _add(self, change: Change, theirs: Product, receipt: Receipt) -> MergeOutcome:
        sku = free_sku(change, theirs.details.sku, self.name, None)
        row = {"uuid": theirs.uuid, "provider_id": self.id, "received": receipt.text()}
        product_id = change.insert("products", products.product_row(replace(theirs.details, sku=sku)) | row)
        products.set_batches(change, product_id, theirs.batches)
        set_photos(change, product_id, (), theirs.photos)
        return MergeOutcome(Fate.ADDED, sku, None if sku == theirs.details.sku else theirs.details.sku)

    def _update(self, change: Change, held: Held, theirs: Product, receipt: Receipt) -> str:
        ours = products.with_ids(change.db, [held.id])[held.id]
        new = brought_up_to_date(ours, held.receipt, theirs)
        sku = free_sku(change, new.details.sku, self.name, held.id)
        removed_at = {"removed_at": None} if held.is_removed else {}
        row = {"provider_id": self.id, "received": receipt.text()} | removed_at
        change.update("products", held.id, products.product_row(replace(new.details, sku=sku)) | row)
        products.set_batches(change, held.id, new.batches)
        set_photos(change, held.id, ours.photos, new.photos)
        return sku
