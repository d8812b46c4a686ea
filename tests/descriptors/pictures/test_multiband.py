import numpy as np
import pytest
import tifffile
from PIL import Image

from descriptors.pictures.reading import UnreadablePictureError, multiband, read_picture
from descriptors.pictures.reading.multiband import read_any_bands

CUBE = np.random.default_rng(0).integers(0, 256, (20, 24, 6), dtype=np.uint8)
PLANES = np.moveaxis(CUBE, 2, 0)
GREY = {"photometric": "minisblack"}
FORMS = {
    "interleaved": (CUBE, {**GREY, "planarconfig": "contig"}),
    "planes": (PLANES, {**GREY, "planarconfig": "separate", "compression": "zlib"}),
    "pages": (PLANES, {**GREY, "metadata": None}),
    "imagej": (PLANES, {"imagej": True}),
    "as it lay in memory": (CUBE, {}),
    "colour and more": (CUBE, {"photometric": "rgb", "planarconfig": "contig", "extrasamples": [0, 0, 0]}),
    "16 bits": (PLANES * np.uint16(257), {**GREY, "byteorder": ">"}),
    "reflectance": (PLANES / np.float32(255), GREY),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "picture.tif"


@pytest.mark.parametrize(("samples", "options"), FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_bands(path, samples, options):
    tifffile.imwrite(path, samples, **options)
    np.testing.assert_array_equal(read_any_bands(path).pixels, CUBE)


@pytest.mark.parametrize(("mode", "form"), [("RGB", "TIFF"), ("RGBA", "TIFF"), ("CMYK", "TIFF"), ("RGB", "PNG")])
def test_an_ordinary_picture_is_read_as_ever(path, mode, form):
    Image.fromarray(CUBE[..., :3]).convert(mode).save(path, form)
    np.testing.assert_array_equal(read_any_bands(path).pixels, read_picture(path).pixels)


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        (np.zeros((20, 20, 65), np.uint8), "has 65 bands, and the most is 64"),
        (np.zeros((8, 20, 5), np.uint8), "too small"),
        (np.zeros((99, 99, 5), np.uint8), "too large"),
        (np.zeros((2, 20, 20, 5), np.uint8), "several pictures"),
        (CUBE.astype(np.float32), "not all from 0 to 1"),
        (np.full((20, 20, 5), np.nan, np.float32), "not all from 0 to 1"),
    ],
)
def test_what_is_past_a_limit_is_refused(path, monkeypatch, samples, cause):
    monkeypatch.setattr(multiband, "MOST_SAMPLES", 30_000)
    tifffile.imwrite(path, samples, **GREY, planarconfig="contig")
    with pytest.raises(UnreadablePictureError, match=cause):
        read_any_bands(path)


def test_a_file_that_is_cut_short_or_missing_is_refused(path):
    with pytest.raises(UnreadablePictureError, match="does not exist"):
        read_any_bands(path)
    tifffile.imwrite(path, CUBE, **GREY, planarconfig="contig")
    path.write_bytes(path.read_bytes()[:-500])
    with pytest.raises(UnreadablePictureError, match="cut short"):
        read_any_bands(path)
