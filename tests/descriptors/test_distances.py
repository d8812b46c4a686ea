import numpy as np
import pytest
from scipy.spatial.distance import cdist

from descriptors.distances import FOR_NON_NEGATIVE, FOR_SIGNED, Distance

VECTORS = np.random.default_rng(0).random((20, 9), dtype=np.float32)


def between(distance, a, b):
    return distance.between(np.float32(a), np.float32([b])).item()


@pytest.mark.parametrize(
    ("distance", "expected"),
    [("l1", 2), ("l2", 2**0.5), ("cosine", 1 / 25), ("canberra", 2 / 7), ("chi-square", 2 / 7)],
)
def test_a_case_worked_on_paper(distance, expected):
    assert between(Distance(distance), [3, 4, 0], [4, 3, 0]) == pytest.approx(expected)


def test_chi_square_squares_the_differences():
    assert between(Distance.CHI_SQUARE, [1, 0], [5, 2]) == pytest.approx(16 / 6 + 4 / 2)


@pytest.mark.parametrize(
    ("distance", "metric"), [("l1", "cityblock"), ("l2", "euclidean"), ("cosine", "cosine"), ("canberra", "canberra")]
)
def test_signed_vectors_agree_with_scipy(distance, metric):
    signed = VECTORS - 0.5
    expected = cdist(signed[:1], signed, metric)[0]
    np.testing.assert_allclose(Distance(distance).between(signed[0], signed), expected, atol=1e-12)


@pytest.mark.parametrize("distance", Distance)
def test_it_is_symmetric_and_zero_only_between_equals(distance):
    table = np.array([distance.between(vector, VECTORS) for vector in VECTORS])
    np.testing.assert_array_equal(table, table.T)
    np.testing.assert_array_equal(table == 0, np.eye(len(VECTORS)))


@pytest.mark.parametrize("distance", Distance)
def test_zero_vectors_and_empty_catalogues(distance):
    assert between(distance, [0, 0], [0, 0]) == 0
    assert 0 < between(distance, [0, 0], [1, 2]) < np.inf
    assert distance.between(VECTORS[0], VECTORS[:0]).shape == (0,)


def test_l1_is_the_default_and_chi_square_is_kept_from_signed_vectors():
    assert FOR_NON_NEGATIVE[0] is FOR_SIGNED[0] is Distance.L1
    assert set(FOR_NON_NEGATIVE) - set(FOR_SIGNED) == {Distance.CHI_SQUARE}
