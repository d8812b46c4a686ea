import numpy as np
import pytest

from resources.materials import customer_photo, designs


def test_the_seed_decides_the_photo():
    face = designs()[0].draw(0, 96)
    photo = customer_photo(face, seed=1, side=120)
    assert (photo.shape, photo.dtype) == ((120, 120, 3), np.uint8)
    assert np.array_equal(photo, customer_photo(face, seed=1, side=120))
    assert not np.array_equal(photo, customer_photo(face, seed=2, side=120))


@pytest.mark.parametrize("shape", [(200, 200), (200, 400), (400, 200)])
def test_the_frame_stays_inside_the_face(shape):
    face = np.zeros((*shape, 3), np.uint8)
    face[1:-1, 1:-1] = 200
    # A corner of the frame may touch the dark rim; a frame that crossed it would show a dark wedge.
    for seed in range(30):
        assert (customer_photo(face, seed, side=64).max(axis=2) < 100).sum() <= 2


def test_the_light_changes_colours_but_only_mildly():
    face = np.full((64, 64, 3), 128, np.uint8)
    colours = np.array([customer_photo(face, seed, side=64).mean(axis=(0, 1)) for seed in range(30)])
    assert 5 < np.abs(colours - 128).max() < 20
