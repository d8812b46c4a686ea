import numpy as np
import pytest

from descriptors.colour.centiles import COLOUR_CENTILES
from descriptors.hybrid.integrative_cm import INTEGRATIVE_CM
from descriptors.hybrid.lbp_centiles import LBP_CENTILES
from descriptors.hybrid.oclbp import OCLBP
from descriptors.pictures.picture import Picture
from descriptors.texture.lbp import LBP
from tests.descriptors.texture.literal import neighbour_counts, ring_counts, whole_centres
from tests.descriptors.texture.oracles import five_features
from tests.descriptors.texture.surfaces import chipped, noise

NOISE = chipped(noise(16, 20))


def pairs(picture):
    red, green, blue = np.moveaxis(picture.pixels, 2, 0)
    return [(red, red), (green, green), (blue, blue), (red, green), (red, blue), (green, blue)]


@pytest.mark.parametrize("picture", [NOISE, Picture(NOISE.pixels // 64, NOISE.mask)], ids=["noise", "ties"])
def test_oclbp_takes_the_ring_from_one_channel_and_the_centre_from_the_other(picture):
    centres = whole_centres(picture.mask)
    counts = [ring_counts(ring, centre, centres) for ring, centre in pairs(picture)]
    np.testing.assert_allclose(OCLBP.describe(picture), np.concatenate(counts) / len(centres), rtol=1e-6)


def test_integrative_cm_pairs_a_pixel_of_one_channel_with_its_neighbours_in_the_other():
    expected = [five_features(neighbour_counts(first, second, NOISE.mask)) for first, second in pairs(NOISE)]
    np.testing.assert_allclose(INTEGRATIVE_CM.describe(NOISE), np.concatenate(expected), rtol=1e-6)


def test_lbp_centiles_is_its_two_parts_with_equal_reach():
    expected = [*LBP.describe(NOISE), *COLOUR_CENTILES.describe(NOISE) * 2 / 15]
    np.testing.assert_allclose(LBP_CENTILES.describe(NOISE), expected, rtol=1e-6)
