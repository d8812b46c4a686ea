from math import ceil, cos, pi, sin

import numpy as np
import pytest

from descriptors.pictures.picture import Picture
from descriptors.texture.interaction_maps import INTERACTION_MAPS
from descriptors.variants import varied
from tests.descriptors.texture.literal import interpolated, whole_corners
from tests.descriptors.texture.surfaces import chipped, in_grey, noise, stone


@pytest.mark.parametrize(("angles", "distances"), [(18, (1, 2)), (5, (1.5, 2.5))])
def test_it_agrees_with_the_definition(angles, distances):
    picture, reach = chipped(noise(16, 19)), ceil(max(distances))
    grey, centres = picture.grey, [(y + reach, x + reach) for y, x in whole_corners(picture.mask, 2 * reach + 1)]
    steps = [(-far * sin(pi * k / angles), far * cos(pi * k / angles)) for far in distances for k in range(angles)]
    expected = [
        np.mean([abs(interpolated(grey, y + down, x + right) - grey[y, x]) for y, x in centres]) / 32
        for down, right in steps
    ]
    vector = varied(INTERACTION_MAPS, angles=angles, distances=distances).describe(picture)
    np.testing.assert_allclose(vector, expected, rtol=1e-4)


def test_a_ramp_changes_with_the_cosine_of_the_angle():
    vector = INTERACTION_MAPS.describe(in_grey([32 * np.arange(6)] * 5))
    np.testing.assert_allclose(vector, np.outer([1, 2], abs(np.cos(np.radians(range(0, 180, 10))))).ravel(), atol=1e-4)


def test_a_quarter_turn_shifts_the_angles_round():
    picture = stone()
    turned = INTERACTION_MAPS.describe(Picture.whole(np.rot90(picture.pixels))).reshape(2, 18)
    np.testing.assert_allclose(np.roll(turned, 9, axis=1).ravel(), INTERACTION_MAPS.describe(picture), rtol=0.01)


def test_added_light_changes_nothing():
    dim = noise(20, 20).grey // 2
    np.testing.assert_array_equal(*(INTERACTION_MAPS.describe(in_grey(grey)) for grey in (dim, dim + 100)))
