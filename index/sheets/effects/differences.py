"""What a sheet changes about a product, as old and new values."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from decimal import Decimal
from typing import Any, NamedTuple

from index.model.prices import are_alike, priced_by
from index.model.records import Batch, Details, Offer, total_of

LARGE_JUMP = Decimal("0.25")
"""Of the old price, up or down."""

_MONEY = ("price", "cost")
_DETAILS = [each.name for each in fields(Details) if each.name != "fields"]
_TERMS = [each.name for each in fields(Offer) if each.compare and each.name not in ("provider", "code", "uuid")]


class Difference(NamedTuple):
    part: str
    """`details`, `fields`, `stock` or `offer`."""
    name: str
    """An attribute of `Details` or `Offer`, a field's heading, or for the stock `quantity` or `batches`."""
    old: Any
    new: Any
    jump: float | None = None
    """If a price or cost moves by a large share of itself, that share. A fall is negative."""


def of_details(old: Details, new: Details) -> Iterator[Difference]:
    yield from _compared("details", _DETAILS, old, new, new)
    if old.fields != new.fields:
        for heading in {**old.fields, **new.fields}:
            if (was := old.fields.get(heading)) != (now := new.fields.get(heading)):
                yield Difference("fields", heading, was, now)


def of_offer(old: Offer | None, new: Offer, product: Details) -> Iterator[Difference]:
    if old and old.unit != new.unit:
        product = replace(product, m2_per_box=new.m2_per_box or old.m2_per_box or product.m2_per_box)
    return _compared("offer", _TERMS, old or Offer(provider=new.provider, code=new.code), new, product)


def of_stock(old: Sequence[Batch], new: Sequence[Batch]) -> Iterator[Difference]:
    """The total, and the batches that differ unless the total says it all."""
    if tuple(old) == tuple(new):
        return
    if (was := total_of(old)) != (now := total_of(new)):
        yield Difference("stock", "quantity", was, now)
    if was == now or len(old) > 1 or len(new) > 1 or _labels(old) != _labels(new):
        gone, come = (tuple(each for each in some if each not in others) for some, others in ((old, new), (new, old)))
        yield Difference("stock", "batches", gone, come)


def _compared(
    part: str, names: Sequence[str], old: Details | Offer, new: Details | Offer, sizes: Details
) -> Iterator[Difference]:
    for name in names:
        was, now = getattr(old, name), getattr(new, name)
        jump = None
        # The same figure for another unit is another price.
        if name in _MONEY and was and now is not None and are_alike(old.currency, new.currency):
            jump = _jump(was if old.unit == new.unit else priced_by(sizes, was, old.unit, new.unit), now)
        if was != now or jump:
            yield Difference(part, name, was, now, jump)


def _jump(old: Decimal | None, new: Decimal) -> float | None:
    return float((new - old) / old) if old and abs(new - old) >= LARGE_JUMP * old else None


def _labels(batches: Sequence[Batch]) -> list[str]:
    return [label for batch in batches for label in (batch.shade, batch.calibre, batch.location) if label]
