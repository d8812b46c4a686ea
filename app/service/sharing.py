"""Dealings with other shops: giving our range, taking in theirs, and pricing by their prices."""

from decimal import Decimal
from pathlib import Path

from app.service.shop import Shop
from descriptors.tasks import Task
from index.importing import providers
from index.model.changes import HistoryEntry, Who
from index.model.records import Provider
from index.model.text import plain
from index.sharing import merge as merging
from index.sharing import senders
from index.sharing import share as sharing
from index.sharing.merge import MergeReport
from index.sharing.senders import MergePreview
from index.sharing.share import Shared
from index.store import offers


def share(
    shop: Shop, path: Path, name: str | None = None, *, prices: bool = False, stock: bool = False
) -> Task[Shared]:
    """`name` is the shop's, and is remembered."""
    return sharing.share(shop.catalogue, path, name, with_prices=prices, with_stock=stock)


def preview_merge(shop: Shop, path: Path, name: str = "") -> MergePreview:
    return senders.preview_of(shop.catalogue, path, name)


def merge(shop: Shop, path: Path, who: Who, name: str = "", *, even_if_older: bool = False) -> Task[MergeReport]:
    report = yield from merging.merge(shop.catalogue.by(who), path, name, even_if_older=even_if_older)
    shop.note_new_photos(shop.catalogue.import_descriptors())
    return report


def suppliers(shop: Shop) -> list[tuple[Provider, int]]:
    """The suppliers and branches that offer anything, each with its count of products."""
    with shop.catalogue.reading() as db:
        known = offers.providers(db)
        found = [(known[provider_id], count) for provider_id, count in offers.product_counts(db).items()]
    return sorted(found, key=lambda each: plain(each[0].name))


def set_mark_up(shop: Shop, name: str, percent: Decimal | None, who: Who) -> HistoryEntry | None:
    return providers.set_mark_up(shop.catalogue.by(who), name, percent)


def forget_supplier(shop: Shop, name: str, who: Who) -> HistoryEntry | None:
    return providers.forget(shop.catalogue.by(who), name)
