import cv2
import numpy as np
import pytest

from descriptors.pictures.reading import Region, UnreadablePictureError, read_picture
from descriptors.pictures.selection import FOCAL_LENGTH, Selection, Shape, WhitePoint, read_selected
from tests.support.shop import face, save

SIZE = 800, 600


def photographed(tile, tilt, turn):
    """A tile two units wide, on a floor that a phone looks down at. Gives the photo and the tile's corners."""
    height, width = tile.shape[:2]
    on_floor = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (1, height / width, 1)
    rotation = cv2.Rodrigues(np.radians([-tilt, 0.0, 0.0]))[0] @ cv2.Rodrigues(np.radians([0.0, 0.0, turn]))[0]
    seen = on_floor @ rotation.T + (0.1, 0, 3)
    corners = seen[:, :2] / seen[:, 2:] * FOCAL_LENGTH * np.hypot(*SIZE) + np.array(SIZE) / 2
    own = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    photo = cv2.warpPerspective(tile, cv2.getPerspectiveTransform(own - 0.5, np.float32(corners) - 0.5), SIZE)
    return photo, Selection(Shape.CORNERS, tuple(map(tuple, corners / SIZE)))


def test_a_box_is_the_region_of_the_command_line(tmp_path):
    photo = save(face(2, side=200)[:100], tmp_path / "photo.png")
    [picture] = read_selected(photo, Selection.box((0.7, 0.9), (0.1, 0.3))).pictures
    assert np.array_equal(picture.pixels, read_picture(photo, region=Region(20, 30, 120, 60)).pixels)


@pytest.mark.parametrize(("rows", "tilt", "turn"), [(200, 55, 0), (100, 45, 25), (200, 0, 0)])
def test_four_corners_give_the_floor_as_seen_from_above(tmp_path, rows, tilt, turn):
    tile = face(2, side=200)[:rows]
    photo, corners = photographed(tile, tilt, turn)
    [picture] = read_selected(save(photo, tmp_path / "floor.png"), corners).pictures
    assert picture.size[0] / picture.size[1] == pytest.approx(200 / rows, rel=0.02)
    assert np.corrcoef(cv2.resize(picture.pixels, (200, rows)).ravel(), tile.ravel())[0, 1] > 0.9


def test_only_what_an_outline_holds_is_material(tmp_path):
    pixels = np.full((100, 100, 3), (200, 0, 0), np.uint8)
    pixels[np.tri(100, dtype=bool)] = 0, 0, 200
    shard = Selection(Shape.OUTLINE, ((0.1, 0.15), (0.85, 0.9), (0.1, 0.9)))
    [picture] = read_selected(save(pixels, tmp_path / "shard.png"), shard).pictures
    assert picture.mask.mean() == pytest.approx(0.5, abs=0.03)
    assert np.unique(picture.material, axis=0).tolist() == [[0, 0, 200]]


def test_a_white_point_outside_the_selection_takes_the_cast_away(tmp_path):
    pixels = np.full((100, 200, 3), (120, 110, 80), np.uint8)
    pixels[:, 150:] = 240, 220, 160
    photo = save(pixels, tmp_path / "warm.png")
    query = read_selected(photo, Selection.box((0, 0), (0.5, 1)), WhitePoint.on(photo, (1, 0.5)))
    assert query.has_true_colour
    assert np.ptp(query.pictures[0].pixels) <= 4


def test_a_selection_with_nothing_in_it_says_so(tmp_path):
    photo = save(face(0), tmp_path / "photo.png")
    with pytest.raises(UnreadablePictureError, match="too small"):
        read_selected(photo, Selection.box((0.5, 0.5), (0.5, 0.9)))


def test_marks_keep_their_shape_and_stay_on_the_photo():
    box = Selection.box((0.25, 0.25), (0.5, 0.5))
    assert box.moved(1, -1) == Selection.box((0.75, 0), (1, 0.25))
    assert box.with_corner(0, (0.75, 0.75)) == Selection.box((0.5, 0.5), (0.75, 0.75))
    corners = Selection(Shape.CORNERS, box.points)
    assert corners.with_corner(0, (0.1, 0.2)).points == ((0.1, 0.2), *box.points[1:])
    assert corners.with_corner(0, (0.45, 0.45)) == corners
