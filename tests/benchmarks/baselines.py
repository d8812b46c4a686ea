"""The stock embedding and the classical descriptors on a retrieval benchmark, to set beside `best-match`.

    uv run python -m tests.benchmarks.baselines FOLDER [DESCRIPTOR...]

FOLDER has stock/<sku>/* and queries.csv (query, kind, sku, and perhaps a region).
"""

import csv
import sys
from pathlib import Path

import numpy as np

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import Distance
from descriptors.learned import network, views
from descriptors.learned.best_match import BEST_MATCH
from descriptors.learned.model import WIDTH
from descriptors.pictures.reading import Region, read_picture
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import finish, on_every_core


def class_token(picture):
    width, height = picture.size
    side = min(width, height)
    centre = picture.filled[(height - side) // 2 :, (width - side) // 2 :][:side, :side]
    return network.tokens(views.resized(centre, 224, 224), depths=(12,))[0, 0]


STOCK_EMBEDDING = Descriptor(
    name="stock-embedding",
    label="",
    summary="",
    family=Family.LEARNED,
    length=WIDTH,
    compute=class_token,
    distances=(Distance.COSINE,),
)


def queries(folder):
    with (folder / "queries.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def query_picture(folder, row):
    region = Region(*map(int, row["region"].split(","))) if row.get("region") else None
    return read_picture(folder / row["query"], region=region)


def main(folder, names):
    finish(BEST_MATCH.prepare())
    chosen = [STOCK_EMBEDDING, *(descriptor for descriptor in DESCRIPTORS.values() if not descriptor.learner)]
    chosen = [descriptor for descriptor in chosen if descriptor.name in names or not names]

    def described(picture):
        return {descriptor: descriptor.describe(picture) for descriptor in chosen}

    files, rows = sorted(folder.glob("stock/*/*")), [row for row in queries(folder) if row["sku"]]
    stock = list(on_every_core(lambda file: described(read_picture(file)), files))
    asked = list(on_every_core(lambda row: described(query_picture(folder, row)), rows))
    kinds = np.array([row["kind"] for row in rows])
    for descriptor in chosen:
        vectors, ranks = np.array([each[descriptor] for each in stock]), []
        for row, query in zip(rows, asked, strict=True):
            order = descriptor.distances[0].between(query[descriptor], vectors).argsort(kind="stable")
            ranks.append(list(dict.fromkeys(files[at].parent.name for at in order)).index(row["sku"]))
        by_kind = {kind: np.array(ranks)[kinds == kind] for kind in np.unique(kinds)}
        cells = (f"{kind} {100 * np.mean(r < 1):4.1f} / {100 * np.mean(r < 4):4.1f}" for kind, r in by_kind.items())
        print(f"{descriptor.name:22}", *cells, sep="  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
