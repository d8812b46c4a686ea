"""Commands that record what happens to our own stock: sell, receive, move and movements."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from app import wording
from app.cli.opening import opened
from app.cli.options import catalogue_option, json_option
from app.cli.output import echo, print_json, print_table, say
from app.service import as_json as records
from app.service import stock
from app.service.shop import this_user
from app.wording import records as words
from index.model.edits import StockEdit
from index.model.movements import MovementKind
from index.model.records import Batch
from index.model.typed import typed_amount


def _movement_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        catalogue_option,
        click.option("--location", help="The batch's place."),
        click.option("--calibre", help="The batch's calibre."),
        click.option("--shade", help="The batch's shade."),
        click.argument("amount", nargs=-1, required=True),
        click.argument("sku"),
    ):
        command = option(command)
    return command


@click.command()
@_movement_options
def sell(**given: Any) -> None:
    """Take an AMOUNT such as "7 boxes" off the stock, from the smallest shade that has enough."""
    _record(MovementKind.SOLD, **given)


@click.command()
@_movement_options
def receive(**given: Any) -> None:
    """Add an AMOUNT such as "7 boxes" to the stock."""
    _record(MovementKind.RECEIVED, **given)


@click.command()
@click.option("--to", required=True, metavar="LOCATION", help="Where it goes.")
@_movement_options
def move(**given: Any) -> None:
    """Move an AMOUNT such as "7 boxes" to another place."""
    _record(MovementKind.MOVED, **given)


@click.command()
@click.argument("sku")
@catalogue_option
@json_option
def movements(sku: str, folder: Path, as_json: bool) -> None:
    """List a product's counts, receipts, sales and moves, the earliest first."""
    with opened(folder) as shop:
        product = stock.product_named(shop, sku)
        ledger = stock.ledger(shop, product.id)
    for each in ledger if as_json else ():
        print_json(records.movement(each))
    if not ledger:
        say("Nothing has been recorded.")
    elif not as_json:
        print_table(["When", "What", "Batch", "Who"], (words.movement(each, product.details.unit) for each in ledger))


def _record(
    kind: MovementKind,
    sku: str,
    amount: Sequence[str],
    folder: Path,
    as_json: bool,
    to: str | None = None,
    **labels: Any,
) -> None:
    quantity, unit = typed_amount(" ".join(amount))
    moved = StockEdit(kind=kind, quantity=quantity, unit=unit, batch=Batch(**labels), to=to)
    with opened(folder) as shop:
        stock.record(shop, stock.product_named(shop, sku).id, moved, this_user())
        product = stock.product_named(shop, sku)
    if as_json:
        print_json(records.product(product))
    else:
        echo(f"{product.details.sku}: {wording.stock(product)}.")
        for batch in product.batches if product.batches[1:] else ():
            echo(f"  {wording.batch(batch, product.details.unit)}")
