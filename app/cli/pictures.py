"""Commands that need no catalogue: descriptors, describe and prepare."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from PIL import Image

from app.cli.options import ANY_PATH, DescriptorName, json_option, photos_argument, region_option, white_option
from app.cli.output import print_failure, print_heading, print_json, print_table, run, say
from app.service.photos import CustomerPhoto, read_as_drawn
from descriptors.descriptor import Descriptor, Family
from descriptors.files import replacing
from descriptors.pictures.picture import Query
from descriptors.pictures.reading import Region, UnreadablePictureError
from descriptors.registry import DEFAULT, DESCRIPTORS
from descriptors.settings import written

ROUGHLY_CORRECTED = "the white point is over-exposed, so the colours are only roughly corrected."


@click.command()
@click.argument("named", metavar="[NAME]...", nargs=-1, type=DescriptorName())
@json_option
def descriptors(named: Sequence[Descriptor], as_json: bool) -> None:
    """List the ways of comparing pictures, or the settings of those named.

    Wherever a descriptor is named, settings may follow it: lbp/radius=2, sselbp/radii=2,5,8. A grey one also takes
    /per-channel.
    """
    listed = named or sorted(DESCRIPTORS.values(), key=lambda d: (d is not DEFAULT, list(Family).index(d.family)))
    if as_json:
        for descriptor in listed:
            keys = ("name", "family", "length", "distances", "label", "summary", "version")
            facts = {key: getattr(descriptor, key) for key in keys}
            print_json({**facts, "grey": descriptor.is_grey, "settings": _settings(descriptor)})
        return
    rows = ([d.name, d.family, str(d.length), ", ".join(d.distances), d.summary] for d in listed)
    print_table(["Name", "Family", "Length", "Distances", "What it sees"], rows)
    for descriptor in named:
        print_heading(f"Settings of {descriptor.name}" if descriptor.settings else f"{descriptor.name} has no settings")
        if settings := _settings(descriptor):
            print_table(["Setting", "Meaning", "Value", "Takes"], (list(setting.values()) for setting in settings))


def _settings(descriptor: Descriptor) -> list[dict[str, str]]:
    return [
        {"name": key, "label": setting.label, "value": written(descriptor.parameters[key]), "takes": setting.allowed}
        for key, setting in descriptor.settings.items()
    ]


@click.command()
@photos_argument
@click.option("--descriptor", type=DescriptorName(), default=DEFAULT.name, show_default=True, help="Which numbers.")
@region_option
@json_option
def describe(photos: Sequence[Path], descriptor: Descriptor, region: Region | None, as_json: bool) -> None:
    """Print the numbers that describe each photo."""
    run(descriptor.prepare())
    failed = False
    for photo in photos:
        try:
            vector = descriptor.describe(_as_read(photo, region).pictures[0])
        except UnreadablePictureError as error:
            failed = True
            print_failure(photo, error, as_json)
            continue
        if as_json:
            print_json({"photo": photo, "descriptor": descriptor.name, "vector": vector.tolist()})
        else:
            print_heading(f"{photo} ({descriptor.name})")
            click.echo(" ".join(f"{number:.5g}" for number in vector))
    sys.exit(1 if failed else 0)


@click.command()
@click.argument("photo", type=ANY_PATH)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A PNG file.")
@region_option
@white_option
@json_option
def prepare(photo: Path, output: Path, region: Region | None, white: tuple[int, int] | None, as_json: bool) -> None:
    """Save a photo as Swatchmatch reads it: upright, in sRGB, its margin trimmed.

    Whatever is not material is transparent.
    """
    if output.suffix.lower() != ".png":
        raise click.BadParameter("the name must end in .png", param_hint="--output")
    if output.exists() and photo.exists() and output.samefile(photo):
        raise click.BadParameter("that would overwrite the photo", param_hint="--output")
    try:
        query = _as_read(photo, region, white)
    except UnreadablePictureError as error:
        print_failure(photo, error, as_json)
        sys.exit(1)
    if white and not query.has_true_colour:
        say(f"{photo}: {ROUGHLY_CORRECTED}")
    [picture] = query.pictures
    pixels = picture.pixels if picture.is_whole else np.dstack([picture.filled, picture.mask * np.uint8(255)])
    with replacing(output) as file:
        Image.fromarray(pixels).save(file, "PNG")
    width, height = picture.size
    if as_json:
        print_json({"photo": photo, "output": output, "width": width, "height": height})
    else:
        say(f"Saved {output}, {width} by {height} pixels.")


def _as_read(path: Path, region: Region | None, white: tuple[int, int] | None = None) -> Query:
    return read_as_drawn(CustomerPhoto.open(path, str(path)).marked_in_pixels(region, white))
