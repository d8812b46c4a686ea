import numpy as np
import pytest

from descriptors.learned.prints import Piece, face_pattern
from descriptors.picture import Picture
from resources.materials import customer_photo
from tests.shop import DESIGNS, face

NUMBERS = {design.sku: number for number, design in enumerate(DESIGNS)}


def sighting(piece, stock):
    piece = piece if isinstance(piece, Picture) else Picture.whole(piece)
    return Piece(piece).find_on(face_pattern(Picture.whole(stock)))


def test_the_outline_is_where_the_piece_was_cut():
    stock = face(0, side=400)
    found = sighting(np.rot90(stock[100:300, 40:280]), stock)
    np.testing.assert_allclose(found.outline, [(0.7, 0.25), (0.7, 0.75), (0.1, 0.75), (0.1, 0.25)], atol=0.01)


def test_a_shard_is_found_whatever_lies_around_it():
    stock, (y, x) = face(2, side=400), np.indices((300, 300))
    shard = Picture(np.where((y > x)[..., None], stock[:300, :300], face(0, side=300)), y > x)
    assert sighting(shard, stock).strength > 0.5


@pytest.mark.parametrize("kind", ["MAR", "TER", "PAR"])
def test_its_own_colourway_is_sighted_more_strongly_than_another(kind):
    own, other = (face(NUMBERS[f"{kind}-0{number}"], side=400) for number in (1, 5))
    photo = customer_photo(own, seed=3)
    rival = sighting(photo, other)
    assert sighting(photo, own).strength > 1.5 * (rival.strength if rival else 0)


@pytest.mark.parametrize("design", range(4))
def test_another_face_of_the_product_is_not_the_same_print(design):
    assert sighting(customer_photo(face(design, 1, 400), seed=1), face(design, 0, 400)) is None


def test_a_grid_of_joints_is_not_a_print():
    def tiled(pixels):
        y, x = np.indices(pixels.shape[:2])
        return np.where(((y % 100 < 3) | (x % 100 < 3))[..., None], np.uint8(20), pixels)

    assert sighting(tiled(face(0, 0, 400)), tiled(face(0, 1, 400))) is None


def test_a_flat_colour_has_no_print():
    flat = np.full((64, 64, 3), 200, np.uint8)
    assert sighting(flat, flat) is sighting(flat, face(0)) is sighting(face(0), flat) is None
