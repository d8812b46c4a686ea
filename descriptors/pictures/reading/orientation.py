"""How a picture lies in its file, by its EXIF orientation."""

from typing import NamedTuple

from PIL import ExifTags, Image

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, as Pillow has them."""


class Orientation(NamedTuple):
    """The steps from stored to upright, in this order."""

    swap_axes: bool = False
    mirror: bool = False
    flip: bool = False

    def upright_size(self, stored_size: tuple[int, int]) -> tuple[int, int]:
        width, height = stored_size
        return (height, width) if self.swap_axes else (width, height)

    def stored_box(self, upright_box: Box, stored_size: tuple[int, int]) -> Box:
        left, top, right, bottom = upright_box
        width, height = self.upright_size(stored_size)
        if self.flip:
            top, bottom = height - bottom, height - top
        if self.mirror:
            left, right = width - right, width - left
        return (top, left, bottom, right) if self.swap_axes else (left, top, right, bottom)

    def upright(self, image: Image.Image) -> Image.Image:
        if self.swap_axes:
            image = image.transpose(Image.Transpose.TRANSPOSE)
        if self.mirror:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self.flip:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image


_BY_EXIF_VALUE = {
    2: Orientation(mirror=True),
    3: Orientation(mirror=True, flip=True),
    4: Orientation(flip=True),
    5: Orientation(swap_axes=True),
    6: Orientation(swap_axes=True, mirror=True),
    7: Orientation(swap_axes=True, mirror=True, flip=True),
    8: Orientation(swap_axes=True, flip=True),
}


def orientation_of(image: Image.Image) -> Orientation:
    """What is left to do once `image` is decoded. Damaged EXIF counts as none."""
    if image.format in ("TIFF", "HEIF"):  # Their decoders turn the picture themselves.
        return Orientation()
    try:
        return _BY_EXIF_VALUE[image.getexif()[ExifTags.Base.Orientation]]
    except Exception:
        return Orientation()
