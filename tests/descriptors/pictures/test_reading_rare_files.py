from io import BytesIO

import numpy as np
import pytest
import tifffile
from PIL import Image, PngImagePlugin

from descriptors.pictures.reading import UnreadablePictureError, read_picture
from tests.support.picture_files import cmyk_profile, encoded, stone

STONE = (stone() + np.random.default_rng(0).integers(-20, 20, (64, 96, 3))).clip(0, 255).astype(np.uint8)
INKS = np.dstack([255 - STONE, STONE[..., 0] // 4])
CUT_OUT = np.pad(np.dstack([INKS, np.full((64, 96), 255, np.uint8)]), ((8, 20), (16, 9), (0, 0)))
JPEGS = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"progressive": True, "restart_marker_blocks": 3}]


def tiff(samples, **options):
    tifffile.imwrite(file := BytesIO(), samples, **options)
    return file.getvalue()


def cmyka(samples=CUT_OUT, **options):
    return tiff(samples, **{"photometric": "separated", "planarconfig": "contig", "extrasamples": [2]} | options)


def relabelled(content, **tags):
    with tifffile.TiffFile(file := BytesIO(content)) as opened:
        for name, value in tags.items():
            opened.pages.first.tags[name].overwrite(value)
    return file.getvalue()


def in_inks(**options):
    return read_picture(encoded(Image.frombytes("CMYK", (96, 64), INKS.tobytes()), "TIFF", **options)).pixels


@pytest.mark.parametrize("options", JPEGS)
@pytest.mark.parametrize("lost", [1, 2])
def test_a_jpeg_needs_no_end_marker(options, lost):
    file = encoded(STONE, "JPEG", **options)
    for area in (96 * 64, 24 * 16):
        assert np.array_equal(read_picture(file[:-lost], area=area).pixels, read_picture(file, area=area).pixels)


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_that_lacks_more_is_refused_even_if_it_is_cut_at_a_marker(options):
    file = encoded(STONE, "JPEG", **options)
    markers = [at for at in range(3, len(file) - 2) if file[at] == 0xFF and file[at + 1]]
    for length in (*markers, *(at + 2 for at in markers), *range(50, len(file) - 12, 97), len(file) - 12):
        with pytest.raises(UnreadablePictureError, match="incomplete"):
            read_picture(file[:length])


@pytest.mark.parametrize(
    "file",
    [
        cmyka(),
        cmyka(extrasamples=[1], rowsperstrip=7),
        cmyka(compression="zlib", predictor=True, rowsperstrip=7),
        cmyka(compression="zlib", predictor=True, tile=(32, 48)),
        cmyka(tile=(32, 48)),
        cmyka(np.moveaxis(CUT_OUT, 2, 0), planarconfig="separate", compression="zlib"),
        cmyka(CUT_OUT.astype(np.uint16) * 257, byteorder=">", compression="zlib", predictor=True),
        cmyka(np.rot90(CUT_OUT), extratags=[(274, "H", 1, 6)]),
    ],
    ids=["plain", "premultiplied", "deflate", "packed tiles", "tiles", "planes", "16 bits", "turned"],
)
def test_a_cmyk_tiff_with_transparency_is_trimmed_to_its_material(file):
    assert np.array_equal(read_picture(file).pixels, in_inks())
    with pytest.raises(UnreadablePictureError, match="incomplete"):
        read_picture(file[: len(file) // 2])


def test_a_cmyk_tiff_with_transparency_may_have_lzw_and_a_profile():
    grey = encoded(CUT_OUT.reshape(len(CUT_OUT), -1), "TIFF", compression="tiff_lzw")
    with tifffile.TiffFile(BytesIO(grey)) as opened:
        [start], [size] = opened.pages.first.dataoffsets, opened.pages.first.databytecounts
    shape = {"shape": CUT_OUT.shape, "dtype": np.uint8, "compression": "zlib", "iccprofile": cmyk_profile()}
    file = relabelled(cmyka(iter([grey[start : start + size]]), **shape), Compression=5)
    assert np.array_equal(read_picture(file).pixels, in_inks(icc_profile=cmyk_profile()))


def with_long_text():
    (notes := PngImagePlugin.PngInfo()).add_text("XML:com.adobe.xmp", "edit " * 1_000_000, zip=True)
    return encoded(STONE, pnginfo=notes)


def test_a_png_may_carry_a_long_history_of_edits():
    assert np.array_equal(read_picture(with_long_text()).pixels, STONE)


@pytest.mark.parametrize(
    "file",
    [
        tiff(np.dstack([STONE] * 3), photometric="minisblack", planarconfig="contig"),
        tiff(STONE[..., 0].astype(np.float64)),
        tiff(STONE, bigtiff=True, byteorder=">"),
        relabelled(tiff(STONE), Compression=34712),
        relabelled(tiff(STONE), Compression=50001),
        encoded(STONE, "JPEG").replace(b"\xff\xc0\0\x11\x08", b"\xff\xc1\0\x11\x0c"),
    ],
    ids=["nine bands", "doubles", "big-endian BigTIFF", "JPEG 2000", "WebP in TIFF", "12-bit JPEG"],
)
def test_a_sound_file_is_read_or_called_unusual(file, capfd):
    try:
        read_picture(file)
    except UnreadablePictureError as error:
        assert "unusual way" in str(error)  # noqa: PT017 - a later Pillow may read it
    assert not capfd.readouterr().err
