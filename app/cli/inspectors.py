"""The commands that train and list inspectors."""

from collections.abc import Sequence
from pathlib import Path

import click

from app import wording
from app.cli.opening import opened
from app.cli.options import ANY_PATH, Named, catalogue_option, json_option
from app.cli.output import print_json, print_table, run, say
from app.service import inspection, saved
from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.inspection.attributes import Attributes
from descriptors.analysis.inspection.teaching import (
    InspectionMethod,
)
from descriptors.analysis.reduction import Reduction
from index.model.records import SavedKind


@click.command("train-inspector")
@click.argument("name")
@click.option(
    "--strokes",
    type=(ANY_PATH, ANY_PATH),
    multiple=True,
    metavar="PHOTO PICTURE",
    help="Strokes for a photo: green is sound, yellow is background, and red is a defect. Repeatable.",
)
@click.option(
    "--kind", "kinds", multiple=True, help="Names the red strokes, then the blue, magenta, cyan, orange and violet."
)
@click.option(
    "--mask",
    "masks",
    type=(ANY_PATH, ANY_PATH, str),
    multiple=True,
    metavar="PHOTO MASK KIND",
    help="A mask for a photo: white is that kind of defect, and black is sound. Repeatable.",
)
@click.option(
    "--attributes",
    type=Named(Attributes),
    default=str(InspectionMethod().attributes),
    show_default=True,
    help="What is measured: of each pixel, or of 40 px windows.",
)
@click.option(
    "--classifier",
    type=Named(Classifier),
    default=str(InspectionMethod().classifier),
    show_default=True,
    help="For windows.",
)
@click.option("--reduce", "reduction", type=Named(Reduction), help="For windows.")
@click.option("--replace", is_flag=True, help="Take the place of the inspector that has this name.")
@catalogue_option
@json_option
def train_inspector(
    name: str,
    strokes: Sequence[tuple[Path, Path]],
    kinds: tuple[str, ...],
    masks: Sequence[tuple[Path, Path, str]],
    attributes: Attributes,
    classifier: Classifier,
    reduction: Reduction | None,
    replace: bool,
    folder: Path,
    as_json: bool,
) -> None:
    """Train an inspector from strokes or masks, and save it in the catalogue."""
    if not (strokes or masks):
        raise click.UsageError("Give at least one --strokes or --mask.")
    method = InspectionMethod(attributes, classifier, reduction)
    teaching = inspection.teaching_from(strokes, kinds, masks, method)
    with opened(folder, create=True) as shop:
        run(inspection.save_inspector(shop, name, teaching, replace=replace))
    if as_json:
        print_json({"name": name, "kinds": teaching.kinds, "photos": len(teaching.examples), **method._asdict()})
    else:
        say(f"Saved “{name}”, which has learnt from {wording.photos(len(teaching.examples))}.")


@click.command()
@click.option("--remove", metavar="NAME", help="Remove this one first.")
@click.option("--bring-back", metavar="NAME", help="Bring back this one, which was removed.")
@catalogue_option
@json_option
def inspectors(remove: str | None, bring_back: str | None, folder: Path, as_json: bool) -> None:
    """List the trained inspectors."""
    with opened(folder) as shop:
        if remove is not None:
            saved.remove(shop, SavedKind.INSPECTOR, remove)
        if bring_back is not None:
            saved.bring_back(shop, SavedKind.INSPECTOR, bring_back)
        items = saved.listed(shop, SavedKind.INSPECTOR)
    if as_json:
        for item in items:
            print_json({"name": item.name, "kinds": item.tags, "saved": item.saved_at.isoformat()})
    elif items:
        print_table(
            ["Name", "Finds", "Saved"],
            ([item.name, ", ".join(item.tags), f"{item.saved_at:%Y-%m-%d}"] for item in items),
        )
    else:
        say("No inspector is saved. Train one on the Inspect page, or with train-inspector.")
