"""Kociołek's F coefficient: how far apart two classes lie on one co-occurrence feature, as grey levels lose bits."""

from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.analysis.studies.findings import Separability, StudyError
from descriptors.analysis.studies.specimens import Memory, Parts, Specimen, classes_of, part_of
from descriptors.analysis.studies.splits import members_of
from descriptors.pictures.picture import Picture
from descriptors.tasks import Task, each_with_progress
from descriptors.texture.haralick import HARALICK, Features, features_by_angle

SIDE, REGIONS = 23, 48
BITS = (4, 5, 6, 7, 8)
LARGEST_F = 1000
"""The F that stands for infinity, between two classes that do not vary at all."""
KEPT_WITHIN = 0.1

Floats = NDArray[np.float64]


class Trend(NamedTuple):
    """One feature over all pairs of classes."""

    medians: list[float]
    """The median of F, at each number of bits."""
    changes: list[float]
    """How far a pair's F lies from its value at the most bits, as a share of that: the median, at each number."""
    fewest_bits: int
    """The fewest bits at which that change stays within `KEPT_WITHIN`."""
    separated: float
    """The share of pairs with F above 1, at the most bits."""


def separability(specimens: Sequence[Specimen], seed: int, memory: Memory) -> Task[Separability]:
    classes, labels = classes_of(specimens)
    random, counts = np.random.default_rng(seed), np.zeros(len(specimens), int)
    for members in members_of(labels):
        np.add.at(counts, np.resize(random.permutation(members), REGIONS), 1)

    def measure(number: int) -> Floats:
        specimen, count = specimens[number], int(counts[number])
        key = f"{HARALICK.identity}/regions-{SIDE}-{count}-{seed}/{specimen.content}"
        return memory.recall(key, lambda: _measured(specimen.load().working, count, seed)).parts[0]

    used = np.flatnonzero(counts)
    measured = yield from each_with_progress(tr("Measuring regions"), measure, used.tolist())
    by_class = [np.concatenate([measured[each] for each in members]) for members in members_of(labels[used])]
    for name, regions in zip(classes, by_class, strict=True):
        if len(regions) < 2:
            message = tr("The pictures of “{name}” are too small: a class needs two regions of {side} pixels square.")
            raise StudyError(message.format(name=name, side=SIDE))
    return {
        "kind": "separability",
        "classes": classes,
        "features": [name.replace("_", "-") for name in Features._fields],
        "bits": list(BITS),
        "means": [regions.mean(axis=0).tolist() for regions in by_class],
        "deviations": [regions.std(axis=0, ddof=1).tolist() for regions in by_class],
    }


def pairs_of(found: Separability) -> list[tuple[int, int]]:
    return list(zip(*(each.tolist() for each in np.triu_indices(len(found["classes"]), 1)), strict=True))


def coefficients(found: Separability, pairs: Sequence[tuple[int, int]]) -> Floats:
    """Kociołek's F, (pairs, bits, features) float64: the gap between two means over the sum of their deviations."""
    (first, second), means, deviations = np.array(pairs).T, np.array(found["means"]), np.array(found["deviations"])
    gaps, spreads = np.abs(means[first] - means[second]), deviations[first] + deviations[second]
    return np.asarray(np.minimum(gaps.round(10) / spreads.clip(1e-15), LARGEST_F))


def trends(found: Separability) -> list[Trend]:
    every = coefficients(found, pairs_of(found))
    medians = np.median(every, axis=0).T
    changes = np.median(np.abs(every - every[:, -1:]) / every[:, -1:].clip(1e-9), axis=0).T
    holding = np.cumprod(changes[:, ::-1] <= KEPT_WITHIN, axis=1).sum(axis=1)
    return [
        Trend(medians[each].tolist(), changes[each].tolist(), found["bits"][-holding[each]], float(separated))
        for each, separated in enumerate((every[:, -1] > 1).mean(axis=0))
    ]


def _measured(picture: Picture, count: int, seed: int) -> Parts:
    """(regions, bits, features), averaged over the four directions. Regions are all material, and do not overlap."""
    down, across = (side // SIDE for side in picture.mask.shape)
    is_whole = picture.mask[: down * SIDE, : across * SIDE].reshape(down, SIDE, across, SIDE).all(axis=(1, 3))
    corners = np.random.default_rng(seed).permutation(np.argwhere(is_whole))[:count] * SIDE
    regions = [part_of(picture, slice(y, y + SIDE), slice(x, x + SIDE)) for y, x in corners]
    features = [np.mean([*features_by_angle(each, bits=bits).values()], axis=0) for each in regions for bits in BITS]
    return [np.reshape(features, (len(regions), len(BITS), len(Features._fields)))]
