"""Correcting a photo's cast and exposure by a point on something white in it."""

from gettext import gettext as tr
from pathlib import Path
from typing import NamedTuple

import numpy as np

from descriptors.pictures.light import as_srgb, from_srgb
from descriptors.pictures.picture import Picture, Query
from descriptors.pictures.reading import Region, UnreadablePictureError, read_picture
from descriptors.pictures.reading.margins import bounds
from descriptors.pictures.reading.opening import SMALLEST_SIDE

PAPER_REFLECTANCE = 0.9
DARKEST_WHITE, BURNT_OUT = 48, 254
SPOT_RADIUS = 3
SAME_WHITE, LARGEST_WHITE_THING = 10, 0.5


class White(NamedTuple):
    """How something white came out in a photo, in sRGB."""

    red: float
    green: float
    blue: float

    @property
    def is_burnt_out(self) -> bool:
        """Whether a channel is at its limit. That hides how strong the light was, so the correction is rough."""
        return max(self) >= BURNT_OUT


def corrected_query(white: White, picture: Picture, *, shows_it: bool) -> Query:
    """A query of the corrected picture, without the white thing if the picture `shows_it`."""
    if shows_it:
        picture = without_white_thing(picture, white)
    return Query([corrected(picture, white)], has_true_colour=not white.is_burnt_out)


def white_at(source: Path | bytes, x: int, y: int) -> White:
    """The colour of the white thing at a point, given in pixels of the upright, full-size photo."""
    reach = SMALLEST_SIDE
    try:
        around = read_picture(source, region=Region(x - reach, y - reach, 2 * reach, 2 * reach))
    except UnreadablePictureError as error:
        raise UnreadablePictureError(tr("the white point is outside the picture")) from error
    row, column = min(y, reach), min(x, reach)
    if row >= around.size[1] or column >= around.size[0]:
        raise UnreadablePictureError(tr("the white point is outside the picture"))
    rows, columns = (slice(max(0, at - SPOT_RADIUS), at + SPOT_RADIUS + 1) for at in (row, column))
    white = White(*np.median(around.filled[rows, columns], axis=(0, 1)).tolist())
    if min(white) < DARKEST_WHITE:
        raise UnreadablePictureError(tr("the white point is too dark to be on something white"))
    return white


def corrected(picture: Picture, white: White) -> Picture:
    """The picture as under neutral light."""
    light = from_srgb(np.arange(256) / 255)[:, None] * PAPER_REFLECTANCE / from_srgb(np.array(white) / 255)
    curves = (255 * as_srgb(light).clip(0, 1)).round().astype(np.uint8)
    return Picture(curves[picture.pixels, np.arange(3)], picture.mask)


def without_white_thing(picture: Picture, white: White) -> Picture:
    """The picture with the largest solid patch of that white masked out, unless the white is much of the picture."""
    from scipy import ndimage

    alike = np.abs(picture.filled - np.array(white, np.float32)).max(axis=2) <= SAME_WHITE
    # Shrinking first parts it from the white flecks and veins of the material itself.
    side = max(3, min(picture.size) // 24)
    patches, count = ndimage.label(ndimage.minimum_filter(alike & picture.mask, side))
    if not count:
        return picture
    largest = patches == 1 + np.bincount(patches.ravel())[1:].argmax()
    mask = picture.mask & ~ndimage.maximum_filter(largest, side + 4)
    if alike.mean() > LARGEST_WHITE_THING or not mask.any():
        return picture
    kept = bounds(mask)
    return Picture(picture.pixels[kept], mask[kept])
