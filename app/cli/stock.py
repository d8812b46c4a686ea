"""Commands that keep the stock: add, list and remove."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from app import wording
from app.cli.options import ANY_PATH, DescriptorName, catalogue_option, filter_options, json_option
from app.cli.output import print_json, print_table, run, say
from app.wording import deliveries as delivery_wording
from descriptors.descriptor import Descriptor
from index.importing.delivery import Arrival, add_delivery
from index.importing.photos import Status
from index.importing.sources import ProductFrom, find_files, grouped
from index.model.errors import CatalogueError
from index.model.records import Product
from index.store.catalogue import Catalogue, is_catalogue
from index.store.filters import Filter

HOW_TO_START = "Add stock photos with: swatchmatch add FOLDER"
NO_CATALOGUE = f"There is no catalogue in {{}} yet. {HOW_TO_START}"


def existing_catalogue(folder: Path) -> Catalogue:
    if not is_catalogue(folder):
        raise CatalogueError(NO_CATALOGUE.format(folder))
    return Catalogue(folder)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=ANY_PATH)
@click.option(
    "--product-from",
    "rule",
    type=click.Choice([rule.value for rule in ProductFrom]),
    default=ProductFrom.FILE.value,
    show_default=True,
    help="Take the SKU from the file's name, its folder's name, or the first word of its name.",
)
@click.option(
    "--descriptor",
    "descriptors",
    type=DescriptorName(),
    multiple=True,
    help="Compute only this one now; repeatable. The others are computed when first asked for.",
)
@click.option("--display-only", is_flag=True, help="Show these photos with their products, but never match them.")
@catalogue_option
@json_option
def add(
    paths: Sequence[Path], rule: str, descriptors: Sequence[Descriptor], display_only: bool, folder: Path, as_json: bool
) -> None:
    """Add photos and folders of photos to the catalogue, and point out near-duplicates and room scenes.

    Ctrl+C stops it safely, and the same command continues where it stopped.
    """
    from app.service.shop import Shop

    arrivals: list[Arrival] = []

    def report(arrival: Arrival) -> None:
        arrivals.append(arrival)
        if as_json:
            print_json(_arrival_record(arrival, catalogue))
        elif remarks := _remarks(arrival):
            say(f"{arrival.outcome.file}: {remarks}")

    with Catalogue(folder) as catalogue:
        files = find_files(paths, leave_out=catalogue.folder)
        sources = [replace(source, display_only=display_only) for source in grouped(files, ProductFrom(rule))]
        if not sources:
            say("There are no files to add there. Hidden files and the catalogue's own folder are passed over.")
        descriptors = descriptors or catalogue.import_descriptors()
        try:
            for reason in run(add_delivery(catalogue, sources, descriptors, report)):
                say(reason)
            run(Shop(catalogue).keep_learning(descriptors))
        finally:
            summary = f"{delivery_wording.summary(arrivals)} The catalogue has {wording.products(catalogue.count())}."
            (say if as_json else click.echo)(summary)
    if any(arrival.is_likely_room for arrival in arrivals):
        say("To keep a room scene out of matching, add it again under the same SKU with --display-only.")
    sys.exit(1 if any(arrival.outcome.status is Status.FAILED for arrival in arrivals) else 0)


def _arrival_record(arrival: Arrival, catalogue: Catalogue) -> dict[str, object]:
    outcome, old = arrival.outcome, arrival.repeats
    return {
        "file": outcome.file,
        "status": outcome.status,
        "sku": outcome.sku,
        "error": outcome.error,
        "near_duplicate_of": old
        and {
            "sku": old.sku,
            "file_name": old.photo.file_name,
            "photo": catalogue.originals.path(old.photo.original),
            "same_file": arrival.is_same_file,
        },
        "room_scene": arrival.is_likely_room,
    }


def _remarks(arrival: Arrival) -> str:
    if arrival.outcome.error:
        return f"{arrival.outcome.error}."
    room = "Looks like a room scene." if arrival.is_likely_room else ""
    return wording.joined(delivery_wording.repetition(arrival), room, between=" ")


@click.command("list")
@filter_options
@click.option("--removed", is_flag=True, help="List the removed products instead.")
@catalogue_option
@json_option
def list_products(among: Filter, removed: bool, folder: Path, as_json: bool) -> None:
    """List the products."""
    if not is_catalogue(folder):
        say(NO_CATALOGUE.format(folder))
        return
    with Catalogue(folder) as catalogue:
        products = catalogue.products(replace(among, removed=removed))
    if not products:
        say("No products.")
    elif as_json:
        for product in products:
            print_json(product_record(product))
    else:
        headings = ["SKU", "Name", "Material", "Size", "Finish", "Price", "Stock", "Photos", "From"]
        print_table(headings, map(_row, products))


@click.command()
@click.argument("skus", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="Bring removed products back, with their photos and batches.")
@catalogue_option
@json_option
def remove(skus: Sequence[str], undo: bool, folder: Path, as_json: bool) -> None:
    """Remove products from lists and searches. Nothing is deleted, so it can be undone."""
    failed = False
    with existing_catalogue(folder) as catalogue:
        for sku in dict.fromkeys(skus):
            try:
                (catalogue.bring_back if undo else catalogue.remove)([sku])
                record = {"sku": sku, "status": "restored" if undo else "removed", "error": None}
                message = f"{sku} is back." if undo else f"Removed {sku}. Repeat with --undo to bring it back."
            except CatalogueError as error:
                failed = True
                record, message = {"sku": sku, "status": "failed", "error": str(error)}, str(error)
            if as_json:
                print_json(record)
            else:
                say(message)
    sys.exit(1 if failed else 0)


def product_record(product: Product) -> dict[str, object]:
    price = product.details.price
    return asdict(product.details) | {
        "price": None if price is None else float(price),
        "uuid": product.uuid,
        "provider": product.provider,
        "photos": len(product.photos),
        "quantity": product.quantity,
        "batches": [asdict(batch) for batch in product.batches],
    }


def _row(product: Product) -> list[str | None]:
    details = product.details
    return [
        details.sku,
        wording.name_beside_sku(details),
        details.material,
        wording.size(details),
        details.finish,
        wording.price(details),
        wording.stock(product),
        str(len(product.photos)),
        product.provider,
    ]
