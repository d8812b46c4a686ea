"""The command that gets the model ahead of its first use."""

from pathlib import Path

import click

from app.cli.options import json_option
from app.cli.output import print_json, run, say
from descriptors.learned.model import copy_from, forget_graphs, is_sound, obtain, weights_path


@click.command()
@click.option(
    "--from",
    "place",
    type=click.Path(exists=True, path_type=Path),
    metavar="FOLDER",
    help="Take model.safetensors from this folder instead of the internet.",
)
@json_option
def model(place: Path | None, as_json: bool) -> None:
    """Get the model that best-match needs, or check the one that is here."""
    if place:
        run(copy_from(place))
    elif not is_sound():
        run(obtain())
    forget_graphs()
    if as_json:
        print_json({"model": weights_path()})
    else:
        say(f"The model is ready in {weights_path().parent}. Matching needs no internet from now on.")
