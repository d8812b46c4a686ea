"""A customer's photo, what staff have marked on it, and the part of it that is then searched for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from app.service.marks import Mark, Whole
from app.service.shop import Shop
from descriptors.matching import Query
from descriptors.pictures.reading import upright_size
from descriptors.pictures.selection import Point, Selection, WhitePoint
from descriptors.pictures.white import White
from descriptors.registry import DEFAULT
from descriptors.surfaces.scene import contenders, likeliest_first
from descriptors.surfaces.surface import Surface
from descriptors.tasks import Task

SURFACES_OFFERED = 3
"""The one that is used, and two others."""


@dataclass(frozen=True)
class CustomerPhoto:
    """A file and a pasted picture are alike."""

    name: str
    content: bytes = field(repr=False)
    """The file itself, which a phone or a mail program may take away at any time."""
    mark: Mark = field(default_factory=Mark)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Of the upright photo, in pixels. Raises `UnreadablePictureError`."""
        return upright_size(self.content)

    @classmethod
    def open(cls, path: Path, name: str) -> "CustomerPhoto":
        """Raises `UnreadablePictureError`."""
        upright_size(path)  # Refuses a video, or any other file that is no picture, before it is read into memory.
        return cls(name, path.read_bytes())


@dataclass(frozen=True)
class Reading:
    """What was made of a photo."""

    photo: CustomerPhoto
    surfaces: Sequence[Surface]
    """The one that is used, then others to offer."""
    query: Query
    white: White | None

    def pixel_at(self, point: Point) -> tuple[int, int]:
        x, y = (min(int(share * side), side - 1) for share, side in zip(point, self.photo.size, strict=True))
        return x, y

    @property
    def is_roughly_corrected(self) -> bool:
        """Whether the photo's white point is too bright to tell the light by."""
        return self.white is not None and self.white.is_burnt_out


def read(shop: Shop, photo: CustomerPhoto) -> Task[Reading]:
    """The same whatever the descriptor. Raises `UnreadablePictureError`."""
    white = WhitePoint.on(photo.content, photo.mark.white) if photo.mark.white else None
    surfaces = yield from _surfaces(shop, photo)
    query = shop.read_selected(photo.content, surfaces[0].selection, white)
    return Reading(photo, surfaces, query, white.colour if white else None)


def _surfaces(shop: Shop, photo: CustomerPhoto) -> Task[Sequence[Surface]]:
    selection, white = photo.mark.selection, photo.mark.white
    if isinstance(selection, Selection):
        return [Surface.marked(selection)]
    if isinstance(selection, Whole):
        return [Surface.whole()]
    scene = shop.scene_in(photo.content)
    if selection:
        yield from DEFAULT.prepare()
    elif scene.is_cut_out or not DEFAULT.is_prepared():
        return [scene.whole]
    prospects, familiarity = scene.prospects(white), None
    if len(rivals := contenders(prospects)) > 1:
        familiarity = yield from shop.search.familiarity(partial(scene.glances, rivals), DEFAULT)
    surfaces = likeliest_first(prospects, familiarity or [])
    if selection:
        taken = scene.at(selection.point)
        surfaces = [taken, *(other for other in surfaces if other.extent != taken.extent)]
    return surfaces[:SURFACES_OFFERED]
