import numpy as np
import pytest
from skimage.color import rgb2hsv

from descriptors.colour.hsv_rgb import HSV_RGB
from descriptors.pictures.picture import Picture
from tests.descriptors.texture.surfaces import chipped, flat, noise


def test_it_agrees_with_scikit_image():
    picture = chipped(noise(60, 70))
    spaces = rgb2hsv(picture.material), picture.material / 255
    # The nudge puts a colour on a boundary in the upper cell, whichever way it was rounded.
    cells = [np.histogramdd(space + 1e-9, [[0, 1 / 3, 2 / 3, 2]] * 3)[0].ravel() / len(space) for space in spaces]
    expected = np.concatenate([*(space.mean(axis=0) for space in spaces), *cells])
    np.testing.assert_allclose(HSV_RGB.describe(picture), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("colour", "hsv", "cells"),
    [
        ((0, 0, 0), (0, 0, 0), [0, 0]),
        ((255, 255, 255), (0, 0, 1), [2, 26]),
        ((0, 255, 0), (1 / 3, 1, 1), [17, 6]),
        ((51, 51, 102), (2 / 3, 0.5, 0.4), [22, 1]),
    ],
)
def test_one_colour_on_paper(colour, hsv, cells):
    vector = HSV_RGB.describe(flat(colour))
    np.testing.assert_allclose(vector[:6], [*hsv, *np.divide(colour, 255)], rtol=1e-6)
    np.testing.assert_array_equal(vector[6:].reshape(2, 27), np.eye(27)[cells])


def test_where_the_colours_lie_changes_nothing():
    picture = noise(20, 30)
    shuffled = Picture.whole(np.random.default_rng(0).permutation(picture.material).reshape(30, 20, 3))
    np.testing.assert_allclose(HSV_RGB.describe(shuffled), HSV_RGB.describe(picture), rtol=1e-6)
