from pathlib import Path

import numpy as np
import pytest

from descriptors.pictures.picture import Picture
from descriptors.pictures.scenes import is_likely_room, unevenness
from tests.support.deliveries import SIDE, room, swatch


def is_room(picture, name="A1.jpg"):
    return is_likely_room(unevenness(picture), Path(name))


def test_a_room_is_told_from_materials():
    assert is_room(Picture.whole(room()))
    assert not any(is_room(Picture.whole(swatch(design))) for design in range(8))


def test_a_bold_vein_is_no_room():
    pixels = swatch(1).copy()
    pixels[np.abs(np.subtract(*np.indices((SIDE, SIDE)))) < 30] = 20, 20, 24
    assert not is_room(Picture.whole(pixels))


def test_what_lies_outside_the_material_has_no_say():
    mask = np.ones((SIDE, SIDE), bool)
    mask[:60] = False
    assert not is_room(Picture(np.where(mask[..., None], swatch(2), room()), mask))


@pytest.mark.parametrize("name", ["A1_room2.jpg", "A1RoomScene.jpg", "Ambientes/A1.jpg", "A1 baño.jpg", "A1-AMB.jpg"])
def test_words_lower_the_bar_but_do_not_decide(name):
    assert is_likely_room(3, Path(name))
    assert not is_room(Picture.whole(swatch(0)), name)


@pytest.mark.parametrize("name", ["Mushroom.jpg", "Amber 1.jpg", "showroom/A1.jpg"])
def test_parts_of_words_do_not_count(name):
    assert not is_likely_room(3, Path(name))
