"""The command that shows Swatchmatch at work with no photos of one's own."""

from dataclasses import replace
from pathlib import Path

import click

from app.cli import run_window
from app.cli.answers import print_result
from app.cli.options import json_option
from app.cli.output import run, say
from app.service.matching import MatchRequest, match
from app.service.photos import CustomerPhoto
from app.service.shop import Shop
from descriptors.matching import UnavailableError
from descriptors.methods import Method
from descriptors.registry import DEFAULT, WITHOUT_MODEL
from index.store.catalogue import Catalogue


@click.command()
@click.option("--no-window", is_flag=True, help="Print a match instead of opening the window.")
@click.option(
    "--catalogue",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Build the demo in this folder. SWATCHMATCH_CATALOGUE is ignored, to keep the demo apart from real stock.",
)
@json_option
def demo(no_window: bool, folder: Path | None, as_json: bool) -> None:
    """Try Swatchmatch on a catalogue of synthetic materials, apart from your own."""
    from index.demo import build_demo, demo_folder, refuse_real_stock, samples
    from resources.materials import designs

    folder = folder or demo_folder()
    with Catalogue(folder) as catalogue:
        refuse_real_stock(catalogue)
    if not (no_window or as_json):
        run_window(folder, demo=True)
    with Catalogue(folder) as catalogue:
        run(build_demo(catalogue, designs()))
        say(f"The demo's {catalogue.count()} synthetic products are in {catalogue.folder}.")
        shop, path = Shop(catalogue), samples(catalogue)[0]
        request = MatchRequest([CustomerPhoto.open(path, str(path))], Method.named(DEFAULT.name))
        try:
            result = run(match(shop, request))
        except UnavailableError as error:
            say(str(error))
            say(f"Until then the demo compares by {WITHOUT_MODEL.name}.")
            result = run(match(shop, replace(request, method=Method.named(WITHOUT_MODEL.name))))
        print_result(shop, result, as_json)
