"""A picture: sRGB pixels, and a mask of the ones that are material."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

WORKING_AREA = 512 * 512
NEUTRAL_GREY = 128
"""The level that pictures are shown on, since a surround changes how a colour looks."""
COLOUR_BANDS = 3


def size_within(size: tuple[int, int], area: int) -> tuple[int, int]:
    """`size` reduced to about `area` pixels with its aspect kept, and never enlarged."""
    width, height = size
    scale = min(1.0, sqrt(area / (width * height)))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True, eq=False)
class Picture:
    """Pixels, (height, width, 3) uint8, and a mask, (height, width) bool, that is true on at least one of them.

    What lies under the pixels that the mask leaves out is arbitrary, and no result may depend on it. In the Lab, a
    picture may have any number of bands instead of three. Only grey descriptors take such a one.
    """

    pixels: Pixels
    mask: Mask

    @classmethod
    def whole(cls, pixels: Pixels) -> "Picture":
        """A picture that is material from edge to edge."""
        return cls(pixels, np.ones(pixels.shape[:2], dtype=bool))

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.mask.shape[1], self.mask.shape[0]

    @property
    def bands(self) -> int:
        return int(self.pixels.shape[2])

    @cached_property
    def is_whole(self) -> bool:
        return bool(self.mask.all())

    @cached_property
    def material(self) -> Pixels:
        """The colours of the material, (count, bands) uint8."""
        return self.pixels.reshape(-1, self.bands) if self.is_whole else self.pixels[self.mask]

    @cached_property
    def filled(self) -> Pixels:
        """The pixels with the material's mean colour wherever the mask leaves one out."""
        if self.is_whole:
            return self.pixels
        mean = self.material.mean(axis=0).round().astype(np.uint8)
        return np.where(self.mask[..., None], self.pixels, mean)

    @cached_property
    def grey(self) -> Pixels:
        """The luma (ITU-R 601) of `filled`, (height, width) uint8. Without three bands, their mean."""
        if self.bands == 1:
            return np.ascontiguousarray(self.filled[..., 0])
        if self.bands != COLOUR_BANDS:
            return np.asarray(self.filled.mean(axis=2).round(), np.uint8)
        return np.asarray(Image.fromarray(self.filled).convert("L"))

    @property
    def working(self) -> "Picture":
        """The picture at the one area that the classical descriptors work on."""
        # A picture that cached itself would outlive its last use.
        return self if self.mask.size <= WORKING_AREA else self._working

    @cached_property
    def _working(self) -> "Picture":
        return self.reduced(WORKING_AREA)

    def reduced(self, area: int) -> "Picture":
        """The picture with about `area` pixels at most."""
        return self.resized(size_within(self.size, area))

    def resized(self, size: tuple[int, int]) -> "Picture":
        if size == self.size:
            return self
        parts = [self.filled] if self.bands == COLOUR_BANDS else np.moveaxis(self.filled, 2, 0)
        pixels = np.dstack([np.asarray(Image.fromarray(part).resize(size, Image.Resampling.BICUBIC)) for part in parts])
        if self.is_whole:
            return Picture.whole(pixels)
        coverage = np.asarray(Image.fromarray(self.mask.astype(np.float32)).resize(size, Image.Resampling.BOX))
        return Picture(pixels, coverage >= coverage.max() - 1e-3)


def on_neutral_grey(picture: Picture) -> Pixels:
    return np.where(picture.mask[..., None], picture.pixels, np.uint8(NEUTRAL_GREY))


@dataclass(frozen=True)
class Query:
    """What a search is asked with."""

    pictures: Sequence[Picture]
    """One or more photos of one surface."""
    has_true_colour: bool = False
    """Whether they were corrected by a white point."""
    is_stock: bool = False
    """Whether they are a product's own faces, which need no verdict and whose print is not looked for."""

    @classmethod
    def together(cls, queries: Collection["Query"]) -> "Query":
        pictures = [picture for query in queries for picture in query.pictures]
        return cls(pictures, all(query.has_true_colour for query in queries))
