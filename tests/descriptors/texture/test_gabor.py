import numpy as np
import pytest
from scipy.ndimage import minimum_filter
from scipy.signal import fftconvolve
from skimage.filters import gabor_kernel

from descriptors.texture.gabor import GABOR, gabor
from tests.descriptors.texture.surfaces import chipped, flat, in_grey, noise, stone


def with_scikit_image(picture, frequencies, orientations, bandwidth):
    plane = picture.grey - picture.grey[picture.mask].mean()
    features = []
    for frequency in frequencies:
        # It cuts an oblique kernel shorter than an upright one. Ours are all as large as the upright one.
        reach = len(gabor_kernel(frequency, bandwidth=bandwidth)) // 2
        whole = minimum_filter(picture.mask, 2 * reach + 1, mode="constant")
        magnitudes = []
        for angle in np.arange(orientations) * np.pi / orientations:
            kernel = gabor_kernel(frequency, angle, bandwidth, n_stds=6)
            cut = len(kernel) // 2 - reach
            magnitudes.append(np.abs(fftconvolve(plane, kernel[cut:-cut, cut:-cut], "same"))[whole])
        features += [np.mean(magnitudes, axis=1), np.std(magnitudes, axis=1)]
    return np.abs(np.fft.fft(features))[:, : orientations // 2 + 1].ravel() / orientations


@pytest.mark.parametrize("picture", [stone(90, 101), chipped(noise(90, 101))], ids=["whole", "chipped"])
def test_it_agrees_with_scikit_image(picture):
    expected = with_scikit_image(picture, [0.4, 0.2, 0.1, 0.05], 6, 1)
    np.testing.assert_allclose(GABOR.describe(picture), expected, atol=1e-4)


def test_another_bank_agrees_with_scikit_image():
    vector = gabor(stone(), frequencies=2, orientations=5, highest=0.3, ratio=1.5, bandwidth=0.7)
    np.testing.assert_allclose(vector, with_scikit_image(stone(), [0.3, 0.2], 5, 0.7), atol=1e-4)


def test_stripes_give_half_their_amplitude_at_their_own_frequency():
    stripes = in_grey(np.round(128 + 100 * np.sin(2 * np.pi * 0.1 * np.indices((80, 80))[1])))
    means = GABOR.describe(stripes).reshape(4, 2, 4)[:, 0]
    assert means[:, 0].argmax() == 2
    # The filter that lies along them gives 50, and its two neighbours a fifth of that each.
    assert means[2, 0] == pytest.approx((50 + 2 * 9.4) / 6, rel=0.02)


def test_brightness_alone_gives_no_response():
    assert not GABOR.describe(flat(230, 80, 80)).any()


def test_a_frequency_whose_window_does_not_fit_gives_zeros():
    assert GABOR.describe(noise(35, 200)).reshape(4, 8).any(axis=1).tolist() == [True, True, True, False]
