"""The command line."""

import sys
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
            from app.cli.output import printable
            from app.wording import failure

            raise click.ClickException(printable(failure(error))) from error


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
    if context.invoked_subcommand is None:
        run_window(folder)
    if context.get_parameter_source("folder") is click.core.ParameterSource.COMMANDLINE:
        raise click.UsageError("Put --catalogue after the command's name.")


def run_window(folder: Path | None, *, demo: bool = False) -> None:
    """Ends the program."""
    from app.reports.qt_libraries import require_screen

    require_screen()
    from app.gui.application import open_window

    sys.exit(open_window(folder, demo=demo))
