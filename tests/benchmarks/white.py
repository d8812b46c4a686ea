"""First place with and without a white point, under simulated casts.

    uv run python -m tests.benchmarks.white CATALOGUE

Products whose SKUs differ only in the last character count as colourways. In a copy of the catalogue each loses its
last face. That face and a stocked one are then photographed beside a sheet of paper.
"""

import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from descriptors.learned.best_match import BEST_MATCH
from descriptors.pictures.picture import Picture, Query
from descriptors.pictures.reading import read_picture
from descriptors.pictures.white import White, corrected
from descriptors.tasks import finish
from index.model.changes import Action
from index.search.search import Search
from index.store.catalogue import Catalogue
from resources.materials import customer_photo


def photographed(face, seed):
    """The paper shares the cast, but not the gradient, glare and slight cast that `customer_photo` adds."""
    random = np.random.default_rng(seed)
    warmth, tint, stops = random.uniform(-0.35, 0.35), random.normal(0, 0.05), random.uniform(-1.2, 0)
    light = (np.exp([warmth, tint, -warmth] - np.abs(warmth)) * 2**stops) ** (1 / 2.2)
    paper = 243 * random.uniform(0.96, 1.02)
    return Picture.whole((customer_photo(face, seed, 448) * light).clip(0, 255).astype(np.uint8)), White(*paper * light)


def with_colourways(products):
    ranges = Counter(product.details.sku[:-1] for product in products)
    return [product for product in products if ranges[product.details.sku[:-1]] > 1 and len(product.photos) > 1]


def main(catalogue):
    products = with_colourways(catalogue.products())
    with catalogue.changing(Action.EDIT_PHOTOS) as change:
        for product in products:
            change.delete("photos", product.photos[-1].id)
    search = Search(catalogue)
    finish(search.keep_learning([BEST_MATCH]))
    for name, face in (("Face not stocked", -1), ("Face stocked", 0)):
        firsts = []
        for product in products:
            pixels = read_picture(catalogue.originals.path(product.photos[face].original)).filled
            picture, white = photographed(pixels, product.id)
            both = Query([picture]), Query([corrected(picture, white)], has_true_colour=True)
            firsts.append([finish(search.ask(query, BEST_MATCH)).matches[0].product.id == product.id for query in both])
        without, with_white = 100 * np.mean(firsts, axis=0)
        print(f"{name} ({len(products)}): first {without:.1f} without, {with_white:.1f} with a white point")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Catalogue(shutil.copytree(sys.argv[1], Path(scratch, "copy"))) as catalogue:
        main(catalogue)
