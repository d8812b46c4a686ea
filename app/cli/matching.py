"""The command that finds the nearest products."""

import sys
from collections import deque
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import click

from app.cli.advice import explained
from app.cli.answers import AWAITS_UPGRADE, print_result, warn_of_rough_correction
from app.cli.asking import MatchOptions, match_options
from app.cli.opening import opened
from app.cli.options import DescriptorName, catalogue_option, json_option, photos_argument
from app.cli.output import print_failure, run, say
from app.service import matching
from app.service.photos import CustomerPhoto, read
from app.service.shop import Shop
from descriptors.descriptor import Descriptor
from descriptors.distances import Distance
from descriptors.errors import MissingModelError
from descriptors.methods import Method
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.registry import DEFAULT
from index.model.errors import CatalogueError


@click.command()
@photos_argument
@click.option(
    "--descriptor",
    type=DescriptorName(),
    help=f"What to compare by.  [default: {DEFAULT.name}, unless a study's choice was made the catalogue's]",
)
@click.option(
    "--distance",
    "distance_name",
    type=click.Choice([distance.value for distance in Distance], case_sensitive=False),
    help="Default: the one that suits the descriptor.",
)
@click.option("--together", is_flag=True, help="The photos show one surface: combine them into one query.")
@match_options
@catalogue_option
@json_option
def match(
    photos: Sequence[Path],
    descriptor: Descriptor | None,
    distance_name: str | None,
    together: bool,
    options: MatchOptions,
    folder: Path,
    as_json: bool,
) -> None:
    """Find the products that look most like the material in each photo."""
    if descriptor is None:
        descriptor, usual_distance = _default_method(folder)
        distance_name = distance_name or usual_distance
    try:
        method = Method(descriptor, descriptor.suitable(distance_name))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--distance") from error
    unanswered = deque([photos] if together else [[photo] for photo in photos])
    failed = awaits_upgrade = False
    try:
        with opened(folder) as shop:
            while unanswered:
                if usable := _usable(shop, unanswered[0], options, as_json):
                    result = run(matching.match(shop, options.request(usable, method)))
                    print_result(shop, result, as_json)
                    awaits_upgrade = result.answer.awaits_upgrade
                failed |= len(usable) < len(set(unanswered.popleft()))
    except (CatalogueError, MissingModelError) as error:
        # A script still gets its line for each query.
        for group in unanswered if as_json else ():
            print_failure(group[0], explained(error), as_json)
        raise
    if awaits_upgrade:
        say(AWAITS_UPGRADE)
    sys.exit(1 if failed else 0)


def _default_method(folder: Path) -> Method:
    # A catalogue that cannot be opened is reported later, with a line for each photo.
    with suppress(CatalogueError), closing(Shop.open(folder)) as shop:
        return matching.default_method(shop)
    return Method.named(DEFAULT.name)


def _usable(shop: Shop, paths: Sequence[Path], options: MatchOptions, as_json: bool) -> list[CustomerPhoto]:
    """Each photo that cannot be read fails alone."""
    photos = []
    for path in dict.fromkeys(paths):
        try:
            warn_of_rough_correction(run(read(shop, photo := options.photo(path))))
            photos.append(photo)
        except UnreadablePictureError as error:
            print_failure(path, error, as_json)
    return photos
