from collections import Counter
from math import log2

import numpy as np
import pytest
from skimage.feature import graycomatrix, graycoprops

from descriptors.pictures.picture import Picture
from descriptors.texture.haralick import HARALICK, Features, features_by_angle
from descriptors.variants import varied
from tests.descriptors.texture.surfaces import chipped, flat, in_grey, noise, stone


def literal(matrix):
    p = {(i + 1, j + 1): matrix[i, j] / matrix.sum() for i, j in np.argwhere(matrix)}
    sums, gaps = Counter(), Counter()
    for (i, j), share in p.items():
        sums[i + j] += share
        gaps[abs(i - j)] += share
    mean = sum(i * share for (i, _), share in p.items())
    variance = sum((i - mean) ** 2 * share for (i, _), share in p.items())
    mean_sum, mean_gap = (sum(k * share for k, share in each.items()) for each in (sums, gaps))
    return Features(
        sum(share**2 for share in p.values()),
        sum(k**2 * share for k, share in gaps.items()),
        (sum(i * j * share for (i, j), share in p.items()) - mean**2) / variance,
        variance,
        sum(share / (1 + (i - j) ** 2) for (i, j), share in p.items()),
        mean_sum,
        sum((k - mean_sum) ** 2 * share for k, share in sums.items()),
        -sum(share * log2(share) for share in sums.values()),
        -sum(share * log2(share) for share in p.values()),
        sum((k - mean_gap) ** 2 * share for k, share in gaps.items()),
        -sum(share * log2(share) for share in gaps.values()),
    )


@pytest.mark.parametrize("bits", [4, 6, 8])
def test_a_region_agrees_with_scikit_image_and_the_formulae(bits):
    picture = stone(23, 23)
    for angle, features in features_by_angle(picture, bits=bits).items():
        # scikit-image's angles run clockwise.
        matrix = graycomatrix(picture.grey >> 8 - bits, [1], [-np.radians(angle)], 2**bits, symmetric=True)
        np.testing.assert_allclose(features, literal(matrix[..., 0, 0]))
        theirs = [graycoprops(matrix, name).item() for name in ("ASM", "contrast", "correlation", "variance")]
        np.testing.assert_allclose(features[:4], theirs)


def test_two_stripes_on_paper():
    by_angle = features_by_angle(in_grey([[0, 32], [0, 32]]), bits=4)  # Levels 1 and 3.
    assert by_angle[0] == pytest.approx(Features(0.5, 4, -1, 1, 0.2, 4, 0, 0, 1, 0, 0))
    assert by_angle[90] == pytest.approx(Features(0.5, 0, 1, 1, 1, 4, 4, 1, 1, 0, 0))


def test_45_degrees_runs_up_to_the_right():
    by_angle = features_by_angle(in_grey([[0, 9], [9, 20]]), bits=8)
    assert (by_angle[45].contrast, by_angle[135].contrast) == (0, 400)


def test_an_angle_with_no_pair_is_left_out():
    assert list(features_by_angle(noise(1, 9), bits=8)) == [0]


def test_a_flat_picture_is_perfectly_even():
    assert HARALICK.describe(flat(127)).tolist() == [1, 0, 1, 0, 1, 0.5, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("bits", range(4, 9))
def test_features_keep_their_scale_at_any_number_of_bits(bits):
    vector, full = varied(HARALICK, bits=bits).describe(noise(60, 60)), HARALICK.describe(noise(60, 60))
    assert vector.max() <= 1.2
    np.testing.assert_allclose(vector[[1, 2, 3, 5, 6, 9]], full[[1, 2, 3, 5, 6, 9]], atol=0.04)


def test_a_quarter_turn_changes_nothing():
    picture = chipped(stone(30, 41))
    turned = Picture(np.rot90(picture.pixels), np.rot90(picture.mask))
    np.testing.assert_allclose(HARALICK.describe(turned), HARALICK.describe(picture), rtol=1e-6)
