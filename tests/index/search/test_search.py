import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from descriptors.distances import Distance
from descriptors.pictures.picture import Query
from descriptors.pictures.reading import read_picture
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import finish
from index.importing.sources import ProductFrom
from index.model.changes import Action
from index.model.errors import CatalogueError
from index.model.filters import Filter
from index.search import index_files
from index.search.search import Search
from index.store import products
from index.store.catalogue import Catalogue
from tests.support.shop import DESIGNS, MEANS, add, ask, bring_back, face, literal, remove, save, skus, stock_folder

CLASSICAL = [descriptor for descriptor in DESCRIPTORS.values() if not descriptor.learner]


def assert_as_brute_force(catalogue, search, photo, descriptor, count=4):
    query = descriptor.describe(read_picture(photo))
    products = catalogue.products()
    vectors = {p.id: catalogue.features.get(descriptor, [each.original.hash for each in p.photos]) for p in products}
    for distance in descriptor.distances:
        nearest = {p.id: min(literal(distance, query, vector) for vector in vectors[p.id]) for p in products}
        ranking = sorted((round(found, 12), product_id) for product_id, found in nearest.items())[:count]
        answer = ask(catalogue, photo, descriptor, search, distance=distance, count=count)
        assert [match.product.id for match in answer.matches] == [product_id for _, product_id in ranking]
        assert [match.distance for match in answer.matches] == pytest.approx([d for d, _ in ranking], abs=1e-9)


@pytest.fixture(scope="module")
def full_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    stock = stock_folder(folder / "stock", 30, faces=2)
    shutil.copytree(stock / "GRA-01", stock / "TWIN")
    with Catalogue(folder / "catalogue") as catalogue:
        add(catalogue, stock, descriptors=CLASSICAL)
    return folder / "catalogue"


@pytest.mark.parametrize("descriptor", CLASSICAL, ids=lambda descriptor: descriptor.name)
def test_search_equals_brute_force_before_and_after_removals(full_catalogue, descriptor, tmp_path):
    photo = save(face(0, 7), tmp_path / "query.png")
    with Catalogue(shutil.copytree(full_catalogue, tmp_path / "copy")) as catalogue:
        search = Search(catalogue)
        assert_as_brute_force(catalogue, search, photo, descriptor)
        remove(catalogue, skus(ask(catalogue, photo, descriptor))[:3])
        assert_as_brute_force(catalogue, search, photo, descriptor)
        assert_as_brute_force(catalogue, Search(catalogue), photo, descriptor, count=50)
        remove(catalogue, [product.details.sku for product in catalogue.products()[3:]])
        assert_as_brute_force(catalogue, search, photo, descriptor)


def test_every_stock_photo_finds_itself_at_no_distance(full_catalogue):
    with Catalogue(full_catalogue) as catalogue:
        [product] = [product for product in catalogue.products() if product.details.sku == "TER-02"]
        for descriptor in CLASSICAL:
            best = ask(catalogue, catalogue.originals.path(product.photos[1].original), descriptor).matches[0]
            assert (best.product, best.photo, best.distance) == (product, product.photos[1], 0)


def test_a_product_with_many_near_photos_does_not_crowd_out_the_others(catalogue, tmp_path):
    for number in range(50):
        save(np.full((16, 16 + number, 3), 100, np.uint8), tmp_path / "stock" / "CROWD" / f"{number}.png")
    add(catalogue, stock_folder(tmp_path / "stock", 5))
    assert_as_brute_force(catalogue, Search(catalogue), tmp_path / "stock" / "CROWD" / "0.png", MEANS)


def test_ties_go_to_the_product_added_first(catalogue, tmp_path):
    flat = [save(np.full((16, 16 + n, 3), 100, np.uint8), tmp_path / f"{99 - n}.png") for n in range(60)]
    add(catalogue, *flat, rule=ProductFrom.FILE)
    for distance in Distance:
        assert skus(ask(catalogue, flat[-1], distance=distance)) == ["99", "98", "97", "96"]


def test_filters_apply_inside_the_search(full_catalogue, tmp_path):
    photo = save(face(0), tmp_path / "query.png")
    with Catalogue(shutil.copytree(full_catalogue, tmp_path / "copy")) as catalogue:
        farthest = skus(ask(catalogue, photo, count=100))[-4:]
        with catalogue.changing(Action.EDIT) as change:
            for sku in farthest:
                change.update("products", products.find(change.db, sku)[0], {"finish": "Matt"})
        assert skus(ask(catalogue, photo, product_filter=Filter(finish="matt"))) == farthest
        assert skus(ask(catalogue, photo, product_filter=Filter(finish="gloss"))) == []


def test_an_empty_catalogue_has_no_matches(catalogue, tmp_path):
    assert skus(ask(catalogue, save(face(0), tmp_path / "query.png"))) == []


def test_a_missing_descriptor_is_computed_first_even_after_a_cancelled_try(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 14), descriptors=[])
    search, query = Search(catalogue), Query([read_picture(save(face(13), tmp_path / "query.png"))])
    cancelled = search.ask(query, MEANS)
    assert [next(cancelled)[1:] for _ in range(2)] == [(0, 14, None), (1, 14, None)]
    cancelled.close()
    answer = finish(search.ask(query, MEANS, count=99), (steps := []).append)
    assert 0 < steps[-1].done == steps[-1].total < 14
    assert (len(answer.matches), skus(answer)[0]) == (14, DESIGNS[13].sku)


def test_another_version_of_a_descriptor_is_computed_again(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 3))
    photo = save(face(1), tmp_path / "query.png")
    ask(catalogue, photo)
    inverted = replace(MEANS, version=2, compute=lambda picture: 1 - MEANS.describe(picture))
    best = ask(catalogue, photo, inverted).matches[0]
    assert (best.product.details.sku, best.distance) == ("MAR-01", 0)


