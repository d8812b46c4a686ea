"""A product of the demo's range: what a shop would list, and how to draw its faces."""

import zlib
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from resources.materials.canvas import Canvas


class Recipe(Protocol):
    """A recipe for a surface. Its colours never steer its random choices, which is what makes colourways possible."""

    def paint(self, canvas: Canvas) -> None: ...


@dataclass(frozen=True)
class Design:
    """One product. Designs that share a `print_name` are colourways: the same pattern, face for face."""

    sku: str
    name: str
    material: str
    finish: str
    width_mm: int
    length_mm: int
    thickness_mm: int
    price: Decimal
    """For a square metre."""
    faces: int
    """How many faces the shop has photographed. Any other face can be drawn too."""
    print_name: str
    look: Recipe = field(repr=False)
    seed: int = 0

    def draw(self, face: int, side: int = 512) -> NDArray[np.uint8]:
        """Draw face number `face` (from 0) as RGB, `side` pixels high, with the product's length running across."""
        canvas = Canvas(
            height=side,
            width=side * self.length_mm // self.width_mm,
            seed=zlib.crc32(f"{self.seed} {self.print_name} {face}".encode()),
        )
        self.look.paint(canvas)
        return canvas.picture()
