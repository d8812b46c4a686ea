import numpy as np
import pytest
from PIL import Image

from descriptors.pictures.reading import Region, read_picture
from tests.support.picture_files import colour_error, encoded, stone

STONE = stone()
MARGIN = ((16, 16), (16, 16))


def cut_out(hidden=(0, 255, 0)):
    canvas = np.full((96, 128, 4), (*hidden, 0), np.uint8)
    canvas[16:80, 16:112] = np.dstack([STONE, np.full((64, 96), 255)])
    return canvas


def disc(hidden):
    inside = np.hypot(*(np.indices((300, 300)) - 150)) < 120
    return np.where(inside[..., None], (160, 40, 40, 255), (*hidden, 0)).astype(np.uint8)


@pytest.mark.parametrize("form", ["PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
def test_a_transparent_margin_is_trimmed(form):
    picture = read_picture(encoded(cut_out(hidden=(128, 128, 128)), form))
    assert picture.is_whole
    assert colour_error(picture.pixels, STONE) < 2.5


def test_an_opaque_alpha_channel_changes_nothing():
    assert np.array_equal(read_picture(encoded(Image.fromarray(STONE).convert("RGBA"))).pixels, STONE)


@pytest.mark.parametrize(("mode", "key"), [("RGB", (0, 0, 0)), ("L", 0), ("P", 0), ("I;16", 0)])
def test_a_transparent_colour_is_trimmed(mode, key):
    values = np.pad(STONE[..., 0], MARGIN)
    image = Image.fromarray(values.astype(np.uint16) * 257) if mode == "I;16" else Image.fromarray(values).convert(mode)
    assert np.array_equal(read_picture(encoded(image, transparency=key)).pixels[..., 1], STONE[..., 0])


def test_grey_with_alpha_is_trimmed():
    assert np.array_equal(read_picture(encoded(cut_out()[..., [0, 3]])).pixels[..., 1], STONE[..., 0])


@pytest.mark.parametrize("area", [300 * 300, 170 * 170, 40 * 40])
def test_hidden_colour_never_shows(area):
    green, white = (read_picture(encoded(disc(hidden)), area=area) for hidden in ((0, 255, 0), (255, 255, 255)))
    assert np.array_equal(green.pixels, white.pixels)
    assert np.abs(green.material - np.array([160, 40, 40])).max() <= 2
    assert green.mask.mean() == pytest.approx(np.pi / 4, abs=0.05)


def test_a_soft_shadow_is_not_material():
    canvas = cut_out(hidden=(0, 0, 0))
    canvas[80:92, 20:116, 3] = np.linspace(180, 10, 12)[:, None]
    assert np.array_equal(read_picture(encoded(canvas)).pixels, STONE)


def test_a_picture_that_is_translucent_all_over_is_kept():
    assert np.array_equal(read_picture(encoded(np.dstack([STONE, np.full((64, 96), 128, np.uint8)]))).pixels, STONE)


def test_a_region_leaves_out_its_transparent_part():
    assert np.array_equal(read_picture(encoded(cut_out()), region=Region(0, 0, 48, 48)).pixels, STONE[:32, :32])
