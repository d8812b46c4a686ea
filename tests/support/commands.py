"""Running the command line in this process."""

import json

from click.testing import CliRunner

from app.cli import swatchmatch

QUICK = ("--descriptor", "rgb-means")


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(swatchmatch, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def lines(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]
