"""Commands that take stock sheets in and give them out."""

import codecs
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from app import wording
from app.cli.advice import FOR_DOUBTS, explained
from app.cli.opening import opened
from app.cli.options import ANY_PATH, DescriptorName, Named, catalogue_option, json_option
from app.cli.output import print_json, print_table, printable, run, say
from app.service import as_json as records
from app.service import imports
from app.service.shop import Shop, is_catalogue, this_user
from app.wording import sheets as sheet_wording
from descriptors.descriptor import Descriptor
from index.model.errors import SheetError
from index.model.notation import DateOrder, DecimalMark
from index.model.units import LengthUnit
from index.sheets.columns import Column, Remapping
from index.sheets.files.writers import WRITERS
from index.sheets.headings import LENGTHS, Meaning
from index.sheets.importing import SheetReport
from index.sheets.sides import SheetSettings
from index.sheets.stock import NewPlace
from index.sheets.table import SheetTable, read_table


class RemappingType(click.ParamType[Remapping]):
    name = "heading=meaning"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Remapping:
        heading, _, wanted = (part.strip() for part in value.rpartition("="))
        name, _, unit = wanted.partition(":")
        meaning = Named(Meaning).convert(name, param, ctx)
        if not heading or (unit and meaning not in LENGTHS):
            self.fail('give a heading and its meaning, such as "Ref=sku" or "Side=width:cm"')
        return Remapping(heading, meaning, Named(LengthUnit).convert(unit, param, ctx) if unit else None)


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    from charset_normalizer.utils import iana_name

    try:
        return name and iana_name(codecs.lookup(name).name.removesuffix("-sig"))
    except (LookupError, ValueError):
        raise click.BadParameter("give the name of an encoding, such as cp1250") from None


@click.command("import-sheet")
@click.argument("file", type=ANY_PATH)
@click.option(
    "--photos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Look for photos here, by file name or SKU, rather than beside the sheet.",
)
@click.option("--from-supplier", "supplier", metavar="NAME", help="It is their list: your own figures are not touched.")
@click.option("--new-place", type=Named(NewPlace), help="Whether stock in a new place has moved there, or is more.")
@click.option("--no-photos", is_flag=True, help="Look for no photos.")
@click.option(
    "--column",
    "remappings",
    type=RemappingType(),
    multiple=True,
    help=f"What a column holds; repeatable. One of: {', '.join(Meaning)}. A side takes a unit, as in width:cm.",
)
@click.option("--unit", help="m2, piece, box or another word, for the sheet's products that have no unit.")
@click.option("--currency", help="Such as EUR, for the sheet's products that have no currency.")
@click.option("--decimal", "decimal_mark", type=Named(DecimalMark), help="The decimal mark, if 1.234 could be either.")
@click.option("--dates", "date_order", type=Named(DateOrder), help="How to read such dates as 01/02/2025.")
@click.option("--size-unit", type=Named(LengthUnit), help="The unit of widths and lengths that name none.")
@click.option("--worksheet", help="Of a workbook, if not the first with a column of SKUs.")
@click.option("--encoding", callback=_known_encoding, help="Of a CSV file that is neither Unicode nor Western.")
@click.option(
    "--descriptor", "descriptors", type=DescriptorName(), multiple=True, help="Compute only this one now; repeatable."
)
@click.option("--dry-run", is_flag=True, help="Say what would be done, and change nothing.")
@catalogue_option
@json_option
def import_sheet(
    file: Path,
    photos: Path | None,
    no_photos: bool,
    remappings: Sequence[Remapping],
    worksheet: str | None,
    encoding: str | None,
    descriptors: Sequence[Descriptor],
    dry_run: bool,
    folder: Path,
    as_json: bool,
    **settings: Any,
) -> None:
    """Create and update products from a CSV or Excel sheet: plain, Shopify's or WooCommerce's.

    Importing again updates by SKU and shade. It never doubles stock or undoes a later sale,
    and a blank cell blanks nothing.
    """
    if photos and no_photos:
        raise click.UsageError("Give --photos or --no-photos, not both.")
    table = _remap(run(read_table(file, encoding=encoding, worksheets=[worksheet] if worksheet else ())), remappings)
    with ExitStack() as stack:
        if dry_run and not is_catalogue(folder):
            folder = Path(stack.enter_context(TemporaryDirectory()))
        shop = stack.enter_context(opened(folder, create=True))
        pictures = None if no_photos else run(imports.find_sheet_photos(shop, file, photos))
        plan = run(imports.plan_sheet(shop, table, SheetSettings(**settings), pictures))
        if not photos and any(step.photos.missing for step in plan.steps):
            plan.notes.append("Photos are looked for beside the sheet. If they are elsewhere, use --photos DIR.")
        report = SheetReport(plan.outcomes, plan.notes) if dry_run else SheetReport()
        try:
            if dry_run:
                _show_columns(plan.columns, as_json)
            else:
                run(imports.import_sheet(shop, plan, this_user(), report, descriptors))
        finally:
            _tell(shop, report, as_json, is_done=not dry_run)
    sys.exit(1 if any(outcome.error for outcome in report.outcomes) else 0)


@click.command("export-sheet")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@catalogue_option
@json_option
def export_sheet(file: Path, folder: Path, as_json: bool) -> None:
    """Save every product and batch as a .csv or .xlsx sheet, which imports back unchanged."""
    if file.suffix.lower() not in WRITERS:
        raise click.BadParameter("give a name that ends in .csv or .xlsx", param_hint="FILE")
    with opened(folder) as shop:
        count = run(imports.export_sheet(shop, file))
    if as_json:
        print_json({"file": file, "products": count})
    else:
        say(f"Saved {wording.products(count)} in {file}.")


def _remap(table: SheetTable, remappings: Sequence[Remapping]) -> SheetTable:
    try:
        return table.remapped(remappings)
    except SheetError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--column") from error


def _show_columns(columns: Sequence[Column], as_json: bool) -> None:
    if not as_json:
        print_table(["Heading", "Meaning"], ([each.heading, each.meaning] for each in columns if each.heading))


def _tell(shop: Shop, report: SheetReport, as_json: bool, *, is_done: bool) -> None:
    for note in (*report.notes, *map(explained, report.photos.postponed)):
        say(note)
    outcomes = sorted(report.outcomes, key=lambda outcome: outcome.row)
    # In a terminal the failures come last, where they cannot scroll out of sight.
    for outcome in outcomes if as_json else sorted(outcomes, key=lambda outcome: bool(outcome.error)):
        if outcome.doubt:
            outcome = replace(outcome, error=f"{outcome.error} {FOR_DOUBTS[outcome.doubt]}")
        if as_json:
            print_json(records.sheet_row(shop, outcome))
        elif remarks := sheet_wording.remarks(outcome):
            say(f"{wording.joined(f'Row {outcome.row}', outcome.sku, between=', ')}: {remarks}")
    if not (is_done or as_json):
        print_table(["Row", "SKU", "Effect"], ([str(o.row), o.sku, sheet_wording.effect(o)] for o in outcomes))
    (say if as_json else click.echo)(sheet_wording.summary(outcomes, is_done=is_done))