def test_a_lost_original_stops_the_search_until_its_product_is_removed(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 2), descriptors=[])
    catalogue.originals.path(catalogue.products()[0].photos[0].original).unlink()
    photo = save(face(1), tmp_path / "query.png")
    with pytest.raises(CatalogueError, match=r"GRA-01 0\.png \(GRA-01\)"):
        ask(catalogue, photo)
    remove(catalogue, ["GRA-01"])
    assert skus(ask(catalogue, photo)) == ["MAR-01"]


def test_photos_added_by_another_program_join_an_open_index(full_catalogue, tmp_path):
    with (
        Catalogue(shutil.copytree(full_catalogue, tmp_path / "copy")) as catalogue,
        Catalogue(catalogue.folder) as other,
    ):
        search = Search(catalogue)
        for design in range(40, 47):
            photo = save(face(design), tmp_path / DESIGNS[design].sku / "1.png")
            add(other, photo)
            assert_as_brute_force(catalogue, search, photo, MEANS)
        assert len(list(catalogue.cache.glob("indexes/rgb-means*/l1/*"))) == 1


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def nibbled(path):
    path.write_bytes(path.read_bytes()[:-100])


def spoilt_within(path):
    content = path.read_bytes()
    path.write_bytes(content[:1024] + b"?" * (len(content) - 1024))


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b""), cut_short, nibbled, spoilt_within])
@pytest.mark.parametrize("files", ["rgb-means*/*/*.faiss", "vectors.db"])
def test_what_is_derived_is_made_again(tmp_path, files, damage):
    photo = save(face(0, 5), tmp_path / "query.png")
    with Catalogue(tmp_path / "catalogue") as catalogue:
        add(catalogue, stock_folder(tmp_path / "stock", 8))
        before = ask(catalogue, photo)
    [path] = catalogue.folder.rglob(files)
    damage(path)
    with Catalogue(catalogue.folder) as catalogue:
        assert ask(catalogue, photo) == before


def test_what_is_derived_may_be_left_from_an_earlier_state(tmp_path):
    photo, folder = save(face(9, 5), tmp_path / "query.png"), tmp_path / "catalogue"
    for count in (6, 12):
        with Catalogue(folder) as catalogue:
            add(catalogue, stock_folder(tmp_path / "stock", count))
            remove(catalogue, [DESIGNS[count - 1].sku])
            before = ask(catalogue, photo, count=20)
        shutil.copytree(folder, tmp_path / str(count))
    shutil.rmtree(folder / "cache")
    shutil.copytree(tmp_path / "6" / "cache", folder / "cache")
    shutil.copy(tmp_path / "6" / "vectors.db", folder)
    with Catalogue(folder) as catalogue:
        assert ask(catalogue, photo, count=20) == before


def test_an_open_search_follows_every_kind_of_change(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 8, faces=2))
    photo, search, random = save(face(0, 5), tmp_path / "query.png"), Search(catalogue), Random(0)
    for _ in range(40):
        product = random.choice(catalogue.products())
        with catalogue.changing(Action.EDIT) as change:
            change.update("products", product.id, {"finish": random.choice(["Matt", "MATT", None])})
            change.update("photos", random.choice(product.photos).id, {"display_only": random.random() < 0.4})
        if random.random() < 0.3:
            remove(catalogue, [product.details.sku])
        product_filter = random.choice([Filter(), Filter(finish="matt")])
        for _ in range(2):
            assert ask(catalogue, photo, search=search, product_filter=product_filter, count=9) == ask(
                catalogue, photo, product_filter=product_filter, count=9
            )
            if catalogue.count() < 8:
                catalogue.undo(catalogue.to_undo())


def test_an_index_from_another_history_is_not_trusted(tmp_path):
    photo = save(face(0), tmp_path / "query.png")
    with Catalogue(tmp_path / "one") as one, Catalogue(tmp_path / "other") as other:
        add(one, stock_folder(tmp_path / "a", range(20), faces=2))
        add(other, stock_folder(tmp_path / "b", range(10, 30), faces=2))
        ask(one, photo)
        shutil.copytree(one.cache / "indexes", other.cache / "indexes", dirs_exist_ok=True)
        assert_as_brute_force(other, Search(other), photo, MEANS)


def test_an_index_that_another_program_saves_at_the_same_moment_is_not_taken_for_ours(catalogue, tmp_path, monkeypatch):
    add(catalogue, stock_folder(tmp_path / "stock", 3))
    photo, write = save(face(0), tmp_path / "query.png"), index_files.write

    def overtaken(*arguments):
        monkeypatch.setattr(index_files, "write", write)
        (path := write(*arguments)).unlink()
        remove(catalogue, ["GRA-01"])
        ask(catalogue, photo)
        bring_back(catalogue, ["GRA-01"])
        return path

    monkeypatch.setattr(index_files, "write", overtaken)
    assert skus(ask(catalogue, photo))[0] == "GRA-01"


def test_an_index_with_damaged_vectors_is_not_trusted(catalogue, tmp_path):
    add(catalogue, stock := stock_folder(tmp_path / "stock", 50))
    photo = stock / "CER-01" / "CER-01 0.png"
    before = ask(catalogue, photo, count=1)
    [path] = catalogue.cache.rglob("rgb-means*/*/*.faiss")
    content, vector = path.read_bytes(), MEANS.describe(read_picture(photo)).tobytes()
    assert vector in content
    path.unlink()
    path.write_bytes(content.replace(vector, bytes(len(vector))))
    assert ask(catalogue, photo, count=1) == before
