"""Dividing pictures into those to train on and those to test. Every descriptor of a study gets the same splits."""

from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np

from descriptors.analysis.studies.findings import SinglePicturesError, StudyError
from descriptors.analysis.studies.specimens import Numbers


class Split(NamedTuple):
    train: Numbers
    test: Numbers


def check_testable(classes: Sequence[str], labels: Numbers, train_count: int | None = None) -> None:
    check_several(classes)
    sizes = np.bincount(labels)
    if sizes.max() == 1:
        message = tr(
            "Each class has only one picture, so none is left to test with. Add more, or cut each picture into "
            "quarters."
        )
        raise SinglePicturesError(message)
    if train_count and sizes.min() <= train_count:
        message = tr("Training on {count} a class leaves nothing to test in “{name}”, which has {size}.")
        raise StudyError(message.format(count=train_count, name=classes[int(sizes.argmin())], size=sizes.min()))


def check_several(classes: Sequence[str]) -> None:
    if not classes:
        raise StudyError(tr("There is no picture to study."))
    if len(classes) == 1:
        message = tr("There is only one class, “{}”, and a study needs at least two classes to tell apart.")
        raise StudyError(message.format(classes[0]))


def stratified(labels: Numbers, train_count: int | None, repeats: int, seed: int) -> list[Split]:
    """Splits that train on `train_count` of each class (Hu et al.), or else on half of it (González et al.).

    A half is rounded down, but is at least one.
    """
    random, members = np.random.default_rng(seed), members_of(labels)
    counts = [train_count or max(1, len(each) // 2) for each in members]
    everything = np.arange(len(labels))
    trains = (
        np.sort(np.concatenate([random.permutation(each)[:count] for each, count in zip(members, counts, strict=True)]))
        for _ in range(repeats)
    )
    return [Split(train, np.setdiff1d(everything, train)) for train in trains]


def one_face_out(labels: Numbers, repeats: int, seed: int) -> list[Split]:
    """Splits in which each product with several faces gives up one, each face in its turn. All else is stock."""
    random, everything = np.random.default_rng(seed), np.arange(len(labels))
    turns = [random.permutation(each) for each in members_of(labels) if len(each) > 1]
    tests = (np.sort([faces[repeat % len(faces)] for faces in turns]) for repeat in range(repeats))
    return [Split(np.setdiff1d(everything, test), test) for test in tests]


def members_of(labels: Numbers) -> list[Numbers]:
    """The places of each class's members. Classes are numbered from 0, with no gaps."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
