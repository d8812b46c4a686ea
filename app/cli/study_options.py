"""The options that the studies share."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from app.cli.options import catalogue_option, json_option
from descriptors.distances import Distance
from descriptors.methods import Method
from descriptors.registry import DESCRIPTORS, RECOMMENDED

Command = Callable[..., None]
EVERY = "all"


class StudyOutputs(NamedTuple):
    """What becomes of a study's results."""

    name: str | None
    tags: Sequence[str]
    replace: bool
    files: Sequence[Path]
    folder: Path
    as_json: bool


def _check_files(context: click.Context, option: click.Parameter, files: Sequence[Path]) -> Sequence[Path]:
    if any(file.suffix.lower() not in (".csv", ".html", ".htm") for file in files):
        raise click.BadParameter("the name must end in .html or .csv")
    return files


folder_argument = click.argument("pictures", metavar="[FOLDER]", required=False, type=click.Path(path_type=Path))
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", default=0, help="The same seed gives the same figures."
)
output_option = click.option(
    "-o",
    "--output",
    "files",
    type=click.Path(dir_okay=False, path_type=Path),
    multiple=True,
    callback=_check_files,
    help="Write a report (.html) or the figures (.csv). Repeat it for both.",
)


def method_options(command: Command) -> Command:
    descriptor = click.option(
        "--descriptor",
        "names",
        metavar="NAME[:DISTANCE]",
        multiple=True,
        help=f"Such as lbp, lbp/radius=2:l2, or {EVERY}. Repeat it for more.  "
        f"[default: {', '.join(each.name for each in RECOMMENDED)}]",
    )
    distance = click.option(
        "--distance",
        type=click.Choice([each.value for each in Distance], case_sensitive=False),
        help="Default: the one that suits each descriptor.",
    )
    return descriptor(distance(command))


def methods_of(names: Sequence[str], distance: str | None) -> list[Method] | None:
    """Of `all` or the usual ones, those that cannot take the distance are left out."""
    if not names and not distance:
        return None
    spelt: list[str] = []
    for name in names or [""]:
        if name.lower() in (EVERY, ""):
            group = DESCRIPTORS.values() if name else RECOMMENDED
            spelt += [each.name for each in group if not distance or distance in each.distances]
        else:
            spelt.append(name)
    try:
        return [Method.named(name if ":" in name else f"{name}:{distance or ''}") for name in spelt]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--descriptor") from error


def output_options(command: Command) -> Command:
    """Adds the options, and hands them to the command as one value, `outputs`."""

    @wraps(command)
    def with_outputs(**arguments: Any) -> None:
        outputs = StudyOutputs(*(arguments.pop(field) for field in StudyOutputs._fields))
        if outputs.name is not None and not outputs.name.strip():
            raise click.BadParameter("give the study a name", param_hint="--save")
        if outputs.name is None and (outputs.tags or outputs.replace):
            raise click.UsageError("--tag and --replace go with --save.")
        command(outputs=outputs, **arguments)

    decorated: Command = with_outputs
    for option in (
        json_option,
        catalogue_option,
        output_option,
        click.option("--replace", is_flag=True, help="Save over a study of that name."),
        click.option("--tag", "tags", multiple=True, help="A tag to save it with. Repeat it for more."),
        click.option("--save", "name", metavar="NAME", help="Keep the study in the catalogue."),
    ):
        decorated = option(decorated)
    return decorated
