"""A part of a photo that is taken to be one material."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from descriptors.pictures.selection import Point, Selection

WHOLE_FRAME = Selection.box((0, 0), (1, 1))


class SurfaceKind(StrEnum):
    WHOLE = "whole"
    PIECE = "piece"
    EXPANSE = "expanse"
    """A floor, a wall or a worktop."""
    MARKED = "marked"


@dataclass(frozen=True)
class Surface:
    kind: SurfaceKind
    extent: Selection
    point: Point
    """A spot at which a click takes this piece or expanse. The middle of any other kind."""

    @classmethod
    def whole(cls, material: Selection = WHOLE_FRAME) -> "Surface":
        """The whole photo as a surface. `material` is what lies inside its studio margin."""
        return cls(SurfaceKind.WHOLE, material, _middle(material))

    @classmethod
    def marked(cls, selection: Selection) -> "Surface":
        return cls(SurfaceKind.MARKED, selection, _middle(selection))

    @property
    def selection(self) -> Selection | None:
        """The selection to read the photo with, or None for all of it."""
        return None if self.kind is SurfaceKind.WHOLE else self.extent

    def holds(self, point: Point) -> bool:
        return self.extent.holds(point)

    @property
    def share(self) -> float:
        """The share of the photo's area that the surface covers."""
        x, y = np.array(self.extent.points).T
        return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def _middle(selection: Selection) -> Point:
    x, y = np.mean(selection.points, axis=0).tolist()
    return x, y
