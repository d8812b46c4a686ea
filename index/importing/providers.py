"""What staff decide about a supplier or a branch as a whole."""

from decimal import Decimal
from gettext import gettext as tr

from index.importing.offers import withdraw
from index.model.changes import Action, HistoryEntry
from index.model.errors import InvalidError, NotFoundError
from index.model.prices import marked_up
from index.model.records import Provider
from index.store import offers, products
from index.store.catalogue import Catalogue
from index.store.history import Change

LEAST_MARK_UP, MOST_MARK_UP = 0, 1000


def set_mark_up(catalogue: Catalogue, name: str, percent: Decimal | None) -> HistoryEntry | None:
    """Prices that the shop has not set follow theirs from now on. With None they become its own, as they are."""
    if percent is not None and not (percent.is_finite() and LEAST_MARK_UP <= percent <= MOST_MARK_UP):
        raise InvalidError(tr("A mark-up is from {} to {} percent.").format(LEAST_MARK_UP, MOST_MARK_UP))
    with catalogue.changing(Action.MARK_UP) as change:
        provider = _named(change, name)
        if percent == provider.mark_up:
            return None
        change.delete("mark_ups", provider.id or 0)
        offered = offers.offered_by(change.db, provider)
        if percent is None:
            for product in products.with_ids(change.db, offered).values():
                if product.is_price_followed and not marked_up(product):
                    products.stop_following(change, product.id)
        else:
            change.insert("mark_ups", {"id": provider.id, "percent": f"{percent:f}"})
        change.touched.update(offered)
    return catalogue.to_undo()


def forget(catalogue: Catalogue, name: str) -> HistoryEntry | None:
    """Withdraw all their offers, as if they had sent an empty file."""
    with catalogue.changing(Action.FORGET_PROVIDER) as change:
        sql = "SELECT product_id, id FROM offers WHERE provider_id = ?"
        for product_id, offer_id in change.db.execute(sql, [_named(change, name).id]).fetchall():
            withdraw(change, product_id, offer_id)
        return change.entry()


def _named(change: Change, name: str) -> Provider:
    if not (provider := offers.provider_named(change.db, name)):
        raise NotFoundError(tr("No supplier or branch is called “{}”.").format(name))
    return provider
