"""A study's pictures from a folder of classes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from descriptors.analysis.studies.findings import StudyError
from descriptors.pictures.reading import SUFFIXES
from descriptors.pictures.reading.multiband import read_any_bands
from descriptors.tasks import Progress, Task
from index.importing.sources import find_files
from index.model.text import as_text
from index.studies.cache import cache_path
from index.studies.gathering import Gathered, StudySource, evenly, read_all, sample_note
from index.studies.plan import StudyKind, StudyPlan

MOST_SPECIMENS = 5000
MOST_FILES = 200_000
MOST_CLASSES_IN_PAIRS = 200
NAMED_IN_A_NOTE = 3


def from_folder(folder: Path, plan: StudyPlan) -> Task[Gathered]:
    """Each folder in it is a class, with all that lies below it. Where there is none, each picture is."""
    if not folder.is_dir():
        raise StudyError(tr("{} is not a folder.").format(folder))
    files, others = yield from _listed(folder)
    if not files:
        raise StudyError(tr("There is no picture in {}.").format(folder))
    by_folder: defaultdict[str, list[Path]] = defaultdict(list)
    for file in files:
        by_folder[as_text(file.parts[0]) if len(file.parts) > 1 else ""].append(file)
    notes = _left_out(others, tr("Left out, as not named like a picture: {}."))

    if plan.kind is StudyKind.ROBUSTNESS:
        chosen = evenly(list(by_folder.values()), plan.pictures, plan.seed)
        notes += sample_note(len(chosen), len(files))
        labels = _own_labels(chosen)
    elif plan.quarters or plan.each_picture or list(by_folder) == [""]:
        labels = _own_labels(files)
    else:
        notes += _left_out(by_folder.pop("", []), tr("Left out, as in no class's folder: {}."))
        labels = {file: label for label, members in by_folder.items() for file in members}
    _check_size(plan, len(labels), len(set(labels.values())))

    sources = [
        StudySource(_name(file), label, partial(read_any_bands, folder / file)) for file, label in labels.items()
    ]
    gathered = yield from read_all(sources, quarters=plan.quarters)
    gathered.notes[:0] = notes
    return gathered


def _listed(folder: Path) -> Task[tuple[list[Path], list[Path]]]:
    """Pictures and other files, by their suffixes, relative to the folder."""
    files: list[Path] = []
    others: list[Path] = []
    for count, path in enumerate(find_files([folder], cache_path())):
        if count % 1000 == 0:
            yield Progress(tr("Looking for pictures"))
        if count == MOST_FILES:
            raise StudyError(tr("The folder holds more than {:,} files. Choose a smaller one.").format(MOST_FILES))
        (files if path.suffix.lower() in SUFFIXES else others).append(path.relative_to(folder))
    return files, others


def _own_labels(files: Sequence[Path]) -> dict[Path, str]:
    """As short as they can be and still differ."""
    stems = Counter(as_text(file.stem) for file in files)
    return {file: stem if stems[stem := as_text(file.stem)] == 1 else _name(file) for file in files}


def _check_size(plan: StudyPlan, files: int, classes: int) -> None:
    if (count := files * (4 if plan.quarters else 1)) > MOST_SPECIMENS:
        message = tr("A study takes up to {most:,} pictures or quarters, and this would have {count:,}.")
        raise StudyError(message.format(most=MOST_SPECIMENS, count=count))
    if plan.kind is StudyKind.SEPARABILITY and classes > MOST_CLASSES_IN_PAIRS:
        message = tr("Separability takes up to {most} classes, and this would have {count:,}.")
        raise StudyError(message.format(most=MOST_CLASSES_IN_PAIRS, count=classes))


def _left_out(files: Sequence[Path], note: str) -> list[str]:
    names = ", ".join(map(_name, files[:NAMED_IN_A_NOTE]))
    if len(files) > NAMED_IN_A_NOTE:
        names = tr("{names} and {more:,} more").format(names=names, more=len(files) - NAMED_IN_A_NOTE)
    return [note.format(names)] if files else []


def _name(file: Path) -> str:
    return as_text(file.as_posix())
