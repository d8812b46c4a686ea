import numpy as np
import pytest
from skimage.feature import graycomatrix

from descriptors.texture.cooccurrence import cooccurrences
from descriptors.texture.glcm import GLCM, glcm
from tests.descriptors.texture.literal import neighbour_counts
from tests.descriptors.texture.oracles import five_features
from tests.descriptors.texture.surfaces import chipped, flat, noise, stone


@pytest.mark.parametrize("bits", [4, 6, 8])
def test_it_agrees_with_scikit_image(bits):
    picture = stone(40, 50)
    matrices = graycomatrix(picture.grey >> 8 - bits, [1], np.arange(4) * np.pi / 4, 2**bits, symmetric=True)
    np.testing.assert_allclose(glcm(picture, distance=1, bits=bits), five_features(matrices.sum(axis=(2, 3))))


@pytest.mark.parametrize("distance", [1, 3, 45, 60])
@pytest.mark.parametrize(("direction", "angle"), [((0, 1), 0), ((1, 0), np.pi / 2)])
def test_one_direction_at_any_distance_agrees_with_scikit_image(distance, direction, angle):
    picture = noise(40, 50)
    matrix = cooccurrences(picture.grey, picture.grey, picture.mask, distance=distance, bits=8, directions=[direction])
    np.testing.assert_array_equal(
        matrix, graycomatrix(picture.grey.copy(), [distance], [angle], symmetric=True)[..., 0, 0]
    )


def test_a_pair_counts_only_if_both_pixels_are_material():
    picture = chipped(noise(20, 24))
    expected = five_features(neighbour_counts(picture.grey, picture.grey, picture.mask))
    np.testing.assert_allclose(GLCM.describe(picture), expected, rtol=1e-6)


def test_a_flat_picture_is_perfectly_even():
    for level in range(256):
        assert GLCM.describe(flat(level, 17, 23)).tolist() == [0, 1, 1, 0, 1]


@pytest.mark.parametrize(("distance", "bits"), [(0, 8), (1, 0), (1, 9)])
def test_impossible_parameters_are_refused(distance, bits):
    with pytest.raises(ValueError, match="Co-occurrence needs"):
        glcm(flat(0), distance=distance, bits=bits)
