from itertools import combinations_with_replacement

import numpy as np
from scipy.signal import correlate2d

from descriptors.pictures.picture import Picture
from descriptors.texture.laws import KERNELS, LAWS
from tests.descriptors.texture.literal import whole_corners
from tests.descriptors.texture.surfaces import chipped, flat, in_grey, noise, stone

LEVEL, EDGE, SPOT = (1, 2, 1), (-1, 0, 1), (-1, 2, -1)
FIVES = [np.convolve(*pair) for pair in [(LEVEL, LEVEL), (LEVEL, EDGE), (EDGE, EDGE), (EDGE, SPOT), (SPOT, SPOT)]]


def test_it_agrees_with_the_definition():
    picture, energies = chipped(stone(30, 34)), []
    for pair in list(combinations_with_replacement(FIVES, 2))[1:]:
        kernel = np.outer(*pair) / np.linalg.norm(np.outer(*pair))
        response = np.mean([abs(correlate2d(picture.grey, each, "valid")) for each in (kernel, kernel.T)], axis=0)
        energies.append([response[y : y + 15, x : x + 15].mean() for y, x in whole_corners(picture.mask, 19)])
    expected = np.log1p([*np.mean(energies, axis=1), *np.std(energies, axis=1)]) / np.log(256)
    np.testing.assert_allclose(LAWS.describe(picture), expected, atol=1e-6)


def test_a_chequerboard_is_all_ripple():
    expected = np.zeros(28)
    expected[KERNELS.index(("ripple", "ripple"))] = np.log1p(35 * 16 * 16 / 70) / np.log(256)
    np.testing.assert_allclose(LAWS.describe(in_grey(np.indices((20, 20)).sum(axis=0) % 2 * 70)), expected, atol=1e-6)


def test_a_quarter_turn_and_added_light_change_nothing():
    picture = chipped(in_grey(stone(40, 50).grey // 2))
    changed = Picture(np.rot90(picture.pixels) + 90, np.rot90(picture.mask))
    np.testing.assert_allclose(LAWS.describe(changed), LAWS.describe(picture), atol=1e-6)


def test_the_map_shows_where_the_pattern_is():
    energy = LAWS.mapped(Picture.whole(np.hstack([flat(128, 20, 30).pixels, noise(20, 30).pixels])))
    assert not energy[:, :21].any()
    assert energy[:, 21:].all()
