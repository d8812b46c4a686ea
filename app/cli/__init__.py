"""The command line."""

import gc
from pathlib import Path
from typing import Any

import click

from app.cli.commands import Commands


class _NoTracebacks(Commands):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            from app.cli.advice import explained
            from app.cli.output import printable

            raise click.ClickException(printable(explained(error))) from error


@click.group(cls=_NoTracebacks, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="swatchmatch")
@click.option(
    "--catalogue",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SWATCHMATCH_CATALOGUE",
    show_envvar=True,
    help="The catalogue to open in the window, if not the last one.",
)
@click.pass_context
def swatchmatch(context: click.Context, folder: Path | None) -> None:
    """Find materials by their looks. With no command, opens the window."""
    # At Python's usual 700, looking for cycles takes a fifth of the import of a long sheet.
    gc.set_threshold(20_000)
    if context.invoked_subcommand is None:
        from app.cli.window import run_window

        run_window(folder)
    if context.get_parameter_source("folder") is click.core.ParameterSource.COMMANDLINE:
        raise click.UsageError("Put --catalogue after the command's name.")
