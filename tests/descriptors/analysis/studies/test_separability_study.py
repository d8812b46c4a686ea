import numpy as np
import pytest

from descriptors.analysis.studies.findings import StudyError
from descriptors.analysis.studies.separability import LARGEST_F, coefficients, separability, trends
from descriptors.analysis.studies.specimens import Specimen, timed
from descriptors.pictures.picture import Picture
from descriptors.tasks import finish


class Forgetful:
    def recall(self, key, compute):
        return timed(compute)


def grain(label, spread, side=70):
    grey = np.random.default_rng(spread).normal(128, spread, (side, side, 1)).clip(0, 255).astype(np.uint8)
    return Specimen(label, label, label, lambda: Picture.whole(grey.repeat(3, axis=2)))


def test_f_is_the_gap_over_the_sum_of_deviations():
    found = {"means": [[[1, 5, 5]], [[7, 5, 6]]], "deviations": [[[1, 0, 0]], [[2, 0, 0]]]}
    assert coefficients(found, [(0, 1)]).tolist() == [[[2, 0, LARGEST_F]]]


def test_contrast_keeps_its_f_on_bold_grain_and_loses_it_on_faint():
    def contrast(*specimens):
        found = finish(separability(specimens, 0, Forgetful()))
        return trends(found)[found["features"].index("contrast")]

    bold, faint = contrast(grain("a", 25), grain("b", 45)), contrast(grain("a", 1), grain("b", 2))
    assert (bold.fewest_bits, bold.separated) == (4, 1)
    assert faint.medians[0] < 1 < faint.medians[-1]
    assert faint.fewest_bits > 4


def test_a_class_needs_room_for_two_regions():
    with pytest.raises(StudyError, match="“b” are too small"):
        finish(separability([grain("a", 9), grain("b", 9, side=30)], 0, Forgetful()))
