import numpy as np
import pytest

from descriptors.texture.windows import whole_windows
from tests.descriptors.texture.literal import whole_corners
from tests.descriptors.texture.surfaces import chipped, noise


@pytest.mark.parametrize("side", [1, 2, 3, 8, 11, 24, 25, 40])
@pytest.mark.parametrize("picture", [noise(24, 30), chipped(noise(24, 30))], ids=["whole", "chipped"])
def test_a_window_counts_only_if_all_of_it_is_material(picture, side):
    assert [tuple(corner) for corner in np.argwhere(whole_windows(picture, side))] == whole_corners(picture.mask, side)
