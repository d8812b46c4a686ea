import pytest

from descriptors.registry import named
from index.search.search import Search
from tests.support.shop import DESIGNS, add, ask, face, remove, save, skus, stock_folder

NAMES = ["dlbp", "textons/words=8/spots=64", "sift/words=16", "orb/words=8/per-channel"]


@pytest.mark.parametrize("name", NAMES)
def test_every_photo_finds_itself_as_the_catalogue_grows(catalogue, tmp_path, name):
    search, photos = Search(catalogue), [save(face(design), tmp_path / f"{design}.png") for design in range(4)]
    empty = ask(catalogue, photos[0], named(name), search)
    assert (empty.verdict, empty.matches) == (None, [])
    for count in (2, 4):
        add(catalogue, stock_folder(tmp_path / "stock", count))
        for design in range(count):
            answer = ask(catalogue, photos[design], named(name), search)
            assert (skus(answer)[0], answer.matches[0].distance, answer.verdict) == (DESIGNS[design].sku, 0, None)
    assert len(list((catalogue.cache / "fits").iterdir())) == 1


def test_new_words_need_no_stock_photo_to_be_read_again(catalogue, tmp_path):
    descriptor, photo = named(NAMES[1]), save(face(0), tmp_path / "query.png")
    add(catalogue, stock_folder(tmp_path / "stock", 4))
    ask(catalogue, photo, descriptor)
    remove(catalogue, [DESIGNS[3].sku])
    for product in catalogue.products():
        catalogue.originals.path(product.photos[0].original).unlink()
    assert skus(ask(catalogue, photo, descriptor))[0] == DESIGNS[0].sku
