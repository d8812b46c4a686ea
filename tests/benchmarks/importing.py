"""Importing 12 MP JPEGs: beside its parts timed alone, on two cores beside one, and many files beside few.

    uv run python -m tests.benchmarks.importing PHOTO_FOLDER

The first pictures in PHOTO_FOLDER are tiled into 12 MP photos. Each import is a process of its own, on Linux.
"""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PIL import Image

from descriptors.learned import network
from descriptors.learned.ranges import RANGES
from descriptors.pictures.picture import Picture
from descriptors.pictures.reading import read_picture
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import finish
from index.importing.arrivals import ImportReport
from index.importing.photos import add_photos
from index.importing.sources import ProductFrom
from index.store.catalogue import Catalogue
from tests.benchmarks.large import seconds
from tests.support.shop import grouped

PHOTOS, WARM_UP = 12, 2
FEW, MANY = 200, 2000


def parts(path, descriptors):
    def decode():
        with Image.open(path) as image:
            image.load()

    def passes():
        for each in RANGES:
            for _ in range(each.view_count):
                network.tokens(np.zeros((each.side, each.side, 3), np.uint8))

    picture = Picture.whole(read_picture(path).pixels)
    return (
        seconds(decode),
        seconds(passes),
        seconds(lambda: [d.describe(picture) for d in descriptors if not d.learner]),
    )


def measure(folder, name):
    """In the child. With the default descriptors on one core, each import is followed by its parts."""
    files = sorted(folder.iterdir())
    with TemporaryDirectory() as scratch, Catalogue(Path(scratch)) as catalogue:
        descriptors = [DESCRIPTORS[name]] if name in DESCRIPTORS else catalogue.import_descriptors()

        def add(some):
            finish(add_photos(catalogue, grouped(some, ProductFrom.FILE), descriptors, ImportReport()))

        add(files[:WARM_UP])
        if name == "parts":
            return np.mean([(seconds(add, [file]), *parts(file, descriptors)) for file in files[WARM_UP:]], 0).tolist()
        start = perf_counter()
        add(files[WARM_UP:])
        each = (perf_counter() - start) / len(files[WARM_UP:])
    return each, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def child(folder, name, cores):
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = [sys.executable, "-m", __spec__.name, folder, name]
    return json.loads(subprocess.check_output(command, preexec_fn=lambda: os.sched_setaffinity(0, allowed)))


def main(pictures, scratch):
    random = np.random.default_rng(0)
    for name in ("large", FEW, MANY):
        (scratch / str(name)).mkdir()
    for number, path in enumerate(pictures[: PHOTOS + WARM_UP]):
        pixels = read_picture(path).filled
        tiled = np.pad(pixels, ((0, 3000), (0, 4000), (0, 0)), "symmetric")[:3000, :4000]
        Image.fromarray(tiled).save(scratch / "large" / f"{number:02}.jpg", quality=92)
    for count in (FEW, MANY):
        for number in range(count):
            noise = random.integers(0, 256, (128, 128, 3), np.uint8)
            Image.fromarray(noise).save(scratch / str(count) / f"{number}.jpg")

    megabytes = mean(file.stat().st_size for file in (scratch / "large").iterdir()) / 1e6
    ours, *alone = child(scratch / "large", "parts", 1)
    print(
        "One core, {:.1f} MB files: {:.2f} s; decoding {:.2f} + passes {:.2f} + twelve {:.2f}".format(
            megabytes, ours, *alone
        )
    )
    print(f"  {ours / sum(alone):.2f} times its parts")
    (one, _), (two, peak) = (child(scratch / "large", "default", cores) for cores in (1, 2))
    print(f"Two cores {two:.2f} s a photo, one {one:.2f} s: {one / two:.2f} times; peak {peak:.0f} MB")
    for count in (FEW, MANY):
        print(
            f"{count:,} small files with lbp-centiles: peak {child(scratch / str(count), 'lbp-centiles', 2)[1]:.0f} MB"
        )


if __name__ == "__main__":
    if sys.argv[2:]:
        print(json.dumps(measure(Path(sys.argv[1]), sys.argv[2])))
    else:
        with TemporaryDirectory() as scratch:
            main(sorted(Path(sys.argv[1]).rglob("*.jpg")), Path(scratch))
