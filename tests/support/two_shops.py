"""Catalogues and backup files to keep, spoil and tamper with."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count
from zipfile import ZipFile

from descriptors.tasks import finish
from index.backups.backup import back_up
from index.backups.check import check
from index.editing import details
from index.model.edits import Edit
from tests.support.shop import add, stock_folder

_numbers = count()


def stocked(catalogue, designs, faces=1):
    add(catalogue, stock_folder(catalogue.folder.parent / f"stock {next(_numbers)}", designs, faces))
    return catalogue


def saved(catalogue, name="Tile Co"):
    finish(back_up(catalogue, path := catalogue.folder.parent / f"{next(_numbers)}.swatchmatch", name))
    return path


def by_sku(catalogue):
    return {product.details.sku: product for product in catalogue.products()}


def edit(catalogue, of, fields=None, every_batch=None, **changes):
    edit = Edit(details=changes, fields=fields or {}, every_batch=every_batch or {})
    finish(details.apply(catalogue, [by_sku(catalogue)[of].id], edit))


def findings(catalogue, repair=False):
    return [(finding.part, finding.state) for finding in finish(check(catalogue, repair=repair))]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def spoil_table(path, table):
    """Opening the database shows nothing amiss."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [page] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
        [size] = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def entries(path):
    with ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


def repack(path, changes, **options):
    """None takes an entry out."""
    contents = entries(path) | changes
    with ZipFile(path, "w", **options) as file:
        for name, content in contents.items():
            if content is not None:
                file.writestr(name, content)


def tamper(path, script):
    (copy := path.with_suffix(".db")).write_bytes(entries(path)["catalogue.db"])
    run_sql(copy, script)
    repack(path, {"catalogue.db": copy.read_bytes()})


def every_file(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def description(product):
    """What passes from one shop to another as it is."""
    details = replace(product.details, price=None, cost=None, fields={})
    return product.uuid, details, [(photo.original, photo.display_only) for photo in product.photos]
