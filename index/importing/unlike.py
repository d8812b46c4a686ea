"""Looking at the files that names would join, before they are added."""

from collections.abc import Iterable, Mapping, Sequence
from gettext import gettext as tr
from pathlib import Path
from typing import NamedTuple

from descriptors.distances import Vector
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.scenes import is_likely_room, is_named_as_room, unevenness
from descriptors.pictures.unlike import are_unlike, typical_colour
from descriptors.tasks import Task, each_with_progress
from index.importing.names import names_a_view

AREA = 256 * 256
LEEWAY_OF_A_VIEW = 2.5
"""A close-up is lit otherwise, and its name leaves little doubt whose it is."""


class Joining(NamedTuple):
    """Files that only their names put in one product."""

    files: Sequence[Path]
    beside: Sequence[Path]
    """Other files of the delivery that they should look like."""
    faces: Mapping[Path, str]
    """The product's stored ones, with their names. To look like one of them is enough."""


def unlike_files(joinings: Sequence[Joining]) -> Task[list[bool]]:
    """For each, whether one of its files looks out of place. Rooms and unreadable files have no say."""
    called = {face: Path(name) for each in joinings for face, name in each.faces.items()}
    pictures = ([*each.files, *each.beside, *each.faces] for each in joinings if each.files)
    surfaces = ([file for file in files if not is_named_as_room(called.get(file, file))] for files in pictures)
    files = list(dict.fromkeys(file for group in surfaces if len(group) > 1 for file in group))
    found = yield from each_with_progress(tr("Comparing photos"), _colour, files)
    colours = {file: colour for file, colour in zip(files, found, strict=True) if colour is not None}

    def differences(one: Path, others: Iterable[Path]) -> list[bool]:
        return [differ(one, other) for other in others if other in colours]

    def differ(one: Path, other: Path) -> bool:
        is_view = any(names_a_view(f"_{called.get(file, file).stem}") for file in (one, other))
        return are_unlike(colours[one], colours[other], LEEWAY_OF_A_VIEW if is_view else 1)

    def is_odd(file: Path, among: Joining) -> bool:
        is_unlike_stock = min(differences(file, among.faces), default=False)
        return is_unlike_stock or any(differences(file, [*among.files, *among.beside]))

    return [any(is_odd(file, each) for file in each.files if file in colours) for each in joinings]


def _colour(file: Path) -> Vector | None:
    try:
        picture = read_picture(file, area=AREA)
    except UnreadablePictureError:
        return None
    return None if is_likely_room(unevenness(picture), file) else typical_colour(picture)
