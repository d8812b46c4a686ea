import numpy as np
import pytest

from descriptors.picture import Picture
from descriptors.reading import UnreadablePictureError
from descriptors.white import White, corrected, white_at
from tests.shop import face, save


def test_a_cast_and_an_exposure_are_undone():
    stone = face(0) // 2 + 40
    gains = np.array([0.9, 0.7, 0.45]) ** (1 / 2.2)
    restored = corrected(Picture.whole((stone * gains).round().astype(np.uint8)), White(*243 * gains))
    assert np.abs(restored.pixels - stone.astype(int)).mean() < 2.5


def test_a_burnt_out_white_changes_no_colour():
    assert (corrected(Picture.whole(face(0)), White(255, 255, 255)).pixels == face(0)).all()


def test_a_white_material_is_not_taken_for_the_white_thing():
    marble = np.full((100, 100, 3), 240, np.uint8)
    marble[40:44] = 90
    assert corrected(Picture.whole(marble), White(240, 240, 240)).size == (100, 100)


@pytest.mark.parametrize("point", [(0, 0), (99, 0), (50, 30), (0, 59), (99, 59)])
def test_a_small_white_spot_is_read_wherever_it_is(tmp_path, point):
    (x, y), pixels = point, np.zeros((60, 100, 3), np.uint8)
    pixels[max(0, y - 3) : y + 4, max(0, x - 3) : x + 4] = (220, 200, 180)
    assert white_at(save(pixels, tmp_path / "spot.png"), x, y) == (220, 200, 180)


@pytest.mark.parametrize(("point", "cause"), [((100, 5), "outside"), ((5, 900), "outside"), ((5, 5), "too dark")])
def test_a_point_that_cannot_be_white_is_refused(tmp_path, point, cause):
    with pytest.raises(UnreadablePictureError, match=cause):
        white_at(save(np.zeros((60, 100, 3), np.uint8), tmp_path / "black.png"), *point)
