"""The command that shows Swatchmatch at work with no photos of one's own."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from app.cli.advice import explained
from app.cli.answers import print_result
from app.cli.options import json_option
from app.cli.output import run, say
from app.cli.window import run_window
from app.service.matching import MatchRequest, match
from app.service.photos import CustomerPhoto
from app.service.shop import Shop, this_user
from descriptors.errors import MissingModelError
from descriptors.methods import Method
from descriptors.registry import DEFAULT, WITHOUT_MODEL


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
    from app.service.demo import build, demo_folder, refuse_real_stock, samples
    from resources.materials import designs

    folder = folder or demo_folder()
    with closing(Shop.open(folder, create=True)) as shop:
        refuse_real_stock(shop)
    if not (no_window or as_json):
        run_window(folder, demo=True)
    with closing(Shop.open(folder)) as shop:
        run(build(shop, designs(), this_user()))
        say(f"The demo's {shop.count()} synthetic products are in {shop.folder}.")
        path = samples(shop)[0]
        request = MatchRequest([CustomerPhoto.open(path, str(path))], Method.named(DEFAULT.name))
        try:
            result = run(match(shop, request))
        except MissingModelError as error:
            say(explained(error))
            say(f"Until then the demo compares by {WITHOUT_MODEL.name}.")
            result = run(match(shop, replace(request, method=Method.named(WITHOUT_MODEL.name))))
        print_result(shop, result, as_json)
