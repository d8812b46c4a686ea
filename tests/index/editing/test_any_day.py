"""Any run of changes leaves the catalogue as a plain model says."""

from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from descriptors.tasks import finish
from index.editing import photos, removing
from index.editing.merging import merge
from index.model.edits import BatchEdit
from index.model.errors import CatalogueError
from index.model.filters import Filter
from index.store.catalogue import Catalogue
from tests.support.stocking import edit, make, product

SKUS = st.sampled_from(["K1", "k1", "K2", "K3", "K4", "K5"])
SPELLINGS = {"Ébène": "ebene", "MATT": "matt", None: ""}
FINISHES = st.sampled_from(list(SPELLINGS))
PICK = st.integers(0, 11)


@dataclass
class Item:
    sku: str
    finish: str | None = None
    stock: dict[str, float] = field(default_factory=dict)
    """By shade."""
    photos: dict[str, bool] = field(default_factory=dict)
    """Whether each is for display only."""
    removed: bool = False


class Shop(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.catalogue = Catalogue(Path(self.scratch.name))
        self.items, self.past, self.future = {}, [{}], []

    def teardown(self):
        self.catalogue.close()
        self.scratch.cleanup()

    def ids(self, removed=False):
        return [each for each, item in self.items.items() if item.removed == removed]

    def pick(self, number, removed=False):
        return (ids := self.ids(removed))[number % len(ids)]

    def is_taken(self, sku):
        return any(self.items[each].sku.lower() == sku.lower() for each in self.ids())

    def note_change(self):
        if self.items != self.past[-1]:
            self.past.append(deepcopy(self.items))
            self.future.clear()

    @initialize()
    def open_shop(self):
        self.add("K1", {"a", "b"})
        self.add("K2", {"b", "c"})

    @rule(sku=SKUS, letters=st.sets(st.sampled_from("abc")))
    def add(self, sku, letters):
        if self.is_taken(sku):
            with pytest.raises(CatalogueError):
                make(self.catalogue, sku)
        else:
            made = make(self.catalogue, sku, photos=sorted(letters))
            self.items[made] = Item(sku, photos=dict.fromkeys(letters, False))
        self.note_change()

    @precondition(lambda self: self.ids())
    @rule(numbers=st.lists(PICK, min_size=1, max_size=3), text=FINISHES)
    def edit_several(self, numbers, text):
        edit(self.catalogue, *(ids := {self.pick(number) for number in numbers}), details={"finish": text})
        for each in ids:
            self.items[each].finish = text
        self.note_change()

    @precondition(lambda self: self.ids())
    @rule(number=PICK, is_new=st.booleans(), quantity=st.sampled_from([None, 0, 4]))
    def count(self, number, is_new, quantity):
        """Each product's shades are its own, so that merging has only to add them."""
        chosen = self.pick(number)
        shade, stock = f"X{len(self.past)}", self.items[chosen].stock
        batches = product(self.catalogue, chosen).batches
        if is_new and quantity is not None:
            edit(self.catalogue, chosen, batches=[BatchEdit(None, {"shade": shade, "quantity": quantity})])
            stock[shade] = quantity
        elif batches and quantity is None:
            edit(self.catalogue, chosen, batches=[BatchEdit(batches[0], None)])
            del stock[batches[0].shade]
        elif batches:
            edit(self.catalogue, chosen, batches=[BatchEdit(batches[-1], {"quantity": quantity})])
            stock[batches[-1].shade] = quantity
        self.note_change()

    @precondition(lambda self: self.ids())
    @rule(number=PICK, other=PICK, how=st.sampled_from(["display", "remove", "move"]))
    def change_a_photo(self, number, other, how):
        chosen, taker = self.pick(number), self.pick(other)
        for photo in product(self.catalogue, chosen).photos[:1]:
            own, letter = self.items[chosen].photos, photo.original.hash
            if how == "display":
                own[letter] = not own[letter]
                photos.set_display_only(self.catalogue, chosen, [photo.id], own[letter])
            elif how == "remove":
                del own[letter]
                photos.remove(self.catalogue, chosen, [photo.id])
            else:
                self.items[taker].photos.setdefault(letter, own.pop(letter))
                photos.move(self.catalogue, chosen, [photo.id], taker)
        self.note_change()

    @precondition(lambda self: len(self.ids()) > 1)
    @rule(number=PICK)
    def merge_two(self, number):
        merge(self.catalogue, *(ids := (self.pick(number), self.pick(number + 1))))
        staying, going = (self.items[each] for each in ids)
        staying.finish = staying.finish or going.finish
        staying.photos = going.photos | staying.photos
        staying.stock, going.stock, going.removed = staying.stock | going.stock, {}, True
        self.note_change()

    @precondition(lambda self: self.ids())
    @rule(number=PICK)
    def remove(self, number):
        finish(removing.remove(self.catalogue, [chosen := self.pick(number)]))
        self.items[chosen].removed = True
        self.note_change()

    @precondition(lambda self: self.ids(removed=True))
    @rule(number=PICK)
    def bring_back(self, number):
        finish(removing.bring_back(self.catalogue, [chosen := self.pick(number, removed=True)]))
        self.items[chosen].removed = self.is_taken(self.items[chosen].sku)
        self.note_change()

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.catalogue.undo(self.catalogue.to_undo())
        self.future.append(self.past.pop())
        self.items = deepcopy(self.past[-1])

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.catalogue.redo(self.catalogue.to_redo())
        self.past.append(self.future.pop())
        self.items = deepcopy(self.past[-1])

    @rule()
    def reopen(self):
        self.catalogue.close()
        self.catalogue = Catalogue(Path(self.scratch.name))

    @invariant()
    def holds_the_same_products(self):
        held = {
            each.id: Item(
                each.details.sku,
                each.details.finish,
                {batch.shade: batch.quantity for batch in each.batches},
                {photo.original.hash: photo.display_only for photo in each.photos},
                removed,
            )
            for removed in (False, True)
            for each in self.catalogue.products(Filter(removed=removed))
        }
        assert held == self.items
        assert (bool(self.catalogue.to_undo()), bool(self.catalogue.to_redo())) == (
            len(self.past) > 1,
            bool(self.future),
        )

    @invariant()
    def search_finds_the_same_products(self):
        def words(item):
            return f"{item.sku} {SPELLINGS[item.finish]} {' '.join(item.stock)} {'.png '.join([*item.photos, ''])}"

        for typed, word in {"ÉBÈ": "ebe", "matt": "matt", "K1": "k1", "b.png": "b.png", "x": "x"}.items():
            expected = {each for each in self.ids() if word in words(self.items[each]).lower()}
            assert set(self.catalogue.product_ids(Filter(text=typed))) == expected


TestShop = Shop.TestCase
TestShop.settings = settings(max_examples=12, stateful_step_count=30, deadline=None, derandomize=True, database=None)
