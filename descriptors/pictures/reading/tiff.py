"""The TIFFs that Pillow does not open: CMYK with transparency is read, and other sound ones are told from damage."""

import logging
from io import SEEK_END, BytesIO
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image
from PIL.ImageFile import ImageFile
from PIL.TiffImagePlugin import TiffImageFile

from descriptors.pictures.reading.srgb import to_srgb

if TYPE_CHECKING:
    from tifffile import TiffPage

# Each would print its own account of a file beside ours.
for _name in ("tifffile", "PIL.TiffImagePlugin"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_INKS = 4
_CMYK, _PREMULTIPLIED, _DIFFERENCES = 5, 1, 2
_OF_ANY_BYTES = {1, 5, 8, 32773, 32946}
"""The compressions that know nothing of pixels: none, LZW, deflate in two forms, and PackBits."""
_DECODED_BY_PILLOW = _OF_ANY_BYTES | {2, 3, 4, 6, 7, 32771, 32809, 34925, 50000}


def tiff_file(file: IO[bytes]) -> ImageFile:
    """Raises `NotImplementedError` for a sound file of a kind that cannot be decoded."""
    try:
        image = TiffImageFile(file)
    except (SyntaxError, OSError, ValueError):
        file.seek(0)
        return _CmykaFile(file)
    if image.tag_v2.get(ExifTags.Base.Compression, 1) not in _DECODED_BY_PILLOW:
        raise NotImplementedError
    return image


class _CmykaFile(ImageFile):
    """Pillow has no mode of five channels, so `crop` gives sRGB with alpha."""

    format = "CMYKA TIFF"

    def _open(self) -> None:
        from tifffile import TiffFile

        assert self.fp is not None
        self._tiff = TiffFile(self.fp, name="")
        self._page = page = self._tiff.pages.first
        self._segments = list(zip(page.dataoffsets, page.databytecounts, strict=True))
        if max(map(sum, self._segments)) > self.fp.seek(0, SEEK_END):
            raise OSError("the file is cut short")
        is_cmyka = page.photometric == _CMYK and page.samplesperpixel > _INKS and page.bitspersample in (8, 16)
        if not (is_cmyka and page.sampleformat == 1 and page.compression in _OF_ANY_BYTES):
            raise NotImplementedError
        self._size, self._mode = (page.imagewidth, page.imagelength), "RGBA"
        self.getexif()[ExifTags.Base.Orientation] = int(page.tags.valueof("Orientation", 1))

    def load(self) -> None:
        assert self.fp is not None
        page, planes = self._page, []
        count = len(self._segments) // page.shaped[0]
        for start in range(0, len(self._segments), count):
            packed = [(self.fp.seek(at), self.fp.read(size))[1] for at, size in self._segments[start : start + count]]
            planes.append(_levels(page, packed))
        self._levels = np.dstack(planes) if len(planes) > 1 else planes[0]

    def crop(self, box: Any = None) -> Image.Image:
        left, top, right, bottom = box
        block = self._levels[top:bottom, left:right]
        inks, alpha = block[..., :_INKS], block[..., _INKS]
        if _PREMULTIPLIED in self._page.extrasamples[:1]:
            inks = (inks * np.float32(255) / alpha.clip(1)[..., None]).round().clip(0, 255).astype(np.uint8)
        printed = Image.frombytes("CMYK", (right - left, bottom - top), inks.tobytes())
        return Image.fromarray(np.dstack([to_srgb(printed, {"icc_profile": self._page.iccprofile}), alpha]))


def _levels(page: "TiffPage", packed: list[bytes]) -> NDArray[np.uint8]:
    """One plane's strips or tiles as (height, width, samples).

    tifffile cannot unpack LZW by itself. Pillow can, once the same bytes are labelled as a wider grey picture.
    """
    from tifffile import TiffFile, imwrite

    samples, kind = page.shaped[-1], np.dtype(f"{page.parent.byteorder}u{page.bitspersample // 8}")
    depth, height, width = samples * kind.itemsize, page.imagelength, page.imagewidth
    imwrite(
        grey := BytesIO(),
        iter(packed),
        shape=(height, width * depth),
        dtype=np.uint8,
        compression="zlib",  # It takes packed bytes only under a name that it knows.
        tile=(page.tilelength, page.tilewidth * depth) if page.is_tiled else None,
        rowsperstrip=page.rowsperstrip,
    )
    grey.seek(0)
    TiffFile(grey).pages.first.tags["Compression"].overwrite(page.compression)
    grey.seek(0)
    values = np.array(TiffImageFile(grey)).view(kind).reshape(height, width, samples)
    if page.predictor == _DIFFERENCES:
        for left in range(0, width, run := page.tilewidth or width):
            values[:, left : left + run] = values[:, left : left + run].cumsum(axis=1, dtype=kind.type)
    return np.asarray(values >> 8 if kind.itemsize > 1 else values, np.uint8)
