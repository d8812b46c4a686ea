"""Decoders for the formats where Pillow's own hold several full-size copies or drop the colour description.

They offer what reading uses: the header, `load` and `crop`. The pixels stay in the codec's buffer.
"""

from contextlib import suppress
from math import prod
from typing import Any

import numpy as np
from PIL import Image
from PIL.AvifImagePlugin import AvifImageFile
from PIL.ImageFile import ImageFile
from PIL.WebPImagePlugin import WebPImageFile
from pillow_heif import open_heif


class HeicFile(ImageFile):
    format = "HEIF"

    def _open(self) -> None:
        self._heif = open_heif(self.fp)
        self._size, self._mode, self.info = self._heif.size, self._heif.mode, self._heif.info

    def load(self) -> None:
        self._pixels = np.asarray(self._heif)
        self._size = self._heif.size  # Decoding may correct it.

    def crop(self, box: Any = None) -> Image.Image:
        left, top, right, bottom = box
        return Image.frombytes(self.mode, (right - left, bottom - top), self._pixels[top:bottom, left:right].tobytes())


class WebpFile(WebPImageFile):
    """WebP decoded by OpenCV, at 6 bytes a pixel. Pillow treats every WebP as an animation, and needs 16."""

    def _open(self) -> None:
        super()._open()
        assert self.fp is not None
        self.fp.seek(0)
        self._encoded = np.frombuffer(self.fp.read(), np.uint8)

    def load(self) -> None:
        import cv2

        pixels = cv2.imdecode(self._encoded, cv2.IMREAD_UNCHANGED)
        if pixels is None:
            raise OSError("the WebP data cannot be decoded")
        self._pixels = pixels
        self._mode = "RGBA" if pixels.shape[2] == 4 else "RGB"

    def crop(self, box: Any = None) -> Image.Image:
        left, top, right, bottom = box
        block = self._pixels[top:bottom, left:right].tobytes()
        return Image.frombytes(self.mode, (right - left, bottom - top), block, "raw", self.mode.replace("RGB", "BGR"))


class AvifFile(AvifImageFile):
    """AVIF with its colour description, which Pillow leaves out. libheif reads it, as AVIF shares HEIC's container."""

    def _open(self) -> None:
        assert self.fp is not None
        with suppress(ValueError, SyntaxError, RuntimeError, EOFError):  # Whether it is sound is Pillow's to say.
            header = open_heif(self.fp)
            if Image.MAX_IMAGE_PIXELS and prod(header.size) > Image.MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError  # libavif would report it as damage.
            self.info["nclx_profile"] = header.info.get("nclx_profile")
        self.fp.seek(0)
        super()._open()
