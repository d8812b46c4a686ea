import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import cv2
import numpy as np
import pytest

from resources.materials import designs

RANGE = designs()
SIDE = 96


@pytest.fixture(scope="module")
def first_faces():
    return {design.sku: design.draw(0, SIDE) for design in RANGE}


def likeness(first, second):
    """The correlation of two faces' coarse patterns, whatever their colours and resolutions."""
    patterns = [cv2.resize(face.mean(axis=2), (24, 24), interpolation=cv2.INTER_AREA) for face in (first, second)]
    return np.corrcoef(patterns[0].ravel(), patterns[1].ravel())[0, 1]


def test_five_materials_take_turns_twelve_times():
    materials = [design.material for design in RANGE]
    assert materials == ["Granite", "Marble", "Terrazzo", "Parquet", "Ceramic"] * 12


def test_every_design_has_its_own_sku_and_name():
    assert all(re.fullmatch(r"[A-Z]{3}-\d\d", design.sku) for design in RANGE)
    assert len({design.sku for design in RANGE}) == len({design.name for design in RANGE}) == len(RANGE)


def test_a_face_has_the_shape_of_its_product(first_faces):
    for design in RANGE:
        face = first_faces[design.sku]
        assert face.dtype == np.uint8
        assert face.shape == (SIDE, SIDE * design.length_mm / design.width_mm, 3)
    assert {face.shape[1] for face in first_faces.values()} == {SIDE, 2 * SIDE}


def test_threads_draw_the_same_pixels(first_faces):
    with ThreadPoolExecutor(4) as pool:
        for design, face in zip(RANGE, pool.map(lambda design: design.draw(0, SIDE), designs()), strict=True):
            assert np.array_equal(face, first_faces[design.sku]), design.sku


def test_another_seed_draws_other_faces_of_the_same_products(first_faces):
    for design in designs(seed=1)[:5]:
        assert not np.array_equal(design.draw(0, SIDE), first_faces[design.sku])


def test_an_unstocked_face_is_new_but_keeps_the_colour(first_faces):
    for design in RANGE:
        stocked, unstocked = first_faces[design.sku], design.draw(design.faces, SIDE)
        assert not np.array_equal(stocked, unstocked), design.sku
        assert unstocked.mean(axis=(0, 1)) == pytest.approx(stocked.mean(axis=(0, 1)), abs=20), design.sku


def test_the_pattern_is_the_same_at_another_size(first_faces):
    for design in RANGE[:20]:
        assert likeness(first_faces[design.sku], design.draw(0, 200)) > 0.7, design.sku


@pytest.mark.parametrize("side", [16, 33])
def test_tiny_faces_can_be_drawn(side):
    assert all(design.draw(0, side).shape[0] == side for design in RANGE)


def test_colourways_share_a_pattern_face_for_face_but_not_a_colour():
    by_print = defaultdict(list)
    for design in RANGE:
        by_print[design.print_name].append(design)
    assert Counter(map(len, by_print.values())) == {1: 52, 2: 4}
    for colourways in by_print.values():
        for first, second in combinations(colourways, 2):
            one, other = first.draw(1, SIDE), second.draw(1, SIDE)
            assert likeness(one, other) > 0.9
            assert np.abs(one.mean(axis=(0, 1)) - other.mean(axis=(0, 1))).max() > 15


def test_one_marble_is_nearly_white_but_veined(first_faces):
    face = first_faces["MAR-03"]
    assert face.mean() > 240
    assert face.min() < np.median(face) - 5
