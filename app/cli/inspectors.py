"""The commands that train and list inspectors."""

from collections.abc import Sequence
from pathlib import Path

import click

from app import wording
from app.cli.inspecting import blaming
from app.cli.options import ANY_PATH, Named, catalogue_option, json_option
from app.cli.output import print_json, print_table, run, say
from app.cli.stock import existing_catalogue
from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.inspection import paint
from descriptors.analysis.inspection.attributes import Attributes
from descriptors.analysis.inspection.teaching import FIRST_KIND, Example, Method, Teaching, check_count, check_kinds
from descriptors.analysis.inspection.trained import train
from descriptors.analysis.reduction import Reduction
from descriptors.pictures.reading import read_picture
from index.inspection import Inspectors
from index.store.catalogue import Catalogue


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
    default=str(Method().attributes),
    show_default=True,
    help="What is measured: of each pixel, or of 40 px windows.",
)
@click.option(
    "--classifier",
    type=Named(Classifier),
    default=str(Method().classifier),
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
    method = Method(attributes, classifier, reduction)
    teaching = _teaching(strokes, kinds, masks, method)
    run(train(teaching))  # What cannot be trained is not saved.
    with Catalogue(folder) as catalogue:
        Inspectors(catalogue).keep(name, teaching, replace=replace)
    if as_json:
        print_json({"name": name, "kinds": teaching.kinds, "photos": len(teaching.examples), **method._asdict()})
    else:
        say(f"Saved “{name}”, which has learnt from {wording.photos(len(teaching.examples))}.")


def _teaching(
    strokes: Sequence[tuple[Path, Path]],
    kinds: tuple[str, ...],
    masks: Sequence[tuple[Path, Path, str]],
    method: Method,
) -> Teaching:
    examples: dict[Path, Example] = {}
    check_count(len(photos := dict.fromkeys([each[0] for each in strokes] + [each[0] for each in masks])))
    for photo in photos:
        with blaming(photo):
            examples[photo] = paint.unpainted(read_picture(photo, trim=False))
    for photo, picture in strokes:
        with blaming(picture):
            examples[photo] = paint.with_strokes(examples[photo], picture)
    colours = max(int(example.labels.max()) for example in examples.values()) - FIRST_KIND + 1
    unnamed = (f"Defect {number}" if number > 1 else "Defect" for number in range(len(kinds) + 1, colours + 1))
    named = (*kinds, *unnamed)
    check_kinds(kinds := (*named, *dict.fromkeys(kind for *_, kind in masks if kind not in named)))
    for photo, mask, kind in masks:
        with blaming(mask):
            examples[photo] = paint.with_mask(examples[photo], mask, FIRST_KIND + kinds.index(kind))
    return Teaching(tuple(examples.values()), kinds, method)


@click.command()
@click.option("--remove", metavar="NAME", help="Remove this one first.")
@click.option("--bring-back", metavar="NAME", help="Bring back this one, which was removed.")
@catalogue_option
@json_option
def inspectors(remove: str | None, bring_back: str | None, folder: Path, as_json: bool) -> None:
    """List the trained inspectors."""
    with existing_catalogue(folder) as catalogue:
        saved = Inspectors(catalogue)
        if remove is not None:
            saved.load(remove)  # Says so if there is none.
            saved.remove(remove)
        if bring_back is not None:
            saved.bring_back(bring_back)
            saved.load(bring_back)
        works = saved.listed()
    if as_json:
        for work in works:
            print_json({"name": work.name, "kinds": work.tags, "saved": work.saved_at.isoformat()})
    elif works:
        print_table(["Name", "Finds", "Saved"], ([w.name, ", ".join(w.tags), f"{w.saved_at:%Y-%m-%d}"] for w in works))
    else:
        say("No inspector is saved. Train one on the Inspect page, or with train-inspector.")
