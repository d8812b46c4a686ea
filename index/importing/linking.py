"""Which of our products a provider means. A code alone does not tell: two suppliers may use one."""

import re

from sqlite_utils import Database

from index.model.records import Details, Offer, Product
from index.model.text import fold, plain
from index.store import products


def product_meant(db: Database, offer: Offer, theirs: Details) -> Product | None:
    """It may have been removed."""
    sql = """SELECT products.id FROM offers JOIN products ON products.id = product_id
             WHERE offers.id IN (SELECT id FROM offers WHERE uuid = :uuid UNION
                 SELECT id FROM offers WHERE provider_id = :provider AND folded_code = :code
                     AND (uuid IS NULL OR :uuid IS NULL))
             ORDER BY offers.provider_id IS NOT :provider, removed_at NOT NULL, offers.id"""
    known = db.execute(sql, {"provider": offer.provider.id, "uuid": offer.uuid, "code": fold(offer.code)}).fetchone()
    known = known or db.execute("SELECT id FROM products WHERE uuid = ?", [offer.uuid]).fetchone()
    if not (known and products.present(db, known)) and (namesake := products.find(db, offer.code)):
        product = products.with_ids(db, namesake[:1])[namesake[0]]
        if _is_same_product(product, offer, theirs):
            return product
    return products.with_ids(db, known)[known[0]] if known else None


def is_plainly_another(one: Details, other: Details) -> bool:
    """Whether both have names, and the shorter has no more than half of its words in the other."""
    shorter, longer = sorted((_name(one), _name(other)), key=len)
    return bool(shorter) and 2 * len(shorter & longer) <= len(shorter)


def _is_same_product(ours: Product, offer: Offer, theirs: Details) -> bool:
    """Given that their code is its SKU."""
    if any(each.provider.id == offer.provider.id for each in ours.offers):
        return False
    if _one_holds_other(_name(ours.details), _name(theirs)):
        return True
    if offer.uuid:  # Another catalogue's SKUs are its own.
        return False
    if _one_holds_other(_words(ours.details.supplier), _words(offer.provider.name)):
        return True
    is_anothers = ours.provider or any(each.uuid is None for each in ours.offers)
    return not (is_anothers or is_plainly_another(ours.details, theirs))


def _one_holds_other(words: set[str], others: set[str]) -> bool:
    return bool(words and others) and (words <= others or others <= words)


def _name(details: Details) -> set[str]:
    return _words(details.name) - _words(details.sku)


def _words(text: str | None) -> set[str]:
    return set(re.findall(r"\w+", plain(text or "")))
