"""Time the descriptors beside scikit-image, and `sselbp` beside plain NumPy, on one picture and one core.

    uv run python -m tests.benchmarks.describing [PICTURE]

Without a picture it takes 400 x 400 pixels of scikit-image's photograph of gravel, tinted.
"""

import argparse
import time
from functools import partial

import numpy as np
from PIL import Image
from skimage import data, feature, filters
from threadpoolctl import threadpool_limits

from descriptors.pictures.picture import Picture
from descriptors.registry import DESCRIPTORS
from tests.descriptors.texture.plain_sselbp import plain_sselbp


def their_lbp(grey):
    return np.bincount(feature.local_binary_pattern(grey, 8, 1, "ror").astype(np.uint8).ravel())


def their_glcm(grey, *, summed=False):
    """Its usual use takes the features of each direction. Summing the matrices first, as we do, is less work."""
    matrices = feature.graycomatrix(grey, [1], np.arange(4) * np.pi / 4, symmetric=True)
    if summed:
        matrices = matrices.sum(axis=3, keepdims=True)
    names = ("contrast", "correlation", "energy", "entropy", "homogeneity")
    return [feature.graycoprops(matrices, name).mean() for name in names]


def their_gabor(grey):
    plane = grey.astype(np.float32)
    bank = [(frequency, turn * np.pi / 6) for frequency in (0.4, 0.2, 0.1, 0.05) for turn in range(6)]
    magnitudes = (np.hypot(*filters.gabor(plane, frequency, angle)) for frequency, angle in bank)
    return [(magnitude.mean(), magnitude.std()) for magnitude in magnitudes]


THEIRS = {"lbp": (their_lbp, 30), "glcm": (their_glcm, 30), "gabor": (their_gabor, 1), "sselbp": (plain_sselbp, 5)}


def milliseconds(work, runs=30):
    """The least processor time of several runs, which leaves out compiling and most of what else is running."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def report(name, ours, theirs=None):
    print(f"{name:22}{ours:8.2f} ms" + (f"{theirs:10.1f} ms{theirs / ours:8.0f} times" if theirs else ""))


def main(pixels):
    picture = Picture.whole(pixels).working
    print(f"{'{} x {}'.format(*picture.size):22}{'ours':>11}{'baseline':>13}")
    grey, ours, theirs = picture.grey.copy(), {}, {}
    for name, descriptor in DESCRIPTORS.items():
        if descriptor.learner and not descriptor.is_grey:
            continue
        ours[name] = milliseconds(partial(descriptor.describe, picture))
        if name in THEIRS:
            work, runs = THEIRS[name]
            theirs[name] = milliseconds(partial(work, grey), runs)
        report(name, ours[name], theirs.get(name))
    report("glcm, summed first", ours["glcm"], milliseconds(partial(their_glcm, grey, summed=True)))
    report("sselbp, float32", ours["sselbp"], milliseconds(partial(plain_sselbp, grey, dtype=np.float32), 5))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", nargs="?", type=Image.open)
    chosen = parser.parse_args().picture
    gravel = (data.gravel()[:400, :400, None] * np.array([1, 0.9, 0.8])).astype(np.uint8)
    with threadpool_limits(1):
        main(np.asarray(chosen.convert("RGB")) if chosen else gravel)
