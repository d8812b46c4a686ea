"""Reducing a decoded picture of any mode to 8 bits a channel, block by block so that it is never copied whole."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.TiffImagePlugin import BITSPERSAMPLE, PHOTOMETRIC_INTERPRETATION, SAMPLEFORMAT

from descriptors.pictures.reading.orientation import Box

_BLOCK_SIDE = 1024
_PREMULTIPLIED = {"LA": "La", "RGBA": "RGBa"}
# It has no negative lobes, which would ring along a margin's edge and brighten a cut-out's rim.
_FILTER = Image.Resampling.HAMMING


def reduced(image: Image.Image, box: Box, size: tuple[int, int]) -> Image.Image:
    """`box` of `image` at `size`, in mode L, LA, RGB, RGBA, CMYK or LAB.

    Colours are weighted by their opacity, so nothing under a transparent pixel shows.
    """
    to_eight_bits = _converter(image)
    width, height = box[2] - box[0], box[3] - box[1]
    if (width, height) == size:
        return to_eight_bits(image.crop(box))

    # Averaging whole squares is quick but aliases, so the filter is left a reduction of at least 1.5.
    factor = min(max(1, int(max(width, height) / max(size) / 1.5)), _BLOCK_SIDE)
    mode = to_eight_bits(image.crop((0, 0, 1, 1))).mode
    averaged = Image.new(_PREMULTIPLIED.get(mode, mode), (ceil(width / factor), ceil(height / factor)))
    for block in _blocks(box, _BLOCK_SIDE // factor * factor):
        part = to_eight_bits(image.crop(block)).convert(averaged.mode).reduce(factor)
        averaged.paste(part, ((block[0] - box[0]) // factor, (block[1] - box[1]) // factor))
    return averaged.resize(size, _FILTER, (0, 0, width / factor, height / factor)).convert(mode)


def _blocks(box: Box, side: int) -> Iterator[Box]:
    left, top, right, bottom = box
    for y in range(top, bottom, side):
        for x in range(left, right, side):
            yield x, y, min(x + side, right), min(y + side, bottom)


def _converter(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    if image.mode.startswith(("I", "F")):
        return partial(_scaled_grey, image, *_black_and_white(image))
    if image.mode in ("CMYK", "LAB"):
        return lambda block: block
    mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    return lambda block: block if block.mode == mode else block.convert(mode)


def _black_and_white(image: Image.Image) -> tuple[float, float]:
    """The values that stand for black and white in a grey picture of more than 8 bits."""
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16"):
        white = 2 ** tags.get(BITSPERSAMPLE, (16,))[0] - 1
    else:
        # Floats and 32-bit integers declare no range: take the usual one that fits, with room for highlights.
        peak = max(_values(image, image.crop(block)).max() for block in _blocks((0, 0, *image.size), _BLOCK_SIDE))
        white = next((usual for usual in (1, 255, 65535) if peak < 2 * usual), max(peak, 2**31))
    return (white, 0) if tags.get(PHOTOMETRIC_INTERPRETATION) == 0 else (0, white)


def _values(image: Image.Image, block: Image.Image) -> NDArray[np.float32]:
    values = np.asarray(block)
    if image.mode == "I" and getattr(image, "tag_v2", {}).get(SAMPLEFORMAT, (1,))[0] == 1:
        values = values.view(np.uint32)  # Pillow has no unsigned 32-bit mode.
    if image.mode == "F":
        values = np.nan_to_num(values, posinf=0, neginf=0)
    return values.astype(np.float32)


def _scaled_grey(image: Image.Image, black: float, white: float, block: Image.Image) -> Image.Image:
    values = _values(image, block)
    levels = (values - black) * (255 / (white - black))
    grey = Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(values != image.info["transparency"]))
    return grey
