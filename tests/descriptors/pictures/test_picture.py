import numpy as np
import pytest

from descriptors.pictures.picture import WORKING_AREA, Picture, size_within
from tests.descriptors.texture.surfaces import flat, noise


@pytest.mark.parametrize(
    ("size", "expected"),
    [((400, 100), (200, 50)), ((100, 400), (50, 200)), ((30, 20), (30, 20)), ((40_000, 1), (20_000, 1))],
)
def test_a_size_is_reduced_with_its_aspect_and_never_enlarged(size, expected):
    assert size_within(size, 10_000) == expected


def test_only_a_large_picture_is_reduced_for_work():
    small = noise(300, 400)
    np.testing.assert_array_equal(small.working.pixels, small.pixels)
    width, height = flat(90, 600, 1200).working.size
    assert width * height == pytest.approx(WORKING_AREA, rel=0.01)
    assert width / height == pytest.approx(2, rel=0.01)


def test_left_out_pixels_are_dropped_from_the_material_and_filled_with_its_mean():
    picture = Picture(np.uint8([[[10, 20, 30], [255, 0, 255], [30, 40, 50]]]), np.array([[True, False, True]]))
    assert picture.material.tolist() == [[10, 20, 30], [30, 40, 50]]
    assert picture.filled.tolist() == [[[10, 20, 30], [20, 30, 40], [30, 40, 50]]]


def test_grey_is_luma():
    assert Picture.whole(np.uint8([[[255, 0, 0], [0, 255, 0], [0, 0, 255]]])).grey.tolist() == [[76, 150, 29]]


def test_reducing_keeps_only_pixels_that_were_all_material_and_no_colour_bleeds_in():
    mask = np.indices((40, 40))[1] < 22
    reduced = Picture(np.where(mask[..., None], np.uint8([10, 20, 30]), np.uint8(255)), mask).reduced(100)
    np.testing.assert_array_equal(reduced.mask, np.indices((10, 10))[1] < 5)
    assert (reduced.material == [10, 20, 30]).all()


def test_reducing_never_loses_all_the_material():
    speck = np.arange(1600).reshape(40, 40) == 820
    assert Picture(noise(40, 40).pixels, speck).reduced(100).mask.any()
