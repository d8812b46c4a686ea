"""Reading a picture: the one way from a file to upright sRGB pixels and a mask, for stock and queries alike."""

from collections.abc import Mapping
from contextlib import nullcontext
from gettext import gettext as tr
from math import ceil, prod
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from PIL.ImageFile import ImageFile

from descriptors.pictures.picture import Mask, Picture, Pixels, size_within
from descriptors.pictures.reading.margins import bounds, inside_white_margin
from descriptors.pictures.reading.opening import UnreadablePictureError, check_large_enough, load, opened
from descriptors.pictures.reading.orientation import Box, Orientation, orientation_of
from descriptors.pictures.reading.reducing import reduced
from descriptors.pictures.reading.srgb import to_srgb

__all__ = ["READING_AREA", "SUFFIXES", "Region", "UnreadablePictureError", "clipped", "read_picture", "upright_size"]

READING_AREA = 1024 * 1024
SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"),
    *(".png", ".tif", ".tiff", ".webp", ".avif", ".heic", ".heif", ".hif", ".bmp"),
)
"""The suffixes that file dialogs offer. A file's format is taken from its content."""

_HUGE_AREA = 32_000_000
_ONE_HUGE_PICTURE = Lock()
# A JPEG decodes quickly at 1/2, 1/4 or 1/8 size. Accepting this share of the area lets a 12 MP photo use 1/4.
_LEAST_DRAFT = 0.7
_OPAQUE = 0.94  # Of the material's opacity: lossy formats blur transparency too.


class Region(NamedTuple):
    """A part of a picture, in pixels of the upright, full-size, untrimmed picture."""

    x: int
    y: int
    width: int
    height: int


def read_picture(
    source: Path | bytes, *, region: Region | None = None, area: int = READING_AREA, trim: bool = True
) -> Picture:
    """The picture upright and in sRGB, reduced to about `area` pixels, then trimmed to its material.

    Transparent pixels and a white studio margin are not material. A `region` is clipped to the picture, cut before
    reducing, and not searched for a margin. Without `trim` nothing is, and the picture keeps its whole frame. Safe to
    call from several threads. Raises `UnreadablePictureError`.
    """
    image, info = _decode(source, region, area)
    mask = None
    if image.mode in ("LA", "RGBA"):
        mask = _opaque(image.getchannel("A"))
        image = image.convert(image.mode.removesuffix("A"))
    pixels = to_srgb(image, info)
    if mask is None and region is None and trim:
        mask = inside_white_margin(pixels)
    if mask is None:
        return Picture.whole(pixels)
    return _trimmed(pixels, mask) if trim else Picture(pixels, mask)


def upright_size(source: Path | bytes) -> tuple[int, int]:
    """The width and height that a `Region` counts in."""
    with opened(source) as image:
        return _orientation(image).upright_size(image.size)


def _orientation(image: ImageFile) -> Orientation:
    if image.format == "PNG":
        load(image)  # Its EXIF may follow the pixels.
    return orientation_of(image)


def _decode(source: Path | bytes, region: Region | None, area: int) -> tuple[Image.Image, Mapping[Any, Any]]:
    """The region upright and reduced, still in the file's own colours, and the file's metadata."""
    with opened(source) as image, _ONE_HUGE_PICTURE if _is_huge(image, region, area) else nullcontext():
        orientation = _orientation(image)
        box = orientation.stored_box(clipped(region, orientation.upright_size(image.size)), image.size)
        box = _draft(image, box, area)
        load(image)
        return orientation.upright(reduced(image, box, size_within(_size(box), area))), image.info


def _is_huge(image: ImageFile, region: Region | None, area: int) -> bool:
    """Whether decoding takes so much memory that threads should take turns."""
    decodes_small = image.format == "JPEG" and not image.info.get("progressive") and region is None
    return prod(image.size) > _HUGE_AREA and not (decodes_small and area <= _HUGE_AREA / 4)


def _size(box: Box) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


def clipped(region: Region | None, size: tuple[int, int]) -> Box:
    """Left, top, right and bottom of what lies in a picture of that size. Raises `UnreadablePictureError`."""
    if region is None:
        return 0, 0, *size
    x, y, width, height = region
    box = max(x, 0), max(y, 0), min(x + width, size[0]), min(y + height, size[1])
    if x >= size[0] or y >= size[1] or x + width <= 0 or y + height <= 0:
        raise UnreadablePictureError(tr("the region is outside the picture, which is {0} by {1} pixels").format(*size))
    check_large_enough(tr("the region"), *_size(box))
    return box


def _draft(image: ImageFile, box: Box, area: int) -> Box:
    """Have a JPEG decode at the smallest scale that leaves `box` about `area` pixels. Returns `box` at that scale."""
    if image.format != "JPEG":
        return box
    scale = next((s for s in (8, 4, 2) if prod(_size(box)) >= _LEAST_DRAFT * area * s * s), 1)
    image.draft(None, (image.width // scale, image.height // scale))
    return box[0] // scale, box[1] // scale, ceil(box[2] / scale), ceil(box[3] / scale)


def _opaque(alpha: Image.Image) -> Mask | None:
    """The pixels as opaque as the material is, which leaves out soft shadows; None if that is all of them."""
    opacity = np.asarray(alpha)
    if not opacity.any():
        raise UnreadablePictureError(tr("the picture is wholly transparent"))
    mask: Mask = opacity >= _OPAQUE * np.quantile(opacity[opacity > 0], 0.9)
    return None if mask.all() else mask


def _trimmed(pixels: Pixels, mask: Mask) -> Picture:
    kept = bounds(mask)
    return Picture(np.where(mask[kept][..., None], pixels[kept], 0), mask[kept].copy())
