import numpy as np
import pytest

from descriptors.pictures.picture import Picture
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.pictures.selection import Selection, WhitePoint, read_selected
from descriptors.pictures.white import White, corrected, white_at, without_white_thing
from tests.support.shop import face, save


def test_a_cast_and_an_exposure_are_undone():
    stone = face(0) // 2 + 40
    gains = np.array([0.9, 0.7, 0.45]) ** (1 / 2.2)
    restored = corrected(Picture.whole((stone * gains).round().astype(np.uint8)), White(*243 * gains))
    assert np.abs(restored.pixels - stone.astype(int)).mean() < 2.5


def chequer_beside_paper(paper):
    y, x = np.indices((120, 200))
    return np.where(
        ((x >= 130) | ((x < 120) & ((x // 30 + y // 30) % 2 == 0)))[..., None], paper, (20, 40, 150)
    ).astype(np.uint8)


@pytest.mark.parametrize("region", [None, Selection.box((0, 0), (0.6, 1))])
def test_the_paper_is_left_out_and_the_tiles_own_white_is_not(tmp_path, region):
    scene = np.pad(chequer_beside_paper((230, 220, 200)), ((0, 0), (120, 0), (0, 0)), constant_values=60)
    scene = scene if region is None else scene[:, 120:]
    photo = save(scene, tmp_path / "scene.png")
    query = read_selected(photo, region, WhitePoint.on(photo, (0.98, 0.5)))
    [picture] = query.pictures
    assert (query.has_true_colour, picture.is_whole) == (True, True)
    assert (picture.pixels.min(axis=2) > 235).sum() == 120 * 120 / 2


def test_a_white_with_a_channel_at_its_limit_is_not_trusted(tmp_path):
    photo = save(chequer_beside_paper((255, 243, 194)), tmp_path / "scene.png")
    assert not read_selected(photo, None, WhitePoint.on(photo, (0.95, 0.5))).has_true_colour


def test_a_white_material_is_not_taken_for_the_white_thing():
    marble = np.full((100, 100, 3), 240, np.uint8)
    marble[40:44] = 90
    assert without_white_thing(Picture.whole(marble), White(240, 240, 240)).size == (100, 100)


@pytest.mark.parametrize("point", [(0, 0), (99, 0), (50, 30), (0, 59), (99, 59)])
def test_a_small_white_spot_is_read_wherever_it_is(tmp_path, point):
    (x, y), pixels = point, np.zeros((60, 100, 3), np.uint8)
    pixels[max(0, y - 3) : y + 4, max(0, x - 3) : x + 4] = (220, 200, 180)
    assert white_at(save(pixels, tmp_path / "spot.png"), x, y) == (220, 200, 180)


@pytest.mark.parametrize(("point", "cause"), [((100, 5), "outside"), ((5, 900), "outside"), ((5, 5), "too dark")])
def test_a_point_that_cannot_be_white_is_refused(tmp_path, point, cause):
    with pytest.raises(UnreadablePictureError, match=cause):
        white_at(save(np.zeros((60, 100, 3), np.uint8), tmp_path / "black.png"), *point)
