"""When and from what a descriptor is fitted, shown with a learner that costs nothing."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from descriptors.learner import Learner
from descriptors.pictures.selection import Selection
from descriptors.tasks import Progress, finish
from descriptors.unfitted import Unfitted
from index.editing import cropping, merging, photos
from index.search.search import Search
from tests.support.shop import DESIGNS, MEANS, add, ask, face, remove, save, skus, stock_folder


class CountingLearner(Learner):
    def __init__(self):
        self.learnt_from = []
        self.examined = 0

    def examine(self, picture):
        self.examined += 1
        return MEANS.describe(picture), np.ones(5, np.float32)

    def learn(self, examples):
        yield Progress("Learning")
        self.learnt_from.append(examples)
        return {"mean": np.zeros(50)}

    def fit(self, identity, learnt):
        return type("Fitted", (Unfitted,), {"identity": identity})(MEANS)


@pytest.fixture
def learner():
    return CountingLearner()


@pytest.fixture
def learning(learner):
    return replace(MEANS, name="learning", compute=learner)


@pytest.fixture
def grow(catalogue, learning, tmp_path):
    return lambda designs, faces=1: add(
        catalogue, stock_folder(tmp_path / str(designs), designs, faces), descriptors=[learning]
    )


@pytest.fixture
def first(catalogue, learning, tmp_path):
    return lambda design, **options: skus(ask(catalogue, save(face(design), tmp_path / "q.png"), learning, **options))[
        0
    ]


def sizes(learner):
    return [len(examples) for examples in learner.learnt_from]


def test_a_fit_is_renewed_only_when_the_catalogue_has_changed_enough(catalogue, learning, learner, grow, first):
    grow(range(40))
    first(0)
    grow(range(40, 43))
    finish(Search(catalogue).keep_learning([learning]))
    assert (first(42), sizes(learner)) == (DESIGNS[42].sku, [40])
    grow(range(43, 50))
    assert (first(49), sizes(learner)) == (DESIGNS[49].sku, [40])
    finish(Search(catalogue).keep_learning([learning]))
    assert sizes(learner) == [40, 50]
    assert len(list(catalogue.cache.glob("indexes/learning-*"))) == 1


def test_a_search_will_not_use_a_fit_that_the_catalogue_has_outgrown(catalogue, learner, grow, first):
    grow(range(2))
    first(0)
    grow(range(2, 40))
    first(0)
    remove(catalogue, [design.sku for design in DESIGNS[10:40]])
    first(0)
    assert sizes(learner) == [2, 40, 10]


def test_searches_go_on_during_a_refit_and_then_take_it_up(catalogue, learning, learner, grow, first):
    counter = Search(catalogue)
    grow(range(40))
    first(0, search=counter)
    grow(range(40, 50))
    refit = Search(catalogue).keep_learning([learning])
    assert next(refit).stage == "Learning"
    assert first(45, search=counter) == DESIGNS[45].sku
    finish(refit)
    assert (first(46, search=counter), sizes(learner)) == (DESIGNS[46].sku, [40, 50])


def test_the_sample_is_bounded_and_refills_after_removals(catalogue, learning, learner, grow, first, monkeypatch):
    for module in ("store.features", "search.learning"):
        monkeypatch.setattr(f"index.{module}.SAMPLE_SIZE", 6)
    grow(range(10), faces=2)
    first(0)
    assert (sizes(learner), len(catalogue.features.training_features(learning)), learner.examined) == ([6], 6, 20)
    assert {len(example.other_faces) for example in learner.learnt_from[0]} == {1}
    sampled = {example.product_id for example in learner.learnt_from[0]}
    remove(catalogue, [product.details.sku for product in catalogue.products() if product.id in sampled])
    first(0)
    assert (sizes(learner), len(catalogue.features.training_features(learning)), learner.examined) == ([6, 6], 6, 26)


def test_a_spoilt_fit_is_learnt_again(catalogue, learner, grow, first):
    grow(range(3))
    first(0)
    [path] = catalogue.cache.glob("fits/*")
    path.write_bytes(path.read_bytes()[:100])
    assert (first(1), sizes(learner)) == ("MAR-01", [3, 3])


@pytest.mark.parametrize("kept", [None, "earlier"])
def test_a_lost_fit_is_learnt_from_the_same_photos_again(catalogue, learner, grow, first, tmp_path, kept):
    grow(range(3))
    first(0)
    shutil.copytree(catalogue.cache, tmp_path / "earlier")
    grow(range(3, 40))
    first(0)
    grow(range(40, 50))
    remove(catalogue, [DESIGNS[5].sku])
    shutil.rmtree(catalogue.cache)
    if kept:
        shutil.copytree(tmp_path / kept, catalogue.cache)
    assert first(45) == DESIGNS[45].sku
    before, again = ([example.product_id for example in examples] for examples in learner.learnt_from[1:])
    assert again == before


def test_warming_up_starts_no_long_work(catalogue, learning, learner, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 3), descriptors=[])
    finish(Search(catalogue).warm_up(learning))
    assert (learner.examined, learner.learnt_from) == (0, [])
    add(catalogue, tmp_path / "stock", descriptors=[learning])
    finish(Search(catalogue).warm_up(learning))
    assert sizes(learner) == [3]


def test_nothing_is_computed_unasked(catalogue, learning, learner, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 3), descriptors=[])
    finish(Search(catalogue).keep_learning([learning]))
    assert (learner.examined, learner.learnt_from) == (0, [])


def _move(catalogue, mixed):
    photos.move(catalogue, mixed.id, [mixed.photos[1].id], "APART")


def _merge(catalogue, mixed):
    merging.merge(catalogue, mixed.id, catalogue.product_named(DESIGNS[0].sku).id)


def _crop(catalogue, mixed):
    finish(cropping.crop(catalogue, mixed.id, mixed.photos[1], Selection.box((0, 0), (0.5, 1))))


def _display_only(catalogue, mixed):
    photos.set_display_only(catalogue, mixed.id, [mixed.photos[1].id], True)


def _remove_photo(catalogue, mixed):
    photos.remove(catalogue, mixed.id, [mixed.photos[1].id])


def _remove_product(catalogue, mixed):
    remove(catalogue, [mixed.details.sku])


@pytest.mark.parametrize("correct", [_move, _merge, _crop, _display_only, _remove_photo, _remove_product])
def test_one_corrected_mistake_ends_a_fit(catalogue, learning, learner, grow, first, tmp_path, correct):
    grow(range(40))
    for design in (41, 43):
        add(catalogue, save(face(design), tmp_path / "MIXED" / f"{design}.png"), descriptors=[learning])
    first(5, search=(search := Search(catalogue)))
    correct(catalogue, catalogue.product_named("MIXED"))
    first(5, search=search)
    first(5, search=search)
    assert len(learner.learnt_from) == 2
