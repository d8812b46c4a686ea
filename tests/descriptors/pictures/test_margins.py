import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter

from descriptors.pictures.reading import Region, read_picture
from tests.support.picture_files import encoded, stone

GRAIN = np.random.default_rng(0).integers(-30, 30, (160, 240, 1))
GRANITE = (stone(240, 160) + GRAIN).astype(np.uint8)


def plain(level):
    return np.full((160, 240, 3), level, np.uint8)


def on_white(pixels, rows=(43, 37), columns=(29, 51)):
    return np.pad(pixels, (rows, columns, (0, 0)), constant_values=255)


def white_with(draw):
    image = Image.fromarray(plain(255))
    draw(ImageDraw.Draw(image))
    return np.asarray(image)


def veins(draw):
    for y, lean in (40, 9), (80, -14), (120, 5):
        draw.line([(x, y + lean * np.sin(x / 40)) for x in range(240)], "grey", 4)


def grout(draw):
    for at in range(30, 240, 50):
        draw.line([(at, 0), (at, 160)], "grey", 3)
        draw.line([(0, at), (240, at)], "grey", 3)


def cloud():
    shade = 150 * np.exp(-((np.hypot(*(np.indices((160, 240)).T - (80, 120)).T) / 45) ** 2))
    return (plain(255) - shade[..., None]).round().astype(np.uint8)


@pytest.mark.parametrize(
    ("rows", "columns"), [((43, 37), (29, 51)), ((40, 40), (0, 0)), ((0, 0), (5, 90)), ((20, 20), (20, 0))]
)
@pytest.mark.parametrize("tile", [GRANITE, plain(120), plain(246)], ids=["granite", "grey", "white"])
def test_a_margin_is_trimmed_exactly(tile, rows, columns):
    picture = read_picture(encoded(on_white(tile, rows, columns)))
    assert np.array_equal(picture.pixels, tile)
    assert picture.is_whole


@pytest.mark.parametrize("quality", [40, 75, 95])
@pytest.mark.parametrize("tile", [GRANITE, plain(30), plain(235)], ids=["granite", "black", "pale"])
def test_compression_does_not_hide_a_margin(tile, quality):
    assert read_picture(encoded(on_white(tile), "JPEG", quality=quality)).size == pytest.approx((240, 160), abs=2)


def test_no_pale_rim_is_left_after_reducing():
    assert read_picture(encoded(on_white(plain(100))), area=130 * 130).pixels.max() < 135


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize("tile", [GRANITE, plain(120)], ids=["granite", "grey"])
def test_a_soft_shadow_goes_with_the_margin(tile, form):
    shadow = gaussian_filter(on_white(plain(140), (49, 31), (35, 45)), (6, 6, 0))
    shadow[43:203, 29:269] = tile
    assert read_picture(encoded(shadow, form)).size == pytest.approx((240, 160), abs=1)


@pytest.mark.parametrize(("sides", "turn"), [(6, 0), (6, 30), (4, 10), (4, 45)])
@pytest.mark.parametrize("form", ["PNG", "JPEG"])
def test_a_hexagonal_or_turned_tile_is_masked(form, sides, turn):
    shape = Image.new("1", (240, 160))
    ImageDraw.Draw(shape).regular_polygon((120, 80, 74), sides, turn, fill=1)
    inside = np.asarray(shape)
    picture = read_picture(encoded(np.where(inside[..., None], GRANITE, 255), form))
    assert picture.mask.sum() == pytest.approx(inside.sum(), rel=0.06)
    assert picture.material.min(axis=1).max() < 240


WHITE_MATERIALS = {
    "pure white": plain(255),
    "off white": plain(251),
    "veins": white_with(veins),
    "grout": white_with(grout),
    "cloud": cloud(),
    "one straight vein": white_with(lambda draw: draw.line([(0, 80), (240, 80)], "grey", 9)),
    "broad wandering vein": white_with(lambda draw: draw.line([(0, 60), (90, 90), (240, 70)], "grey", 50)),
    "outlined white tile": white_with(lambda draw: draw.rectangle((20, 20, 220, 140), outline="silver", width=2)),
    "round motif": white_with(lambda draw: draw.circle((120, 80), 70, "navy")),
    "white on one side": on_white(GRANITE, (40, 0), (0, 0)),
    "white on two adjacent sides": on_white(GRANITE, (40, 0), (40, 0)),
    "cream border": np.pad(GRANITE, ((30, 30), (30, 30), (0, 0)), constant_values=240),
}


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize("name", WHITE_MATERIALS)
def test_white_material_is_never_cut_into(name, form):
    pixels = WHITE_MATERIALS[name]
    picture = read_picture(encoded(pixels, form))
    assert picture.pixels.shape == pixels.shape
    assert picture.is_whole


def test_a_white_tile_on_white_keeps_the_white_around_its_pattern():
    tile = plain(248)
    tile[12:-12, 12:-12] = GRANITE[12:-12, 12:-12]
    assert np.array_equal(read_picture(encoded(on_white(tile))).pixels, tile)


def test_a_region_is_not_searched_for_a_margin():
    assert read_picture(encoded(on_white(GRANITE)), region=Region(0, 0, 320, 240)).size == (320, 240)


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("rows", "noise"), [((170, 230), 0), ((40, 150), 0), ((170, 230), 5)])
def test_a_white_tile_is_not_trimmed_to_its_band(rows, noise, turns, form):
    tile = np.full((400, 400, 3), 255, np.uint8)
    band = tile[slice(*rows)]
    band[:] = np.random.default_rng(0).normal((30, 60, 160), noise, band.shape).round()
    band[20:30] = 200, 160, 40
    assert read_picture(encoded(np.rot90(tile, turns), form)).size == (400, 400)


def test_a_plank_that_reaches_both_sides_is_trimmed_and_so_is_a_plain_strip_that_does_not():
    assert read_picture(encoded(on_white(GRANITE[:40], (100, 100), (0, 0)))).size == (240, 40)
    assert read_picture(encoded(on_white(plain(90)[:40], (100, 100), (9, 9)))).size == (240, 40)
