"""Labels for a photo: from strokes of the window's brush, from a picture of strokes, or from a mask."""

from gettext import gettext as tr
from math import isclose
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from descriptors.analysis.inspection.surface import mirrored
from descriptors.analysis.inspection.teaching import BACKGROUND, PAINTS, SOUND, UNPAINTED, PaintedPhoto
from descriptors.pictures.picture import WORKING_AREA, Picture, Pixels
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.selection import Point

COLOURS = np.array([ImageColor.getrgb(paint) for paint in PAINTS], np.uint8)
VIVID = 150
"""The least saturation and value of paint, out of 255."""
LEAST_CHANGE = 40


class Stroke(NamedTuple):
    label: int
    """The label to paint. `UNPAINTED` rubs out."""
    width: float
    """The brush's width, as a share of the photo's."""
    points: tuple[Point, ...]


def unpainted(photo: Picture) -> PaintedPhoto:
    pixels = mirrored(photo.reduced(WORKING_AREA))
    return PaintedPhoto(pixels, np.zeros(pixels.shape[:2], np.uint8))


def painted(labels: Pixels, stroke: Stroke) -> Pixels:
    pen = ImageDraw.Draw(image := Image.fromarray(labels).copy())
    path, width = np.array(stroke.points) * image.size, max(2, round(stroke.width * image.width))
    pen.line(path.ravel().tolist(), stroke.label, width)
    for point in path.tolist():
        pen.circle(point, (width - 1) / 2, stroke.label)
    return np.asarray(image)


def with_strokes(example: PaintedPhoto, strokes: Path) -> PaintedPhoto:
    """The example labelled from a picture of strokes, on a blank or on a copy of the photo.

    The strokes are in vivid colours, each nearest in hue to one of `PAINTS`.
    """
    drawing = _laid_over(example, strokes)
    hue, saturation, value = np.moveaxis(np.asarray(Image.fromarray(drawing).convert("HSV"), np.int16), -1, 0)
    hues = np.asarray(Image.fromarray(COLOURS[None, BACKGROUND:]).convert("HSV"), np.int16)[0, :, 0]
    nearest = np.abs((hue[..., None] - hues + 128) % 256 - 128).argmin(axis=-1) + BACKGROUND
    is_changed = np.abs(drawing.astype(np.int16) - example.pixels).max(axis=-1) >= LEAST_CHANGE
    labels = np.where((saturation >= VIVID) & (value >= VIVID) & is_changed, nearest, UNPAINTED).astype(np.uint8)
    labels = _without_fringes(labels)
    if not labels.any():
        raise UnreadablePictureError(tr("it has no strokes in yellow, green, red or another vivid colour"))
    return PaintedPhoto(example.pixels, labels)


def with_mask(example: PaintedPhoto, mask: Path, label: int) -> PaintedPhoto:
    """The example with the label wherever the mask is light. The rest is sound, unless it is labelled already."""
    levels = _laid_over(example, mask).max(axis=-1)
    rest = np.where(example.labels == UNPAINTED, SOUND, example.labels)
    return PaintedPhoto(example.pixels, np.where(levels > levels.max() / 2, label, rest).astype(np.uint8))


def _laid_over(example: PaintedPhoto, path: Path) -> Pixels:
    drawing, (height, width) = read_picture(path, trim=False), example.labels.shape
    if not isclose(drawing.size[0] / drawing.size[1], width / height, rel_tol=0.02):
        raise UnreadablePictureError(tr("it is not the shape of its photo"))
    on_black = Image.fromarray(drawing.pixels * drawing.mask[..., None])
    return np.asarray(on_black.resize((width, height), Image.Resampling.NEAREST))


def _without_fringes(labels: Pixels) -> Pixels:
    """The labels without any that are only a fringe, where a soft brush's blend passes for a third colour."""
    from scipy.ndimage import binary_erosion

    fringes = [each for each in np.unique(labels) if not binary_erosion(labels == each, np.ones((2, 2))).any()]
    return np.where(np.isin(labels, fringes), UNPAINTED, labels).astype(np.uint8)
