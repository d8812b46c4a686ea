"""Looking at the files that names would join, before they are added."""

from collections.abc import Sequence
from gettext import gettext as tr
from itertools import combinations
from pathlib import Path

from descriptors.distances import Vector
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.scenes import is_likely_room, is_named_as_room, unevenness
from descriptors.pictures.unlike import are_unlike, typical_colour
from descriptors.tasks import Task, each_with_progress
from index.importing.names import names_a_view

AREA = 256 * 256
LEEWAY_OF_A_VIEW = 2.5
"""A close-up is lit otherwise, and its name leaves little doubt whose it is."""


def unlike_files(groups: Sequence[Sequence[Path]]) -> Task[list[bool]]:
    """For each group, whether two of its pictures look unlike. Rooms and unreadable files have no say."""
    surfaces = [[file for file in group if not is_named_as_room(file)] for group in groups]
    files = [file for group in surfaces if len(group) > 1 for file in group]
    found = yield from each_with_progress(tr("Comparing photos"), _colour, files)
    colours = {file: colour for file, colour in zip(files, found, strict=True) if colour is not None}

    def differ(one: Path, other: Path) -> bool:
        is_view = names_a_view(f"_{one.stem}") or names_a_view(f"_{other.stem}")
        return are_unlike(colours[one], colours[other], LEEWAY_OF_A_VIEW if is_view else 1)

    return [any(differ(*pair) for pair in combinations(filter(colours.__contains__, group), 2)) for group in surfaces]


def _colour(file: Path) -> Vector | None:
    try:
        picture = read_picture(file, area=AREA)
    except UnreadablePictureError:
        return None
    return None if is_likely_room(unevenness(picture), file) else typical_colour(picture)
