"""The time and memory of `swatchmatch match`, beside another installation's.

    uv run python -m tests.benchmarks.querying CATALOGUE LIST.csv [--baseline COMMAND CATALOGUE]

Twelve of the list's photos are matched once to fill the caches. A query's time is what it adds to the command's.
"""

import argparse
import os
import subprocess
from pathlib import Path
from time import perf_counter

from tests.benchmarks.matching import rows_of

QUERIES, REPEATS = 12, 2


def run(command, catalogue, photos):
    """Seconds, and the peak memory in MB."""
    start = perf_counter()
    process = subprocess.Popen([command, "match", *photos, "--catalogue", catalogue], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return perf_counter() - start, usage.ru_maxrss / 1024


def main(catalogue, listing, baseline):
    rows = rows_of(listing)
    photos = [listing.parent / row["query"] for row in rows[:: len(rows) // QUERIES][:QUERIES]]
    for command, folder in filter(None, [("swatchmatch", catalogue), baseline]):
        run(command, folder, photos)
        first, _ = run(command, folder, photos[:1])
        many, memory = run(command, folder, [photos[0], *photos[1:] * REPEATS])
        warm = (many - first) / (REPEATS * (QUERIES - 1))
        print(f"{command}: a new process's first answer {first:.1f} s, a warm query {warm:.2f} s, peak {memory:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue")
    parser.add_argument("listing", type=Path)
    parser.add_argument("--baseline", nargs=2)
    main(**vars(parser.parse_args()))
