import io

import numpy as np
import pytest
from PIL import Image

from descriptors.pictures.copies import candidates, fingerprint, likeness
from tests.support.deliveries import SIDE, room, swatch


def is_copy(new, old):
    proposed = candidates(fingerprint(new), fingerprint(old)[None])
    return any((found := likeness(new, old, turns)) and found.is_copy for _, turns in proposed)


def compressed(pixels, kind):
    Image.fromarray(pixels).save(file := io.BytesIO(), kind, quality=70)
    return np.asarray(Image.open(file))


@pytest.mark.parametrize("design", range(5))
@pytest.mark.parametrize(
    "alter",
    [
        lambda pixels: compressed(pixels, "JPEG"),
        lambda pixels: compressed(pixels, "WEBP"),
        lambda pixels: np.asarray(Image.fromarray(pixels).resize((110, 110))),
        *(lambda pixels, turns=turns: np.rot90(pixels, turns) for turns in (1, 2, 3)),
        lambda pixels: pixels[5:-3, :-6],
    ],
    ids=["jpeg", "webp", "smaller", "left", "upside-down", "right", "cropped"],
)
def test_a_picture_saved_again_is_a_copy(design, alter):
    assert is_copy(alter(swatch(design)), swatch(design))


@pytest.mark.parametrize("design", range(3))
def test_other_faces_colourways_and_mirror_images_are_not(design):
    warmer = (swatch(design) * (1, 0.985, 0.96)).round().astype(np.uint8)
    for other in (swatch(design, 1), warmer, swatch(design)[:, ::-1]):
        assert not is_copy(other, swatch(design))


@pytest.mark.parametrize("grain", [0, 2])
def test_plain_tiles_from_one_studio_are_not(grain):
    def tile(seed):
        lit = 240 - 12 * np.hypot(*np.indices((SIDE, SIDE))) / SIDE
        lit += np.random.default_rng(seed).normal(0, grain, lit.shape)
        lit[:4] = lit[:, :4] = lit[70:90, 70:90] = 120  # An edge's shadow and a logo.
        return np.dstack([lit.round().astype(np.uint8)] * 3)

    assert not is_copy(tile(1), tile(2))


def test_one_room_with_another_worktop_is_not():
    other = room()
    other[75:100, 60:100] = 200, 195, 190
    assert is_copy(room(), room())
    assert not is_copy(other, room())


def test_a_blank_picture_or_an_empty_stock_proposes_nothing():
    blank = fingerprint(np.full((1, 1, 3), 128, np.uint8))
    assert candidates(blank, blank[None]) == candidates(blank, blank[None][:0]) == []
