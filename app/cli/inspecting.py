"""The command that finds defects."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import click

from app import wording
from app.cli.options import ANY_PATH, catalogue_option, json_option, photos_argument, region_option
from app.cli.output import print_failure, print_heading, print_json, print_table, run, say
from app.cli.stock import existing_catalogue
from app.reports.inspection import ResultFolder, photos_in, share_of_photo
from descriptors.analysis.inspection import InspectionError, Inspector
from descriptors.analysis.inspection.defects import DEFAULT_SENSITIVITY, Defects, Suspicion
from descriptors.analysis.inspection.surface import read_surface
from descriptors.analysis.inspection.trained import train
from descriptors.analysis.inspection.untrained import MOST_SOUND_PHOTOS, untrained
from descriptors.pictures.reading import Region, UnreadablePictureError
from descriptors.tasks import Progress, Task, on_every_core
from index.inspection import Inspectors, against_product


@click.command()
@photos_argument
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), help="A folder for the results.")
@click.option(
    "--sensitivity",
    type=click.IntRange(0, 100),
    default=DEFAULT_SENSITIVITY,
    show_default=True,
    help="Higher finds fainter defects, and more false ones.",
)
@click.option("--product", "sku", metavar="SKU", help="Judge against this product's stock photos.")
@click.option("--sound", multiple=True, type=ANY_PATH, help="Judge against this photo of a sound piece. Repeatable.")
@click.option("--inspector", "name", metavar="NAME", help="Use this trained inspector.")
@region_option
@catalogue_option
@json_option
def inspect(
    photos: Sequence[Path],
    output: Path | None,
    sensitivity: int,
    sku: str | None,
    sound: Sequence[Path],
    name: str | None,
    region: Region | None,
    folder: Path,
    as_json: bool,
) -> None:
    """Find the defects in photos, or in folders of them.

    By default each part of a surface is judged against the rest of it.
    """
    if (sku is not None) + bool(sound) + (name is not None) > 1:
        raise click.UsageError("Give only one of --product, --sound and --inspector.")
    if len(sound) > MOST_SOUND_PHOTOS:
        raise click.BadParameter(f"give {MOST_SOUND_PHOTOS} photos at most", param_hint="--sound")
    if not (photos := photos_in(photos, folder)):
        raise click.ClickException("There are no photos there.")
    inspector, results = _inspector(folder, sku, sound, name), output and ResultFolder(output)

    def examine(photo: Path) -> Suspicion | UnreadablePictureError:
        try:
            return inspector.examine(read_surface(photo, region))
        except UnreadablePictureError as error:
            return error

    def inspect_all() -> Task[bool]:
        has_failed = False
        with closing(on_every_core(examine, photos)) as examined:
            for done, photo in enumerate(photos):
                yield Progress("Inspecting", done, len(photos))
                if isinstance(suspicion := next(examined), UnreadablePictureError):
                    has_failed = True
                    print_failure(photo, suspicion, as_json)
                    continue
                defects = suspicion.defects(sensitivity)
                files = results.save(photo, str(photo), suspicion, defects) if results else {}
                (_print_record if as_json else _print_rows)(photo, suspicion, defects, files)
        if results:
            results.sum_up()
        return has_failed

    sys.exit(1 if run(inspect_all()) else 0)


def _inspector(folder: Path, sku: str | None, sound: Sequence[Path], name: str | None) -> Inspector:
    if sku is not None:
        with existing_catalogue(folder) as catalogue:
            return run(against_product(catalogue, catalogue.product_named(sku)))
    if name is not None:
        with existing_catalogue(folder) as catalogue:
            return run(train(Inspectors(catalogue).teaching(name)))
    surfaces = []
    for photo in sound:
        with blaming(photo):
            surfaces.append(read_surface(photo))
    return run(untrained(surfaces))


def _print_record(photo: Path, suspicion: Suspicion, defects: Defects, files: dict[str, Path]) -> None:
    listed = [
        {"kind": each.kind, **each.box._asdict(), "centre": each.centre, "area": each.area}
        | {"percent": share_of_photo(each, suspicion), "score": each.score, "outline": each.outline}
        for each in defects.listed
    ]
    print_json({"photo": photo, "defects": listed, "count": defects.count, **files})


def _print_rows(photo: Path, suspicion: Suspicion, defects: Defects, files: dict[str, Path]) -> None:
    print_heading(f"{photo}: {wording.defects(defects.count)}")
    if defects.listed:
        rows = (
            [str(number), each.kind, "{}, {}".format(*each.centre), f"{each.area:,} px", f"{each.score:.2f}"]
            for number, each in enumerate(defects.listed, start=1)
        )
        print_table(["#", "Kind", "Centre", "Outlined area", "Score"], rows, figures={"#", "Outlined area"})
    if files:
        say(f"Saved {files['overlay']}, with its mask, score and list.")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadablePictureError as error:
        raise InspectionError(f"{path}: {error}.") from error
