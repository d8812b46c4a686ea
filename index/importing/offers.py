"""Taking in what a supplier or a branch says of a product, from a price list or a file.

It goes into their offer. Our stock, price and cost are never written here. A product that they brought also follows
their description, in each part that staff have not changed.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from uuid import uuid4

from sqlite_utils import Database

from index.model.prices import marked_up
from index.model.receipts import Parts, Receipt, described_by, digest, parts_of
from index.model.records import Details, Offer, Product
from index.model.text import fold
from index.store import offers, products
from index.store.history import Change

FIGURES_REST_ON = tuple(f"detail:{name}" for name in ("unit", "currency", "includes_tax", "discontinued"))
SIZES = tuple(f"detail:{name}" for name in ("m2_per_box", "pieces_per_box", "width_mm", "length_mm"))


class Fate(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REMOVED = "removed"
    """The provider no longer lists it."""
    STILL_STOCKED = "still-stocked"
    """The provider no longer lists it, but it has figures of our own, or another provider."""
    LEFT_OUT = "left-out"
    """Staff removed it here, and it stays removed."""
    KEPT = "kept"
    """It is ours or another provider's, and only their offer stands beside it."""


@dataclass(frozen=True)
class Reception:
    """What taking in an offer would do."""

    fate: Fate
    ours: Product | None
    offer: Offer
    details: Details
    """Of our product afterwards."""
    receipt: Receipt | None
    """None unless this provider describes the product."""

    @property
    def is_offer_new(self) -> bool:
        return self.offer != offer_on(self.ours, self.offer)

    @property
    def is_offer_confirmed(self) -> bool:
        """A list of a later day says the same, and so outranks any that was made in between."""
        stored, as_of = offer_on(self.ours, self.offer), self.offer.as_of
        return bool(stored and stored.as_of and as_of and not stored.uuid and as_of.date() > stored.as_of.date())

    @property
    def price(self) -> Decimal | None:
        """Our selling price afterwards, which may follow the offer."""
        if not self.ours or not (self.ours.is_price_followed or self.details.price is None):
            return self.details.price
        standing = {each.id: each for each in (*self.ours.offers, self.offer)}
        found = marked_up(replace(self.ours, details=self.details, offers=tuple(standing.values())))
        return found[0] if found else self.details.price


def offer_on(product: Product | None, like: Offer) -> Offer | None:
    """The product's stored offer that the other would replace."""
    theirs = [each for each in (product.offers if product else ()) if each.provider.id == like.provider.id]
    by_code = (each for each in theirs if fold(each.code) == fold(like.code) and not (each.uuid and like.uuid))
    return next((each for each in theirs if like.uuid and each.uuid == like.uuid), None) or next(by_code, None)


def considered(
    db: Database, ours: Product | None, offer: Offer, description: Parts, silent_on: tuple[str, ...]
) -> Reception:
    """Parts that a description lacks are blanked, but for the kinds that it may be `silent_on`."""
    sent = {key: digest(part) for key, part in description.items()}
    if ours is None:
        sku = products.free_sku(db, offer.code, offer.provider.name)
        return Reception(Fate.ADDED, None, offer, described_by(description, Details(sku=sku, name=sku)), Receipt(sent))
    if stored := offer_on(ours, offer):
        offer = replace(offer, id=stored.id)
    provider_id, is_removed, before = _standing(db, ours.id)
    if is_removed and not before.is_withdrawn:
        return Reception(Fate.LEFT_OUT, ours, offer, ours.details, None)
    if provider_id is None or (provider_id != offer.provider.id and not is_removed):
        return Reception(Fate.KEPT, ours, offer, ours.details, None)
    standing = {key: each for key, each in before.digests.items() if key.startswith(silent_on)}
    receipt = replace(before, digests=standing | sent, is_withdrawn=False)
    details = _following(ours, before, description, receipt.digests)
    if is_removed:
        sku = products.free_sku(db, details.sku, offer.provider.name)
        return Reception(Fate.ADDED, ours, offer, replace(details, sku=sku), receipt)
    is_same = (details, offer, receipt) == (ours.details, stored, before)
    return Reception(Fate.UNCHANGED if is_same else Fate.UPDATED, ours, offer, details, receipt)


def receive(change: Change, reception: Reception) -> int:
    """Returns the id of our product."""
    product_id, offer = reception.ours.id if reception.ours else 0, reception.offer
    if reception.receipt:
        row = products.product_row(reception.details)
        row |= {"provider_id": offer.provider.id, "received": reception.receipt.text(), "removed_at": None}
        if product_id:
            change.update("products", product_id, row)
        else:
            product_id = change.insert("products", row | {"uuid": offer.uuid or str(uuid4())})
    if reception.fate is not Fate.LEFT_OUT and (reception.is_offer_new or reception.is_offer_confirmed):
        offers.put(change, product_id, offer)
    return product_id


def withdraw(change: Change, product_id: int, offer_id: int) -> tuple[Fate, str]:
    """Take an offer away. A product that was there for its sake alone is removed. Also returns the SKU."""
    change.delete("offers", offer_id)
    product = products.with_ids(change.db, [product_id])[product_id]
    provider_id, is_removed, receipt = _standing(change.db, product_id)
    others = [offer.provider.id for offer in product.offers]
    if provider_id and others and provider_id not in others:
        change.update("products", product_id, {"provider_id": others[0]})
    if is_removed or provider_id is None or others or product.has_own_figures:
        return Fate.STILL_STOCKED, product.details.sku
    products.mark_removed(change, product_id)
    change.update("products", product_id, {"received": replace(receipt, is_withdrawn=True).text()})
    return Fate.REMOVED, product.details.sku


def _standing(db: Database, product_id: int) -> tuple[int | None, bool, Receipt]:
    sql = "SELECT provider_id, removed_at NOT NULL, received FROM products WHERE id = ?"
    provider_id, is_removed, received = db.execute(sql, [product_id]).fetchone()
    return provider_id, is_removed, Receipt.read(received)


def _following(ours: Product, before: Receipt, description: Parts, still_sent: Container[str]) -> Details:
    parts, fixed = parts_of(ours.details), set[str]()
    if ours.has_own_figures:  # Or our 14.4 m² could turn into boxes.
        fixed = {*FIGURES_REST_ON, *(key for key in SIZES if key in parts)}
    gone = (key for key in before.digests if key not in still_sent)
    for key in (*description, *gone):
        held = digest(parts[key]) if key in parts else None
        if key in fixed or held != before.digests.get(key):
            continue
        if key in description:
            parts[key] = description[key]
        else:
            del parts[key]
    details = described_by(parts, ours.details)
    # A price that follows theirs is worked out afresh, and must not stay behind under another unit or currency.
    has_other_terms = (details.unit, details.currency) != (ours.details.unit, ours.details.currency)
    return replace(details, price=None) if has_other_terms else details
