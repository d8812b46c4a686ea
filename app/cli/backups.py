"""Commands that keep the catalogue safe: check, backup, restore and merge."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import click

from app.cli.advice import how_to_restore
from app.cli.opening import opened
from app.cli.options import ANY_PATH, catalogue_option, json_option
from app.cli.output import print_json, printable, run, say
from app.service import backups
from app.service.shop import this_user
from app.wording import backups as words
from index.backups.findings import CheckFinding, CheckState, Part, is_sound
from index.model.errors import DamagedDatabaseError


@click.command()
@click.option("--repair", is_flag=True, help="Make again whatever is derived and faulty, and sweep up leftovers.")
@catalogue_option
@json_option
def check(repair: bool, folder: Path, as_json: bool) -> None:
    """Verify the database, every photo and the indexes. Exits with 0 if the catalogue is sound."""
    try:
        with opened(folder) as shop:
            findings = run(backups.check(shop, repair=repair))
    except DamagedDatabaseError as error:
        findings = [CheckFinding(Part.DATABASE, CheckState.LOST, str(error))]
    for finding in findings:
        if finding.part is Part.DATABASE:
            finding = replace(finding, message=f"{finding.message} {how_to_restore(folder.absolute())}")
        if as_json:
            print_json(asdict(finding) | {"fault": finding.is_fault})
        else:
            _echo(words.finding(finding))
    (say if as_json else click.echo)(f"{words.verdict(findings)}.")
    if any(finding.state in (CheckState.REPAIRABLE, CheckState.UNTIDY) for finding in findings):
        say("To repair and tidy, repeat with --repair.")
    sys.exit(0 if is_sound(findings) else 1)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--name", help="Your shop's name, as those who merge the file will see it. It is remembered.")
@catalogue_option
@json_option
def backup(file: Path, name: str | None, folder: Path, as_json: bool) -> None:
    """Save the whole catalogue as one file, even while it is in use.

    The file holds prices, stock and the history of changes as well as the photos.
    """
    with opened(folder) as shop:
        saved = run(backups.back_up(shop, file, name))
    if as_json:
        print_json({"file": file} | asdict(saved))
    _finish(words.saved(saved, file), saved.lost, as_json)


@click.command()
@click.argument("file", type=ANY_PATH, required=False)
@click.option("--latest", is_flag=True, help="Restore the latest automatic backup.")
@click.option("--list", "only_list", is_flag=True, help="List the automatic backups, and restore nothing.")
@catalogue_option
@json_option
def restore(file: Path | None, latest: bool, only_list: bool, folder: Path, as_json: bool) -> None:
    """Put a backup file or an automatic backup in the catalogue's place. What was there is kept."""
    if bool(file) + latest + only_list != 1:
        raise click.UsageError("Give one of FILE, --latest and --list.")
    if only_list:
        _list_backups(folder, as_json)
        return
    if file is None:
        snapshot = backups.latest_backup(folder)
        say(f"Restoring the backup of {words.moment(snapshot.made_at)}.")
        file = snapshot.path
    restored = run(backups.restore(folder, file))
    if as_json:
        print_json({"file": file} | asdict(restored))
    _finish(words.restored(restored), restored.lost, as_json)


@click.command()
@click.argument("file", type=ANY_PATH)
@click.option("--name", default="", help="What to call this provider, if not the name in the file.")
@click.option("--even-if-older", is_flag=True, help="Merge it although a newer file of theirs has been merged.")
@catalogue_option
@json_option
def merge(file: Path, name: str, even_if_older: bool, folder: Path, as_json: bool) -> None:
    """Take in the products of a supplier's or another branch's backup file.

    Merging their newer file updates them and doubles nothing. Your own products are never changed.
    """
    backups.describe_file(file)  # A mistyped name starts no catalogue.
    with opened(folder, create=True) as shop:
        merged = run(backups.merge(shop, file, this_user(), name, even_if_older=even_if_older))
        for each in merged.arrivals if as_json else ():
            print_json({"sku": each.sku, "status": each.fate, "provider": merged.provider, "clash": each.clash})
        for remark in words.remarks(merged):
            (say if as_json else _echo)(remark)
    _finish(words.merged(merged), merged.lost, as_json)


def _list_backups(folder: Path, as_json: bool) -> None:
    snapshots = backups.automatic_backups(folder)
    for each, count in snapshots:
        if as_json:
            time = each.made_at.isoformat()
            print_json({"file": each.path, "made_at": time, "occasion": each.occasion, "products": count})
        else:
            _echo(f"{each.path}  {words.snapshot(each, count)}")
    if not snapshots:
        say("There are no automatic backups yet.")


def _echo(line: str) -> None:
    click.echo(printable(line))


def _finish(summary: str, lost: Sequence[str], as_json: bool) -> None:
    for line in words.lost(lost):
        say(line)
    (say if as_json else _echo)(summary)
    sys.exit(1 if lost else 0)
