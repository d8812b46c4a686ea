"""The time of a `best-match` query beside one pass of the network, on one core.

    taskset -c 0 uv run python -m tests.benchmarks.querying FOLDER CATALOGUE

FOLDER is a retrieval benchmark, and CATALOGUE holds its stock. Its cache of keypoints is emptied first.
"""

import shutil
import sys
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import numpy as np

from descriptors.learned import network
from descriptors.learned.best_match import BEST_MATCH
from descriptors.matching import Query
from descriptors.tasks import core_count, finish
from index.catalogue import Catalogue
from index.search import Search
from tests.benchmarks.baselines import queries, query_picture

QUERIES = 30


def seconds(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def main(folder, catalogue):
    search, view = Search(catalogue), np.zeros((224, 224, 3), np.uint8)

    def ask(row):
        finish(search.ask(Query([query_picture(folder, row)]), BEST_MATCH))

    shutil.rmtree(catalogue.cache / "faces", ignore_errors=True)
    first, *rows = queries(folder)[: QUERIES + 1]
    print(f"{core_count()} core(s). First query, with loading and no keypoints: {seconds(ask, first):.2f} s")
    cold = [seconds(ask, row) for row in rows]
    warm, passes = zip(*((seconds(ask, row), seconds(network.tokens, view)) for row in rows), strict=True)
    one = median(passes)
    print(f"One pass at 224 px, blocks 1 to {max(network.DEPTHS)}: {1000 * one:.0f} ms")
    for name, times in (("Filling the cache", cold), ("Warm", warm)):
        print(f"{name}: mean {mean(times):.2f} s ({mean(times) / one:.1f} passes), most {max(times):.2f} s")


if __name__ == "__main__":
    with Catalogue(Path(sys.argv[2])) as catalogue:
        main(Path(sys.argv[1]), catalogue)
