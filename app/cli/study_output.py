"""Running a study from the command line, and printing, writing and saving what it finds."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli.output import print_heading, print_json, print_table, printable, run, say
from app.cli.stock import existing_catalogue
from app.cli.study_options import Keeping
from descriptors.methods import Method
from index.model.errors import CatalogueError
from index.store.catalogue import Catalogue
from index.studies.plan import Plan

if TYPE_CHECKING:
    from index.studies.study import Study


def carry_out(plan: Plan, keeping: Keeping, *, make_default: bool = False) -> None:
    from app.reports.studies.outline import recommendation
    from index.studies.running import run_study
    from index.studies.study import named, save, saved_studies

    with _catalogue(plan, keeping) as catalogue:
        if catalogue and keeping.name and not keeping.replace and saved_studies(catalogue).has(keeping.name):
            raise CatalogueError(f"The name “{keeping.name}” is taken. Choose another, or add --replace.")
        study = named(run(run_study(plan, catalogue)), keeping.name or "", keeping.tags)
        try:
            print_study(study, keeping.as_json)
        finally:  # A reader that stops early, such as `head`, must not cost a long study.
            if catalogue and keeping.name:
                save(catalogue, study, replace=keeping.replace)
                say(f"Saved the study as “{study['name']}”.")
            write_files(study, keeping.files)
        if catalogue and make_default and (recommended := recommendation(study)):
            catalogue.choose_default_method(Method.named(recommended["method"]))
            say(f"The catalogue now matches by {recommended['method']}.")
    sys.exit(1 if study["unreadable"] else 0)


def print_study(study: "Study", as_json: bool) -> None:
    from app.reports.studies import outline
    from app.reports.studies.records import records

    for note in outline.notes(study):
        say(note)
    if as_json:
        for record in records(study["findings"]):
            print_json(record)
        return
    print_heading(outline.title(study))
    click.echo(printable(outline.protocol(study)))
    for number, section in enumerate(outline.sections(study)):
        if table := section.table:
            click.echo()
            if number:
                print_heading(section.title)
            figures = [heading for column, heading in enumerate(table.headings) if table.has_figures(column)]
            print_table(table.headings, ([cell.text for cell in row] for row in table.rows), figures)
            click.echo(click.wrap_text(section.explanation))
    if recommended := outline.recommendation(study):
        click.echo(f"\n{click.wrap_text(outline.advice(recommended))}")


def write_files(study: "Study", files: Sequence[Path]) -> None:
    from app.reports.studies.exporting import export

    for file in files:
        export(study, file)
        say(f"Saved {file}.")


def _catalogue(plan: Plan, keeping: Keeping) -> Catalogue | nullcontext[None]:
    """A study of a folder needs none, unless it is to be saved."""
    if plan.folder is None:
        return existing_catalogue(keeping.folder)
    return Catalogue(keeping.folder) if keeping.name else nullcontext()
