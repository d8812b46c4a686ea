"""Kills the importer at seeded random moments, and shows each time that nothing is lost.

    uv run python -m tests.benchmarks.killing [KILLS]

A moment is a number of reported files, and then a share of the time that a file takes. So the kills fall all over the
import however quick the computer is. With no file reported, they fall while the catalogue is being created.
"""

import json
import multiprocessing
import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from app.cli import swatchmatch
from descriptors.tasks import finish
from index.backups.check import check
from index.backups.findings import is_sound
from index.store.catalogue import Catalogue
from tests.support.shop import MEANS, add, stock_folder

PRODUCTS, FACES = 8, 3


def adding(stock, folder):
    return ["add", stock, "--product-from", "folder", "--descriptor", MEANS.name, "--catalogue", folder, "--json"]


def _run(arguments, output):
    with output.open("w") as sys.stdout, Path(os.devnull).open("w") as sys.stderr:
        swatchmatch(list(map(str, arguments)))


def started(arguments, output):
    """The command in a process of its own. Where it can be, that is forked with its libraries loaded."""
    processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    processes.set_forkserver_preload(["app.cli", "tests.support.shop"])
    output.touch()
    (child := processes.Process(target=_run, args=(arguments, output))).start()
    return child


def killed(stock, folder, seed):
    """The files that it had reported as added, and whether it was still running."""
    chance, output = random.Random(seed), folder.with_suffix(".jsonl")
    reports = 0 if seed % 5 == 0 else chance.randrange(1, PRODUCTS * FACES)
    child = started(adding(stock, folder), output)

    def wait_for(condition):
        while child.is_alive() and not condition():
            sleep(0.001)

    wait_for((folder / "catalogue.db").exists)
    start = monotonic()
    wait_for(lambda: output.read_bytes().count(b"\n") >= reports)
    sleep(chance.random() * ((monotonic() - start) / PRODUCTS / FACES if reports else 0.05))
    child.kill()
    child.join()
    records = map(json.loads, output.read_bytes().split(b"\n")[:-1])
    return [record for record in records if record["status"] == "added"], child.exitcode not in (0, 1)


def held(catalogue):
    return sorted(
        (product.details.sku, catalogue.originals.path(photo.original).read_bytes())
        for product in catalogue.products()
        for photo in product.photos
    )


def survive(stock, folder, seed):
    """Fails if anything is lost. Returns as `killed` does."""
    reported, was_running = killed(stock, folder, seed)
    with Catalogue(folder) as catalogue:
        assert is_sound(finish(check(catalogue)))
        assert {(record["sku"], Path(record["file"]).read_bytes()) for record in reported} <= set(held(catalogue))
        assert all(outcome.status != "failed" for outcome in add(catalogue, stock))
        assert held(catalogue) == sorted((file.parent.name, file.read_bytes()) for file in stock.glob("*/*"))
        assert is_sound(finish(check(catalogue)))
    return reported, was_running


def main(kills):
    with TemporaryDirectory() as scratch:
        stock = stock_folder(Path(scratch, "stock"), PRODUCTS, FACES)
        results = [survive(stock, Path(scratch, str(seed)), seed) for seed in range(kills)]
    counts = sorted(len(reported) for reported, _ in results)
    print(f"{kills} kills, {sum(was_running for _, was_running in results)} of a running importer: nothing lost.")
    print(f"Files reported before each, of {PRODUCTS * FACES}: {counts}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
