"""Reading a TIFF with more bands than red, green and blue, for the Lab."""

from gettext import gettext as tr
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.pictures.channels import MOST_BANDS
from descriptors.pictures.picture import COLOUR_BANDS, Picture, Pixels
from descriptors.pictures.reading import READING_AREA, UnreadablePictureError, read_picture
from descriptors.pictures.reading.opening import check_large_enough, failures_explained, open_file

MOST_SAMPLES = 250_000_000
"""The limit on pixels times bands."""


def read_any_bands(path: Path) -> Picture:
    """The picture as `read_picture` gives it, but a multispectral TIFF keeps its bands. See `variants.for_bands`."""
    import tifffile

    with open_file(path) as file, failures_explained():
        if file.read(2) in (b"II", b"MM"):
            file.seek(0)
            with tifffile.TiffFile(file) as tiff:
                if tiff.series and _is_multispectral(series := tiff.series[0]):
                    return Picture.whole(_levels(_samples(series), series.keyframe.bitspersample)).reduced(READING_AREA)
    return read_picture(path)


def _is_multispectral(series: Any) -> bool:
    """Whether a TIFF has extra bands: samples of each pixel, or a stack of grey pages. Alpha and inks are none."""
    from tifffile import EXTRASAMPLE, PHOTOMETRIC

    page = series.keyframe
    has_alpha = any(extra != EXTRASAMPLE.UNSPECIFIED for extra in page.extrasamples)
    if page.photometric == PHOTOMETRIC.SEPARATED or (has_alpha and page.samplesperpixel == COLOUR_BANDS + 1):
        return False
    if page.samplesperpixel > COLOUR_BANDS:
        return True
    return bool(page.samplesperpixel == 1 and len(series.shape) == 3 and min(series.shape) > COLOUR_BANDS)


def _samples(series: Any) -> NDArray[Any]:
    """The TIFF's values, (height, width, bands), in its own dtype."""
    from tifffile import TIFF

    if len(series.shape) != 3:
        raise UnreadablePictureError(tr("it holds several pictures with many bands: save each as a file of its own"))
    # A cube that was saved as it lay in memory has a page for each row. Its bands are still its shortest side.
    axis = series.axes.index("S") if "S" in series.axes else int(np.argmin(series.shape))
    height, width = (side for number, side in enumerate(series.shape) if number != axis)
    if series.shape[axis] > MOST_BANDS:
        message = tr("the picture has {count} bands, and the most is {most}")
        raise UnreadablePictureError(message.format(count=series.shape[axis], most=MOST_BANDS))
    if prod(series.shape) > MOST_SAMPLES:
        message = tr("the picture is too large: the most is {} million values over all its bands")
        raise UnreadablePictureError(message.format(MOST_SAMPLES // 1_000_000))
    check_large_enough(tr("the picture"), width, height)
    if series.keyframe.compression not in TIFF.DECOMPRESSORS:
        raise UnreadablePictureError(tr("its bands are compressed in an unusual way: save it with Deflate or none"))
    return np.asarray(np.moveaxis(series.asarray(), axis, 2))


def _levels(samples: NDArray[Any], bits: int) -> Pixels:
    """The samples as uint8, on one scale for all files so that brightness compares: the type's range, or 0 to 1."""
    is_float = samples.dtype.kind == "f"
    top = 1 if is_float else 2 ** (bits - (samples.dtype.kind == "i")) - 1
    # Reflectances overshoot a little. Far beyond 1 is another unit, which clipping would flatten.
    if is_float and not (np.isfinite(samples).all() and samples.max() <= 2):
        raise UnreadablePictureError(tr("its values are not all from 0 to 1: scale them, or save it with 16 bits"))
    bands = np.moveaxis(samples, 2, 0)
    return np.dstack([np.rint(band.clip(0, top) * np.float32(255 / top)).astype(np.uint8) for band in bands])
