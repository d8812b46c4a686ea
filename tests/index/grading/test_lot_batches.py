import pytest

from descriptors.tasks import finish
from index.editing import details, merging, photos
from index.grading.batches import REFERENCES_KEPT, Counting, intakes_for, make_batches, usual_counting
from index.grading.grader import Grader, Rules
from index.grading.pictures import references_of
from index.model.changes import Action
from index.model.edits import BatchEdit
from index.model.errors import CatalogueError
from index.model.records import Batch, Details
from index.store import products
from tests.support.shades import DARK, GREY, WARM, contents, delivery, piece
from tests.support.shop import save


class Shop:
    def __init__(self, catalogue, folder):
        self.catalogue, self.folder = catalogue, folder
        self.sorting = self.sort(delivery(folder / "first", grey=(GREY, 8), dark=(DARK, 2)))

    def sort(self, folder, **rules):
        return finish(Grader().sort(sorted(folder.iterdir()), Rules(**rules)))

    def create(self, *batches, sku="T1", **facts):
        with self.catalogue.changing(Action.ADD) as change:
            self.id = products.create(change, Details(sku=sku, name=sku, **facts), batches)
        return self.id

    @property
    def product(self):
        return self.catalogue.products_with([self.id])[self.id]

    @property
    def stock(self):
        return [(batch.shade, batch.quantity) for batch in self.product.batches]

    @property
    def references(self):
        return {shade: len(paths) for shade, paths in references_of(self.catalogue, self.product).items()}

    def take_in(self, counting=None, sorting=None):
        intakes = intakes_for(self.product, sorting or self.sorting)
        return finish(make_batches(self.catalogue, self.id, intakes, counting or usual_counting(self.product, intakes)))


@pytest.fixture
def shop(catalogue, tmp_path):
    return Shop(catalogue, tmp_path)


def test_lots_become_batches_in_one_step_and_their_pictures_are_never_matched(shop, catalogue):
    shop.create(unit="m²", width_mm=600, length_mm=300)
    before, entry = shop.product, shop.take_in()
    assert shop.stock == [("A", 1.44), ("B", 0.36)]
    assert shop.references == {"A": REFERENCES_KEPT, "B": 2}
    assert not shop.product.faces
    catalogue.undo(entry)
    assert shop.product == before
    catalogue.redo(entry)
    assert shop.references == {"A": REFERENCES_KEPT, "B": 2}


def test_the_next_delivery_is_graded_against_them_and_joins_them(shop, catalogue):
    shop.create()
    shop.take_in()
    folder = delivery(shop.folder / "next", first=20, dark=(DARK, 1), warm=(WARM, 1))
    sorting = shop.sort(folder, references=references_of(catalogue, shop.product))
    assert contents(sorting) == {"B": ["dark20"]}
    shop.take_in(Counting.ADD, sorting.moved(sorting.set_aside, sorting.free_name()))
    assert shop.stock == [("A", 8), ("B", 3), ("C", 1)]


def test_an_odd_piece_that_staff_put_in_a_lot_is_counted_but_is_no_reference(shop):
    shop.create()
    sorting = shop.sort(delivery(shop.folder / "few", grey=(GREY, 5), dark=(DARK, 1)))
    shop.take_in(sorting=sorting.moved({0}, "A"))
    assert (shop.stock, shop.references) == ([("A", 6)], {"A": 5})


def test_stock_is_not_doubled(shop):
    shop.create()
    shop.take_in()
    assert shop.take_in() is None
    with pytest.raises(CatalogueError, match="counted twice"):
        shop.take_in(Counting.ADD)
    assert shop.stock == [("A", 8), ("B", 2)]


def test_counted_stock_is_kept_by_default_and_a_letter_in_use_is_passed_over(shop):
    shop.create(Batch(shade="a", quantity=5))
    shop.take_in()
    assert shop.stock == [("a", 5), ("B", None), ("C", None)]


def test_splitting_takes_from_the_stock_with_no_shade(shop):
    shop.create(Batch(quantity=4, location="C3"), Batch(quantity=7))
    shop.take_in(Counting.SPLIT)
    assert shop.stock == [(None, 1), ("A", 8), ("B", 2)]
    assert shop.product.batches[1].location == "C3"


@pytest.mark.parametrize(
    ("counting", "unit", "refusal"), [(Counting.SPLIT, None, "only 3"), (Counting.ADD, "box", "by the box")]
)
def test_a_count_that_cannot_be_made_changes_nothing(shop, counting, unit, refusal):
    shop.create(Batch(quantity=3), unit=unit)
    with pytest.raises(CatalogueError, match=refusal):
        shop.take_in(counting)
    assert (shop.stock, shop.product.photos) == ([(None, 3)], ())


def test_a_file_that_changed_after_grading_is_not_kept(shop):
    shop.create()
    save(piece(WARM), shop.folder / "first" / "dark0.png")
    with pytest.raises(CatalogueError, match=r"dark0\.png"):
        shop.take_in()
    assert shop.stock == []


def test_references_follow_a_renamed_shade_and_a_merge_but_not_a_move(shop, catalogue):
    going = shop.create()
    shop.take_in()
    first, second = shop.product.batches
    swap = [BatchEdit(first, {"shade": "B"}), BatchEdit(second, {"shade": "A"})]
    finish(details.apply(catalogue, [going], details.Edit(batches=swap)))
    assert shop.references == {"B": REFERENCES_KEPT, "A": 2}
    merging.merge(catalogue, shop.create(sku="T2"), going)
    assert shop.references == {"B": REFERENCES_KEPT, "A": 2}
    moving = [photo.id for photo in shop.product.photos]
    photos.move(catalogue, shop.id, moving, shop.create(Batch(shade="A"), sku="T3"))
    with pytest.raises(CatalogueError, match="No batch of T3 has reference pictures"):
        references_of(catalogue, shop.product)
