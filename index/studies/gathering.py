"""The pictures that a study runs on, wherever they come from."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from gettext import gettext as tr
from gettext import ngettext
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np

from descriptors.analysis.studies.findings import StudyError, Thumbnail
from descriptors.analysis.studies.specimens import Specimen, content_of, quarter
from descriptors.analysis.studies.thumbnails import thumbnail
from descriptors.pictures.picture import COLOUR_BANDS, Picture
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.pictures.reading.opening import SMALLEST_SIDE
from descriptors.tasks import Task, each_with_progress

HELD_BYTES = 250_000_000
"""Pictures past this are read again for each descriptor."""

Item = TypeVar("Item")


class StudySource(NamedTuple):
    name: str
    label: str
    read: Callable[[], Picture]


@dataclass
class Gathered:
    specimens: list[Specimen] = field(default_factory=list)
    thumbnails: list[Thumbnail] = field(default_factory=list)
    bands: int = COLOUR_BANDS
    notes: list[str] = field(default_factory=list)
    unreadable: list[tuple[str, str]] = field(default_factory=list)


class _Read(NamedTuple):
    pieces: Sequence[tuple[Specimen, Thumbnail]] = ()
    bands: int = 0
    trouble: str = ""


def read_all(sources: Sequence[StudySource], *, quarters: bool = False) -> Task[Gathered]:
    """A file that cannot be read is left out, and named."""
    read = partial(_read, quarters, HELD_BYTES // max(1, len(sources)))
    results = list(
        zip(sources, (yield from each_with_progress(tr("Reading the pictures"), read, sources)), strict=True)
    )
    pieces = [piece for _, result in results for piece in result.pieces]
    gathered = Gathered([specimen for specimen, _ in pieces], [small for _, small in pieces])
    gathered.unreadable = [(source.name, result.trouble) for source, result in results if result.trouble]
    by_bands = {result.bands: source.name for source, result in results if result.bands}
    if len(by_bands) > 1:
        (first, one), (second, other), *_ = by_bands.items()
        message = tr("The pictures of a study need the same bands, but {one} has {first} and {other} has {second}.")
        raise StudyError(message.format(one=one, first=first, other=other, second=second))
    gathered.bands = next(iter(by_bands), COLOUR_BANDS)
    if copies := sum(count - 1 for count in Counter(specimen.content for specimen, _ in pieces).values()):
        note = ngettext(
            "{:,} picture is an exact copy of another, which distorts the figures.",
            "{:,} pictures are exact copies of others, which distorts the figures.",
            copies,
        )
        gathered.notes.append(note.format(copies))
    return gathered


def evenly(groups: Sequence[Sequence[Item]], most: int, seed: int) -> list[Item]:
    """A random sample with as many from each group as may be, in the order given."""
    random = np.random.default_rng(seed)
    shuffled = [
        [(group, place) for place in random.permutation(len(groups[group]))]
        for group in random.permutation(len(groups))
    ]
    taken = [each for turn in zip_longest(*shuffled) for each in turn if each][:most]
    return [groups[group][place] for group, place in sorted(taken)]


def sample_note(used: int, available: int) -> list[str]:
    note = tr("A random {used:,} of the {available:,} pictures were used.")
    return [note.format(used=used, available=available)] if used < available else []


def _read(quarters: bool, room: int, source: StudySource) -> _Read:
    try:
        picture = source.read()
    except UnreadablePictureError as error:
        return _Read(trouble=str(error))
    if quarters and min(picture.size) < 2 * SMALLEST_SIDE:
        return _Read(trouble=tr("the picture is too small to cut into quarters"))
    is_held, pieces = picture.pixels.nbytes <= room, []
    for number in range(4) if quarters else [None]:
        piece = _piece(picture, number)
        load = partial(_piece, piece, None) if is_held else partial(_read_again, source, number)
        name = source.name if number is None else f"{source.name}#{number + 1}"
        pieces.append((Specimen(name, source.label, content_of(piece), load), thumbnail(piece)))
    return _Read(pieces, picture.bands)


def _piece(picture: Picture, number: int | None) -> Picture:
    # A fresh one, so that what descriptors cache on it is not held.
    return Picture(picture.pixels, picture.mask) if number is None else quarter(picture, number)


def _read_again(source: StudySource, number: int | None) -> Picture:
    try:
        return _piece(source.read(), number)
    except UnreadablePictureError as error:
        message = tr("{name} can no longer be read: {cause}.")
        raise StudyError(message.format(name=source.name, cause=error)) from error
