"""The surfaces of one photo, and which of them the customer most likely means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from descriptors.distances import Vector
from descriptors.learned.ranges import glance
from descriptors.pictures.picture import Mask, Picture
from descriptors.pictures.reading import read_picture
from descriptors.pictures.reading.margins import bounds, inside_white_margin
from descriptors.pictures.selection import Point, Selection, Shape, outlined
from descriptors.surfaces.patches import Labels, Patches, overlap
from descriptors.surfaces.pieces import LoosePiece, pieces_in
from descriptors.surfaces.regions import outline_of, region_at, regions_of
from descriptors.surfaces.surface import Surface, SurfaceKind
from descriptors.tasks import on_every_core

LEAST_SIDE = 200
"""The side in pixels below which a picture is a cutting of one material: nothing else could be made out in it."""
RECTANGULAR = 0.95
"""The opaque share of a screenshot with round corners, as against a piece on a transparent ground."""
SAME_SURFACE, SAME_THING = 0.3, 0.5
"""How unlike two groups of patches may be, and still be parts of one floor, or of one patterned piece."""
LEAST_SHARE, LEAST_FLOOR, NEARLY_ALL = 0.03, 0.2, 0.8
MOST_EXPANSES, MOST_PIECES = 4, 2
CLEAR = 0.5
# What speaks for a surface is added up in natural logarithms, beside that of its share of the photo.
FOR_CLEAR_PIECE, FOR_EVENNESS = 8, 15
FOR_WHOLE = {0.5: -1, 0.6: 1}
"""The bonus for the whole photo, by its evenness: against the whole of a room, and for that of a close-up."""
EVEN = 0.66
"""The evenness of a laid floor. One that is more even is no likelier."""
WITHIN_REACH, WORTH_OFFERING = 3, 6
"""How far a promise may fall short of the best, and the stock still make up for it; or still be offered."""


@dataclass(frozen=True, eq=False)
class Prospect:
    """A surface that the customer may mean."""

    surface: Surface
    patches: Mask = field(repr=False)
    promise: float
    """The logarithm of how likely it is to be meant, by its looks alone."""
    is_doubtful: bool = False
    """Whether it is a piece that may be just a tile or a door. Only its likeness to stock can speak for it."""


class Scene:
    """A photo and the surfaces in it. Safe from any thread: at worst two of them work out the same thing."""

    def __init__(self, content: bytes) -> None:
        """Raises `UnreadablePictureError`."""
        self._photo = photo = read_picture(content, trim=False)
        inside = inside_white_margin(photo.pixels) if photo.is_whole else photo.mask
        self._material = photo if inside is None else Picture(photo.pixels, inside)
        (rows, columns), (width, height) = bounds(self._material.mask), photo.size
        corners = (columns.start / width, rows.start / height), (columns.stop / width, rows.stop / height)
        self.whole = Surface.whole(Selection.box(*corners))
        self.is_cut_out = photo.mask[bounds(photo.mask)].mean() < RECTANGULAR or min(photo.size) < LEAST_SIDE
        """Whether someone has cut the material out already."""
        self._glances: dict[Surface, Vector] = {}

    def prospects(self, white: Point | None) -> list[Prospect]:
        """The surfaces that may be meant, most promising first. The piece at `white` is paper."""
        paper = [
            each
            for each in self._parts
            if white and each.surface.kind is SurfaceKind.PIECE and each.surface.holds(white)
        ]
        rest = (each for each in self._parts if not any(overlap(each.patches, p.patches) > 0.5 for p in paper))
        return sorted([self._whole, *rest], key=lambda each: -each.promise)

    def at(self, point: Point) -> Surface:
        """The smallest prospect under the point, or else whatever looks like the patch there."""
        under = [each.surface for each in self._parts if each.surface.holds(point)]
        if under:
            return min(under, key=lambda surface: surface.share)
        region = region_at(self._patches, self._grouping, point)
        if self._is_nearly_all(region):
            return self.whole
        return Surface(SurfaceKind.EXPANSE, self._selection(outline_of(region)), point)

    def glances(self, prospects: Sequence[Prospect]) -> list[Vector]:
        """A quick description of each prospect, to hold against the stock."""
        return list(on_every_core(self._glance, [each.surface for each in prospects]))

    def _glance(self, surface: Surface) -> Vector:
        if surface not in self._glances:
            outline = np.array(surface.extent.points) * self._photo.size
            self._glances[surface] = glance(outlined(self._photo, outline) if surface.selection else self._material)
        return self._glances[surface]

    @cached_property
    def _patches(self) -> Patches:
        return Patches.of(self._photo.filled)

    @cached_property
    def _groupings(self) -> list[tuple[float, Labels]]:
        return self._patches.groupings(up_to=SAME_THING)

    @cached_property
    def _grouping(self) -> Labels:
        return [labels for unlikeness, labels in self._groupings if unlikeness <= SAME_SURFACE][-1]

    @cached_property
    def _whole(self) -> Prospect:
        cover = cv2.resize(
            self._material.mask.astype(np.float32), self._patches.shape[::-1], interpolation=cv2.INTER_AREA
        )
        patches = cover >= cover.max() / 2
        evenness = self._patches.evenness(patches)
        bonus = float(np.interp(evenness, list(FOR_WHOLE), list(FOR_WHOLE.values())))
        return Prospect(self.whole, patches, bonus + FOR_EVENNESS * min(EVEN, evenness))

    @cached_property
    def _pieces(self) -> list[LoosePiece]:
        found = pieces_in(self._patches, [labels for _, labels in self._groupings])
        # What a white margin leaves is no piece, but the picture itself.
        return [piece for piece in found if overlap(piece.patches, self._whole.patches) < 0.6][:MOST_PIECES]

    @cached_property
    def _parts(self) -> list[Prospect]:
        patches = self._patches
        regions = [region for region in regions_of(patches, self._grouping) if region.mean() >= LEAST_SHARE]
        pieces = [piece for piece in self._pieces if not any(_is_part_of(region, piece) for region in regions)]
        regions = [region for region in regions if not any(overlap(region, piece.patches) > 0.5 for piece in pieces)]
        found = [
            *((SurfaceKind.PIECE, piece.outline, piece.patches, piece.clarity) for piece in pieces),
            *((SurfaceKind.EXPANSE, outline_of(region), region, 0.0) for region in regions[:MOST_EXPANSES]),
        ]
        found = [
            part for part in found if self._whole.patches[part[2]].mean() > 0.5 and not self._is_nearly_all(part[2])
        ]
        outlines = [outline for _, outline, _, _ in found]
        return [
            Prospect(
                Surface(kind, self._selection(outline), self._own_point(outline, outlines)),
                own,
                FOR_CLEAR_PIECE * clarity + log(own.mean()) + FOR_EVENNESS * min(EVEN, patches.evenness(own)),
                is_doubtful=kind is SurfaceKind.PIECE and clarity < CLEAR,
            )
            for kind, outline, own, clarity in found
        ]

    def _is_nearly_all(self, region: Mask) -> bool:
        """Whether the whole photo may stand for the region. It may not for the ground under a piece."""
        has_piece = any(piece.clarity >= CLEAR for piece in self._pieces)
        return not has_piece and bool(region[self._whole.patches].mean() >= NEARLY_ALL)

    def _selection(self, outline: NDArray[np.int32]) -> Selection:
        points = (outline + 0.5) / self._patches.pixels.shape[1::-1]
        return Selection(Shape.OUTLINE, tuple(map(tuple, points.tolist())))

    def _own_point(self, outline: NDArray[np.int32], outlines: Sequence[NDArray[np.int32]]) -> Point:
        """A point deep inside the outline, and clear of any smaller one."""
        inside = cv2.fillPoly(np.zeros(self._patches.pixels.shape[:2], np.uint8), [outline], 2)
        for smaller in (other for other in outlines if cv2.contourArea(other) < cv2.contourArea(outline)):
            cv2.fillPoly(inside, [smaller], 1)
        depth = cv2.distanceTransform(np.pad(inside == 2, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
        row, column = ndimage.maximum_position(depth)
        return (column + 0.5) / depth.shape[1], (row + 0.5) / depth.shape[0]


def _is_part_of(region: Mask, piece: LoosePiece) -> bool:
    """Whether the piece is only a few tiles of a room's floor, which joints and veins can make look loose."""
    is_larger = max(1.5 * piece.patches.mean(), LEAST_FLOOR) < region.mean() < NEARLY_ALL
    return bool(piece.clarity < CLEAR and is_larger and region[piece.patches].mean() > NEARLY_ALL)


def contenders(prospects: Sequence[Prospect]) -> list[Prospect]:
    """The first few prospects, among which the stock may decide."""
    surest = next(each for each in prospects if not each.is_doubtful)
    return [each for each in prospects if each.promise >= surest.promise - WITHIN_REACH]


def likeliest_first(prospects: Sequence[Prospect], familiarity: Sequence[float]) -> list[Surface]:
    """The surface to use, then those worth offering. `familiarity` is what the stock adds for the first few."""
    if not familiarity:
        prospects = [each for each in prospects if not each.is_doubtful]
    gains = np.pad(np.array(familiarity or [0.0]), (0, len(prospects)), "minimum")[: len(prospects)]
    scores = gains + [each.promise for each in prospects]
    used, *others = (
        prospects[place] for place in np.argsort(-scores) if scores[place] >= scores.max() - WORTH_OFFERING
    )
    # On a close-up, a doubtful piece is a part of the pattern.
    return [used.surface, *(each.surface for each in others if used.surface.selection or not each.is_doubtful)]
