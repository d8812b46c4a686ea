import numpy as np
import pytest

from descriptors.analysis.studies.distortions import Distortion, halves
from descriptors.analysis.studies.feature_statistics import statistics
from descriptors.analysis.studies.mosaic import Mosaic
from descriptors.analysis.studies.snapshots import snapshot
from descriptors.pictures.picture import WORKING_AREA, Picture


def noise(height, width, bands=3):
    return Picture.whole(np.random.default_rng(0).integers(256, size=(height, width, bands), dtype=np.uint8))


def changed(picture, change, strength):
    return change.applied(picture, strength, np.random.default_rng(0))


def plain(level, side=64):
    return Picture.whole(np.full((side, side, 3), level, np.uint8))


def test_halves_share_no_pixel():
    picture = noise(40, 60)
    assert np.array_equal(np.hstack([half.pixels for half in halves(picture)]), picture.pixels)


@pytest.mark.parametrize("size", [(900, 900), (150, 1500)])
def test_no_change_is_undone_by_the_working_area(size):
    _, half = halves(noise(*size))
    for change, strength in (Distortion.SCALE, max(Distortion.SCALE.strengths)), (Distortion.ROTATION, 45):
        assert changed(half, change, strength).mask.size <= WORKING_AREA


@pytest.mark.parametrize("change", Distortion)
def test_the_neutral_strength_changes_nothing_and_the_others_do(change):
    picture = noise(20, 30, bands=5)
    assert np.array_equal(changed(picture, change, change.neutral).pixels, picture.pixels)
    for strength in change.strengths:
        assert not np.array_equal((result := changed(picture, change, strength)).pixels, picture.pixels)
        assert result.bands == 5


def test_changes_have_the_strength_that_they_state():
    picture = noise(40, 60)
    assert np.array_equal(changed(picture, Distortion.ROTATION, 90).pixels, np.rot90(picture.pixels, -1))
    assert changed(picture, Distortion.ROTATION, 45).mask.sum() == pytest.approx(2400, rel=0.02)
    assert changed(picture, Distortion.TILT, 60).mask.sum() == pytest.approx(1200, rel=0.1)
    assert changed(picture, Distortion.SCALE, 0.5).size == (30, 20)
    assert changed(plain(255), Distortion.LIGHT, -1).pixels.max() == 188
    assert changed(plain(128), Distortion.NOISE, 10).pixels.std() == pytest.approx(10, rel=0.05)


def test_a_snapshot_is_material_from_edge_to_edge():
    for seed in range(20):
        assert snapshot(noise(100, 160), np.random.default_rng(seed)).mask.mean() > 0.995


def test_a_mosaic_shows_the_second_halves_and_trains_on_the_first():
    mosaic = Mosaic.of([(plain(10 * each), plain(10 * each + 1)) for each in range(3)], np.random.default_rng(0))
    assert np.array_equal(mosaic.picture.pixels[..., 0], 10 * mosaic.layout + 1)
    assert {(each.label, each.load().pixels.max()) for each in mosaic.training} == {("0", 0), ("1", 10), ("2", 20)}
    assert mosaic.marks(mosaic.layout) == (100, 100)
    share = 100 * (mosaic.layout == 0).mean()
    assert mosaic.marks(0 * mosaic.layout) == pytest.approx((share, share / 3))
    by_centre = np.array([window.load().pixels[24, 24, 0] // 10 for window in mosaic.windows])
    assert mosaic.marks(mosaic.segmented(by_centre))[0] > 85


def test_statistics_of_one_telling_feature_one_idle_and_one_constant():
    vectors = np.array([[0, 0, 7], [0, 1, 7], [1, 0, 7], [1, 1, 7]], np.float32)
    found = statistics(vectors, np.array([0, 0, 1, 1]))
    assert found == pytest.approx({"entropy": 1, "mutual_information": 0.5, "correlation": 0, "size": 12})
    assert statistics(vectors[:, [0, 0]] * [1, -2], np.array([0, 0, 1, 1]))["correlation"] == pytest.approx(1)
