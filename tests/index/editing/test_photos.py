import numpy as np
import pytest
from PIL import Image

from descriptors.pictures.reading import UnreadablePictureError, read_picture
from descriptors.pictures.selection import Selection
from descriptors.tasks import finish
from index.editing import photos
from index.editing.cropping import crop, whole_photo
from index.model.errors import CatalogueError
from tests.support.shop import add, ask, save, skus
from tests.support.stocking import make, product

LEFT, RIGHT = Selection.box((0, 0), (0.5, 1)), Selection.box((0.5, 0), (1, 1))
NOISE = np.random.default_rng(0).integers(0, 60, (64, 128, 3), np.uint8)
RED_AND_BLUE = NOISE + np.repeat(np.uint8([[190, 0, 0], [0, 0, 190]]), 64, axis=0)


def stocked(catalogue, file):
    add(catalogue, file)
    return catalogue.products()[0]


def cropped(catalogue, box):
    before = catalogue.products()[0]
    finish(crop(catalogue, before.id, before.photos[0], box))
    return catalogue.products()[0].photos[0]


def pixels(catalogue, photo):
    return read_picture(catalogue.originals.path(photo.original)).pixels


def test_each_crop_is_an_exact_cut_from_the_whole_photo_which_can_be_put_back(catalogue, tmp_path):
    whole = stocked(catalogue, save(RED_AND_BLUE, tmp_path / "A" / "a.png")).photos[0]
    assert np.array_equal(pixels(catalogue, cropped(catalogue, LEFT)), RED_AND_BLUE[:, :64])
    photo = cropped(catalogue, RIGHT)
    assert np.array_equal(pixels(catalogue, photo), RED_AND_BLUE[:, 64:])
    shown, box = whole_photo(catalogue, photo)
    assert (shown.shape, box, photo.uncropped) == (RED_AND_BLUE.shape, RIGHT, whole.original)
    assert cropped(catalogue, None) == whole
    assert catalogue.originals.is_sound(whole.original)


def test_matching_follows_a_crop_and_passes_over_a_photo_for_display(catalogue, tmp_path):
    one = stocked(catalogue, save(RED_AND_BLUE, tmp_path / "A" / "a.png"))
    add(catalogue, save(NOISE + np.uint8([150, 0, 0]), tmp_path / "B" / "b.png"))
    red = save(RED_AND_BLUE[:, :64], tmp_path / "red.png")
    assert skus(ask(catalogue, red)) == ["B", "A"]
    photo = cropped(catalogue, LEFT)
    assert skus(ask(catalogue, red)) == ["A", "B"]
    photos.set_display_only(catalogue, one.id, [photo.id], True)
    assert skus(ask(catalogue, red)) == ["B"]


def test_a_box_counts_in_the_upright_photo(catalogue, tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    (tmp_path / "A").mkdir()
    Image.fromarray(np.rot90(RED_AND_BLUE)).save(file := tmp_path / "A" / "a.png", exif=exif)
    stocked(catalogue, file)
    assert np.array_equal(pixels(catalogue, cropped(catalogue, LEFT)), RED_AND_BLUE[:, :64])


def test_a_cut_keeps_its_transparency(catalogue, tmp_path):
    opacity = np.full((64, 128), 255, np.uint8)
    opacity[20:30, 20:30] = 0
    stocked(catalogue, save(np.dstack([RED_AND_BLUE, opacity]), tmp_path / "A" / "a.png"))
    assert (~read_picture(catalogue.originals.path(cropped(catalogue, LEFT).original)).mask).sum() == 100


def test_a_sliver_is_refused(catalogue, tmp_path):
    stocked(catalogue, save(RED_AND_BLUE, tmp_path / "A" / "a.png"))
    with pytest.raises(UnreadablePictureError, match="too small"):
        cropped(catalogue, Selection.box((0, 0), (0.05, 1)))


def test_moving_doubles_no_photo_and_can_make_a_product(catalogue):
    one, other = make(catalogue, "T1", photos="abc"), make(catalogue, "T2", photos="b")
    a, b, c = (photo.id for photo in product(catalogue, one).photos)
    photos.move(catalogue, one, [a, b], other)
    with pytest.raises(CatalogueError, match="Another product has the SKU"):
        photos.move(catalogue, one, [c], "t2")
    photos.move(catalogue, one, [c], "T3")
    assert [[photo.original.hash for photo in p.photos] for p in catalogue.products()] == [[], ["a", "b"], ["c"]]
    with pytest.raises(CatalogueError, match="meanwhile"):
        photos.remove(catalogue, one, [c])
