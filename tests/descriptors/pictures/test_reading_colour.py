import cv2
import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image, ImageCms

from descriptors.pictures.reading import read_picture
from descriptors.pictures.reading.nclx import nclx_to_srgb
from tests.support import picture_files as files
from tests.support.picture_files import colour_error, encoded, levels, linear, p3_light, stone

STONE = stone()
GREY = STONE[..., 0]
GREY_AS_RGB = np.dstack([GREY] * 3)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
def test_an_rgb_profile_is_applied(form):
    wide = levels(p3_light(STONE) ** (1 / 1.8))
    file = encoded(wide, form, icc_profile=files.rgb_profile(files.P3_TO_XYZ, 1.8))
    assert colour_error(wide, STONE) > 6
    assert colour_error(read_picture(file).pixels, STONE) < 2.5


def test_a_grey_profile_is_applied():
    file = encoded(levels(linear(GREY) ** (1 / 1.5)), icc_profile=files.grey_profile(1.5))
    assert colour_error(read_picture(file).pixels, GREY_AS_RGB) < 0.5


@pytest.mark.parametrize("form", ["JPEG", "TIFF"])
def test_a_cmyk_profile_is_applied(form):
    inks = np.dstack([STONE, GREY // 2])
    file = encoded(Image.frombytes("CMYK", (96, 64), inks.tobytes()), form, icc_profile=files.cmyk_profile())
    assert colour_error(read_picture(file).pixels, files.printed(inks)) < 1.5


@pytest.mark.parametrize("form", ["JPEG", "TIFF"])
def test_cmyk_without_a_profile_is_taken_as_ideal_inks(form):
    assert colour_error(read_picture(encoded(Image.fromarray(STONE).convert("CMYK"), form)).pixels, STONE) < 1.5


@pytest.mark.parametrize("size", [(96, 64), (24, 16)])
def test_lab_is_converted(size):
    to_lab = ImageCms.buildTransform(SRGB, ImageCms.createProfile("LAB"), "RGB", "LAB")
    picture = read_picture(encoded(to_lab.apply(Image.fromarray(STONE)), "TIFF"), area=size[0] * size[1])
    assert colour_error(picture.pixels, stone(*size)) < 2


@pytest.mark.parametrize(
    "profile",
    [SRGB.tobytes(), b"nonsense", files.rgb_profile(files.P3_TO_XYZ, 1.8)[:150], files.cmyk_profile()],
    ids=["srgb", "nonsense", "cut off", "for another mode"],
)
def test_a_needless_or_unusable_profile_changes_nothing(profile):
    assert np.array_equal(read_picture(encoded(STONE, icc_profile=profile)).pixels, STONE)


@pytest.mark.parametrize("form", ["HEIF", "AVIF"])
def test_display_p3_given_by_number_is_applied(form):
    wide = levels(1.055 * p3_light(STONE) ** (1 / 2.4) - 0.055)
    file = encoded(wide, form)
    assert file.count(b"nclx\0\x01") == 1
    assert colour_error(read_picture(file).pixels, STONE) > 4
    assert colour_error(read_picture(file.replace(b"nclx\0\x01", b"nclx\0\x0c")).pixels, STONE) < 2.5


@pytest.mark.parametrize(("curve", "grey_card", "white"), [(16, 0.38, 0.581), (18, 0.38, 0.75), (8, 0.18, 1)])
def test_hdr_curves_put_a_grey_card_and_white_where_srgb_has_them(curve, grey_card, white):
    pixels = levels(np.array([[[0] * 3, [grey_card] * 3, [white] * 3]]))
    converted = nclx_to_srgb(pixels, {"color_primaries": 9, "transfer_characteristics": curve})
    assert converted[0, :, 1] == pytest.approx([0, 118, 255], abs=18)
    assert converted[0, 2].min() >= 253


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize(("pixels", "expected"), [(STONE[..., ::-1], STONE), (GREY, GREY_AS_RGB)], ids=["rgb", "grey"])
def test_sixteen_bits_are_scaled(suffix, pixels, expected):
    file = cv2.imencode(suffix, pixels.astype(np.uint16) * 257)[1].tobytes()
    assert np.array_equal(read_picture(file).pixels, expected)


@pytest.mark.parametrize(("mode", "pixels", "expected"), [("RGB;16", STONE, STONE), ("I;16", GREY, GREY_AS_RGB)])
def test_ten_bit_heic_is_scaled(tmp_path, mode, pixels, expected):
    deep = pillow_heif.from_bytes(mode, (96, 64), (pixels.astype("<u2") * 257).tobytes())
    deep.save(tmp_path / "deep.heic", quality=90)
    assert colour_error(read_picture(tmp_path / "deep.heic").pixels, expected) < 2.5


@pytest.mark.parametrize(
    ("dtype", "white"), [("f4", 1), ("f4", 255), ("i4", 65535), ("i4", 2**31 - 1), ("u4", 2**32 - 1), (">u2", 65535)]
)
def test_deep_grey_tiffs_are_scaled(tmp_path, dtype, white):
    grey = GREY.copy()
    grey[0, 0] = 255
    tifffile.imwrite(tmp_path / "deep.tif", (grey / 255 * white).astype(dtype))
    assert np.abs(read_picture(tmp_path / "deep.tif").pixels[..., 0] - grey.astype(int)).max() <= 1


def test_a_float_that_is_not_a_number_is_black():
    values = np.full((20, 20), 0.4, np.float32)
    values[0, 0] = np.nan
    assert read_picture(encoded(values, "TIFF")).pixels[0, :2, 0].tolist() == [0, 102]


def test_a_palette_is_looked_up():
    indexed = Image.fromarray(STONE).quantize()
    assert np.array_equal(read_picture(encoded(indexed)).pixels, np.asarray(indexed.convert("RGB")))
