"""Processor time and peak memory of reading a picture in each format, beside plain Pillow decoding of the same file.

    uv run python -m tests.benchmarks.reading [--megapixels 12] [--forms rgb.png] [--keep FOLDER]

Every measurement has a process of its own. It reads /proc, so it runs on Linux only.
"""

import argparse
import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image

from descriptors.pictures.reading import read_picture

SIZES = {12: (4032, 3024), 250: (16000, 15600)}  # WebP allows 16,383 pixels a side.
FORMS = {
    "baseline.jpg": {"quality": 90},
    "progressive.jpg": {"quality": 90, "progressive": True},
    "rgb.png": {"compress_level": 1},
    "deflate.tif": {"compression": "tiff_adobe_deflate"},
    "rgb.bmp": {},
    "lossy.webp": {"quality": 50, "method": 0},
    "lossless.webp": {"lossless": True, "quality": 0, "method": 0},
    "lossy.avif": {"quality": 50, "speed": 10},
    "lossy.heic": {"quality": 40, "enc_params": {"preset": "ultrafast"}},
}

pillow_heif.register_heif_opener()
pillow_heif.options.GRID_TILE_SIZE = 512  # As phones write it.


def write(path, form, size):
    """Coloured grain at the same detail whatever the size, so that large files are smoother."""
    rng = np.random.default_rng(0)
    grain = rng.normal(0, 25, (1000, 1300, 1)) + rng.normal((150, 130, 110), 6, (1000, 1300, 3))
    image = Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    image.save(path, **FORMS[form])


def decode_plainly(path):
    with Image.open(path) as image:
        image.load()


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def measure(read, path, repeats):
    """The best processor time in milliseconds, and what the first reading added to the process's memory at its peak."""
    before, times, peaks = megabytes("VmRSS"), [], []
    for _ in range(repeats):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
        peaks.append(megabytes("VmHWM") - before)
    return 1000 * min(times), peaks[0]


def in_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def report(folder, megapixels, forms):
    print("| File | MP | File, MB | Reader, ms | Pillow, ms | Reader, MB | Pillow, MB |\n|---|" + "--:|" * 6)
    for count in megapixels:
        for form in forms:
            if (count, form) == (250, "lossy.webp"):  # More than the encoder can write.
                continue
            path = folder / f"{count}-{form}"
            if not path.exists():
                in_fresh_process(write, path, form, SIZES[count])
            repeats = 5 if count < 100 else 1
            ours, plain = (in_fresh_process(measure, read, path, repeats) for read in (read_picture, decode_plainly))
            figures = count, path.stat().st_size / 1e6, ours[0], plain[0], ours[1], plain[1]
            print(f"| {form} |", *(f"{figure:,.0f} |" for figure in figures), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megapixels", type=int, choices=SIZES, nargs="+", default=list(SIZES))
    parser.add_argument("--forms", choices=FORMS, nargs="+", default=list(FORMS))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the files from run to run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(options.keep or Path(scratch), options.megapixels, options.forms)
