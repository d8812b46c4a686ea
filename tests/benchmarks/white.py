"""First place with and without a white point, under simulated casts.

    uv run python -m tests.benchmarks.white CATALOGUE

One face of each product is photographed beside a sheet of paper. A product counts as having colourways if either
search finds its print on another product too.
"""

import sys
from pathlib import Path

import numpy as np

from descriptors.learned.best_match import BEST_MATCH
from descriptors.matching import Query
from descriptors.picture import Picture
from descriptors.reading import read_picture
from descriptors.tasks import finish
from descriptors.white import White, corrected
from index.catalogue import Catalogue
from index.search import Search
from resources.materials import customer_photo


def photographed(face, seed):
    """The paper shares the cast, but not the gradient, glare and slight cast that `customer_photo` adds."""
    random = np.random.default_rng(seed)
    warmth, tint, stops = random.uniform(-0.35, 0.35), random.normal(0, 0.05), random.uniform(-1.2, 0)
    light = (np.exp([warmth, tint, -warmth] - np.abs(warmth)) * 2**stops) ** (1 / 2.2)
    paper = 243 * random.uniform(0.96, 1.02)
    return Picture.whole((customer_photo(face, seed, 448) * light).clip(0, 255).astype(np.uint8)), White(*paper * light)


def main(catalogue):
    search, results = Search(catalogue), []
    for product in catalogue.products():
        face = read_picture(catalogue.originals.path(product.photos[0].original)).filled
        picture, white = photographed(face, product.id)
        both = Query([picture]), Query([corrected(picture, white)], has_true_colour=True)
        answers = [finish(search.ask(query, BEST_MATCH, count=6)).matches for query in both]
        has_colourways = any(match.outline and match.product != product for each in answers for match in each)
        results.append([has_colourways, *(matches[0].product == product for matches in answers)])
    results = np.array(results)
    for name, rows in (("All products", results), ("With colourways", results[results[:, 0]])):
        without, with_white = 100 * rows[:, 1:].mean(axis=0)
        print(f"{name} ({len(rows)}): first {without:.1f} without, {with_white:.1f} with a white point")


if __name__ == "__main__":
    with Catalogue(Path(sys.argv[1])) as catalogue:
        main(catalogue)
