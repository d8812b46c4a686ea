"""Prices in other units, prices that follow a provider's, and costs among a shop's own fields."""

from decimal import ROUND_HALF_UP, Decimal

from index.model.amounts import how_many
from index.model.errors import NotationError
from index.model.notation import Notation
from index.model.records import Details, Product, Unit
from index.model.units import is_same_currency, marks

COST_HEADINGS = """cost, cost price, unit cost, cost per item, our cost, net cost, landed cost, average cost,
    purchase price, purchase cost, buying price, buy price, Einkaufspreis, EK, EK Preis, prix d'achat,
    coût, coste, costo, precio de compra, precio de coste, prezzo di acquisto, custo, preço de custo,
    inkoopprijs, kostprijs"""
_COST_KEYS = {marks(heading).rest for heading in COST_HEADINGS.split(",")}
CENT = Decimal("0.01")


def priced_by(details: Details, price: Decimal, unit: str | None, to: str | None) -> Decimal | None:
    """The price for another unit. None if the product lacks the size or the box's contents that it takes."""
    if unit is None or to is None or (factor := how_many(details, unit, in_one=to)) == 1:
        return price
    return _to_cents(price * Decimal(f"{factor:.12g}")) if factor else None


def marked_up(product: Product) -> tuple[Decimal, str | None] | None:
    """The selling price and currency that the first offer with a mark-up gives, if any can."""
    ours = product.details
    for offer in product.offers:
        # A price of nought stands for none.
        if not offer.price or offer.provider.mark_up is None or not are_alike(ours.currency, offer.currency):
            continue
        price, unit = offer.price * (1 + offer.provider.mark_up / 100), offer.unit
        # Their box need not be ours.
        if unit == Unit.BOX and offer.m2_per_box and how_many(ours, Unit.SQUARE_METRE, in_one=ours.unit):
            price, unit = price / Decimal(str(offer.m2_per_box)), Unit.SQUARE_METRE
        if (converted := priced_by(ours, price, unit, ours.unit)) is not None:
            return _to_cents(converted), ours.currency or offer.currency
    return None


def cost_in(details: Details, heading: str, text: str) -> Decimal | None:
    """The cost that a field gives, if it plainly gives one in the product's currency and unit."""
    if (above := marks(heading)).rest not in _COST_KEYS:
        return None
    try:
        number, beside = Notation().number(heading, text)
    except NotationError:
        return None
    return as_cost(details, number, beside.unit or above.unit, beside.currency or above.currency)


def as_cost(details: Details, number: Decimal, unit: str | None, currency: str | None) -> Decimal | None:
    """None unless it can stand beside the product's price."""
    if number < 0 or (currency and not (details.currency and are_alike(details.currency, currency))):
        return None
    return None if unit and not details.unit else priced_by(details, number, unit, details.unit)


def are_alike(currency: str | None, other: str | None) -> bool:
    return not (currency and other) or is_same_currency(currency, other) or is_same_currency(other, currency)


def _to_cents(price: Decimal) -> Decimal:
    return price.quantize(CENT, ROUND_HALF_UP)
