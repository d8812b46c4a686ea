import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import Ridge

from descriptors.hybrid.markov import MARKOV
from descriptors.pictures.picture import Picture
from descriptors.variants import varied
from tests.descriptors.texture.literal import whole_corners
from tests.descriptors.texture.surfaces import chipped, flat, in_grey, noise, stone


def literal(picture, side):
    squares = sliding_window_view(picture.pixels, (side, side), axis=(0, 1)).mean(axis=(3, 4))
    windows = np.array([squares[y::side, x::side][:3, :3] for y, x in whole_corners(picture.mask, 3 * side)])
    centres, past = windows[:, 1, 1], windows[:, [1, 0, 0, 0], [0, 0, 1, 2]].reshape(-1, 12)
    model = Ridge(alpha=len(windows)).fit(past, centres)
    return [*model.coef_.ravel(), *np.log1p((centres - model.predict(past)).var(axis=0)) / 4]


def test_it_agrees_with_scikit_learn():
    picture = chipped(stone(36, 40))
    expected = np.concatenate([literal(picture, side) for side in (1, 2, 4)])
    np.testing.assert_allclose(MARKOV.describe(picture), expected, atol=1e-6)


def test_it_recovers_the_model_that_made_a_picture():
    planes = np.random.default_rng(0).normal(0, 15, (120, 120, 3))
    for y in range(1, 120):
        planes[y, :, 0] += 0.7 * planes[y - 1, :, 0]  # Red follows the red above it,
    planes[:, 1:, 2] -= 0.5 * planes[:, :-1, 1]  # and blue shuns the green to its left.
    vector = varied(MARKOV, scales=1).describe(Picture.whole((planes + 128).round().clip(0, 255).astype(np.uint8)))
    weights = np.zeros((3, 4, 3))
    weights[0, 2, 0], weights[2, 0, 1] = 0.7, -0.5
    np.testing.assert_allclose(vector, [*weights.ravel(), *[np.log1p(15**2) / 4] * 3], atol=0.03)


def test_the_channels_of_a_grey_picture_share_their_weights_evenly():
    weights = MARKOV.describe(in_grey(stone().grey))[:36].reshape(3, 4, 3)
    np.testing.assert_allclose(weights, np.broadcast_to(weights[:1, :, :1], weights.shape), atol=1e-6)


def test_an_added_colour_changes_nothing():
    dim = noise(30, 30).pixels // 2
    vectors = (MARKOV.describe(Picture.whole(pixels)) for pixels in (dim, dim + np.uint8([90, 10, 40])))
    np.testing.assert_allclose(*vectors, atol=1e-6)


def test_a_flat_picture_gives_zeros():
    assert not MARKOV.describe(flat((200, 120, 40))).any()
