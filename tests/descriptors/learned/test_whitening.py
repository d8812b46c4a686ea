import numpy as np

from descriptors.distances import unit
from descriptors.learned.calibration import Calibration
from descriptors.learned.whitening import Sample, Whitening

LENGTH, PRODUCTS = 100, 40
RANDOM = np.random.default_rng(0)
LOOKS = RANDOM.normal(size=(2 * PRODUCTS, LENGTH))
LIGHTS = 3 * RANDOM.normal(size=(3, LENGTH))


def seen(looks, count, seed):
    """Views in which three directions, the light's, swamp the products' own looks."""
    random = np.random.default_rng(seed)
    light = random.normal(size=(len(looks), count, 3)) @ LIGHTS
    return (looks[:, None] + light + 0.5 * random.normal(size=light.shape)).astype(np.float32)


SAMPLE = Sample(seen(LOOKS[:PRODUCTS], 8, 1), np.arange(PRODUCTS), np.zeros((PRODUCTS, LENGTH)), np.ones(PRODUCTS, int))
ASKED = seen(LOOKS, 1, 2)[:, 0]


def share_first(transform):
    likeness = unit(transform(ASKED[:PRODUCTS])) @ unit(transform(SAMPLE.product_means())).T
    return np.mean(likeness.argmax(axis=1) == np.arange(PRODUCTS))


def test_whitening_learns_to_overlook_the_light():
    whiten = Whitening.learn(SAMPLE)
    projection = whiten.projection(SAMPLE)
    assert share_first(lambda features: features) < 0.7
    assert share_first(whiten) == share_first(lambda features: (features - whiten.centre) @ projection) == 1


def test_calibration_tells_stocked_from_not_stocked():
    whiten, calibration = Whitening.learn(SAMPLE), Calibration.learn(SAMPLE)
    products = whiten(SAMPLE.product_means())
    asked = whiten(ASKED)
    is_alike = (unit(asked) @ unit(products).T).max(axis=1) >= calibration.least_likeness
    assert (is_alike[:PRODUCTS].sum(), is_alike[PRODUCTS:].sum()) == (PRODUCTS, 0)
    distances = np.linalg.norm(asked[:PRODUCTS] - products, axis=1)
    assert 0.7 < np.median(distances) / calibration.usual_distance < 1.1
