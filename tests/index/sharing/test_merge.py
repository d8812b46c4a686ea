import shutil
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from app import wording
from descriptors.descriptor import Description
from descriptors.learned.best_match import BEST_MATCH
from descriptors.learned.ranges import FAR, LAID
from descriptors.pictures.reading import upright_size
from descriptors.pictures.selection import Selection
from descriptors.tasks import finish
from index.editing import details, photos
from index.editing.cropping import crop
from index.importing.providers import forget
from index.model.changes import Action
from index.model.edits import Edit
from index.model.errors import CatalogueError, ConflictError
from index.model.filters import Filter
from index.model.records import Batch, Details, SavedKind
from index.search.search import Search
from index.sharing.merge import merge
from index.store import batches as stored_batches
from index.store.catalogue import Catalogue
from index.store.saved_items import SavedItems
from tests.support.shop import MEANS, add, ask, face, remove, save, skus
from tests.support.two_shops import by_sku, description, edit, findings, repack, saved, stocked


def merged(catalogue, path, **options):
    return {each.sku: each.fate for each in finish(merge(catalogue, path, **options)).arrivals}


def set_batches(catalogue, sku, *batches):
    product = by_sku(catalogue)[sku]
    with catalogue.changing(Action.EDIT) as change:
        stored_batches.set_batches(change, product.id, batches)


def hash_of(catalogue, sku):
    return by_sku(catalogue)[sku].photos[0].original.hash


def test_one_search_covers_both_with_the_vectors_that_came(catalogue, supplier, tmp_path):
    edit(supplier, "MAR-01", price=Decimal("12.50"), fields={"Código": "007"})
    set_batches(supplier, "MAR-01", Batch(shade="A", quantity=3), Batch(shade="B"))
    SavedItems(supplier, SavedKind.STUDY).save("Theirs", b"study")
    photo, search = save(face(1), tmp_path / "query.png"), Search(stocked(catalogue, [5]))
    [own] = skus(ask(catalogue, photo, search=search))
    assert set(merged(catalogue, saved(supplier)).values()) == {"added"}
    theirs = catalogue.products(Filter(text="tile co"))
    assert list(map(description, theirs)) == list(map(description, supplier.products()))
    assert [(each.price, each.quantity) for each in theirs[1].offers] == [(Decimal("12.50"), 3)]
    assert (theirs[1].details.price, theirs[1].batches, theirs[1].details.fields) == (None, (), {})
    assert {product.provider for product in theirs} == {"Tile Co"}
    assert by_sku(catalogue)[own].provider is None
    assert catalogue.features.missing(MEANS, [product.cover.original.hash for product in theirs]) == []
    assert skus(ask(catalogue, photo, search=search))[0] == "MAR-01"
    assert (SavedItems(catalogue, SavedKind.STUDY).listed(), findings(catalogue)) == ([], [])


def test_a_newer_file_updates_doubles_nothing_and_is_one_step_of_undo(catalogue, supplier, tmp_path, monkeypatch):
    monkeypatch.setattr("index.sharing.merge.AT_ONCE", 1)
    merged(catalogue, first := saved(supplier))
    before, step = catalogue.products(), catalogue.to_undo()
    assert set(merged(catalogue, first).values()) == {"unchanged"}
    assert catalogue.to_undo() == step
    add(supplier, save(face(0, 1), tmp_path / "GRA-01" / "second.png"))
    granite = by_sku(supplier)["GRA-01"]
    photos.remove(supplier, granite.id, [granite.photos[0].id])
    remove(supplier, ["TER-01"])
    fates = merged(catalogue, newer := saved(stocked(supplier, [3])))
    assert sorted(fates.values()) == ["added", "removed", "unchanged", "updated"]
    assert list(map(description, catalogue.products())) == list(map(description, supplier.products()))
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before
    assert merged(catalogue, newer) == fates


def test_a_withdrawn_product_returns_when_it_is_listed_again(catalogue, supplier):
    merged(catalogue, saved(supplier))
    before = catalogue.products()
    supplier.undo(supplier.to_undo())
    assert set(merged(catalogue, saved(supplier)).values()) == {"removed"}
    supplier.redo(supplier.to_redo())
    assert set(merged(catalogue, saved(supplier)).values()) == {"added"}
    assert catalogue.products() == before


def test_a_sku_clash_is_reported_and_ours_is_untouched(catalogue, supplier, tmp_path):
    add(catalogue, save(face(7), tmp_path / "gra-01" / "ours.png"))
    [ours] = catalogue.products()
    for price in (1, 2):
        edit(supplier, "GRA-01", price=Decimal(price))
        clashes = [(a.clash, a.sku) for a in finish(merge(catalogue, saved(supplier))).arrivals if a.clash]
        assert clashes == [("GRA-01", "GRA-01 (Tile Co)")]
        assert by_sku(catalogue)["GRA-01 (Tile Co)"].offers[0].price == price
    assert (catalogue.count(), by_sku(catalogue)["gra-01"]) == (4, ours)
    assert skus(ask(catalogue, save(face(0), tmp_path / "query.png")))[0] == "GRA-01 (Tile Co)"


def test_an_older_file_and_our_own_are_refused(catalogue, supplier):
    older = saved(supplier)
    edit(supplier, "GRA-01", name="Newer")
    merged(catalogue, saved(supplier))
    with pytest.raises(CatalogueError, match="older than a file from Tile Co"):
        merged(catalogue, older)
    with pytest.raises(CatalogueError, match="own backup"):
        merged(supplier, older)
    assert by_sku(catalogue)["GRA-01"].details.name == "Newer"
    assert merged(catalogue, older, even_if_older=True)["GRA-01"] == "updated"


def test_a_provider_is_named_by_its_file_until_it_is_given_a_name(catalogue, supplier, tmp_path):
    merged(catalogue, path := saved(supplier, "").rename(tmp_path / "Acme.zip"))
    assert len(catalogue.products(Filter(text="acme"))) == 3
    merged(catalogue, path, name=" Stone\n& Sons")
    merged(catalogue, path)
    assert {product.provider for product in catalogue.products(Filter(text="sons"))} == {"Stone & Sons"}


def test_no_vector_of_theirs_stands_for_a_photo_of_ours(catalogue, supplier, tmp_path):
    stocked(catalogue, [0])
    add(catalogue, save(face(1), tmp_path / "M" / "undescribed.png"), descriptors=[])
    hashes = [hash_of(supplier, "GRA-01"), hash_of(supplier, "MAR-01")]
    ours = catalogue.features.get(MEANS, hashes[:1])
    for content in hashes:
        supplier.features.put(content, {MEANS: Description(np.zeros(3))})
    merged(catalogue, saved(supplier))
    assert (catalogue.features.get(MEANS, hashes[:1]) == ours).all()
    assert catalogue.features.missing(MEANS, hashes) == hashes[1:]


@pytest.mark.parametrize(("descriptor", "last"), [(BEST_MATCH, LAID), (BEST_MATCH.core, FAR)])
def test_the_training_features_of_best_match_travel_too(catalogue, supplier, descriptor, last):
    description = Description(np.ones(last.in_features.stop), np.ones(last.in_training.stop))
    supplier.features.put(content := hash_of(supplier, "GRA-01"), {descriptor: description})
    merged(catalogue, saved(supplier))
    assert (catalogue.features.training_features(descriptor)[content] == description.training_features).all()


def test_a_photo_that_the_file_lacks_is_reported_and_comes_with_the_next(catalogue, supplier):
    repack(path := saved(supplier), {f"photos/{hash_of(supplier, 'GRA-01')}.png": None})
    assert finish(merge(catalogue, path)).lost == ["GRA-01 0.png (GRA-01)"]
    assert (by_sku(catalogue)["GRA-01"].photos, findings(catalogue)) == ((), [])
    merged(catalogue, saved(supplier))
    assert len(by_sku(catalogue)["GRA-01"].photos) == 1


def test_a_merge_that_is_stopped_anywhere_is_finished_by_the_next(catalogue, supplier, monkeypatch):
    monkeypatch.setattr("index.sharing.merge.AT_ONCE", 1)
    path = saved(supplier)
    for stop in ("Checking photos", 1), ("Adding photos", 1), ("Merging products", 2):
        task = merge(catalogue, path)
        next(step for step in task if step[:2] == stop)
        task.close()
        assert not list(catalogue.folder.rglob("*.part"))
    assert catalogue.count() == 2
    merged(catalogue, path)
    assert (catalogue.count(), catalogue.to_undo().product_count, findings(catalogue)) == (3, 1, [])


@pytest.mark.parametrize("stored", sorted(Path(__file__).parents[2].glob("fixtures/format-*")), ids=lambda f: f.name)
def test_a_file_of_any_earlier_format_is_merged(catalogue, stored, tmp_path):
    with Catalogue(shutil.copytree(stored, tmp_path / "old")) as old:
        repack(path := saved(old), {"catalogue.db": (stored / "catalogue.db").read_bytes()})
        merged(catalogue, path)
        assert list(map(description, catalogue.products())) == list(map(description, old.products()))


def test_what_staff_changed_here_stays_whatever_the_provider_changes(catalogue, supplier, tmp_path):
    edit(supplier, "GRA-01", unit="m²", m2_per_box=1.44, every_batch={"quantity": 100})
    merged(catalogue, saved(supplier))
    set_batches(catalogue, "GRA-01", ours := Batch(location="Showroom", quantity=14.4))
    add(catalogue, save(face(0, 1), tmp_path / "GRA-01" / "ours.png"))
    edit(catalogue, "GRA-01", sku="G1", price=Decimal(20), finish="Matt", fields={"Bay": "C3"})
    remove(catalogue, ["MAR-01"])
    edit(supplier, "GRA-01", name="Rose", finish="Honed", unit="box", m2_per_box=2, every_batch={"quantity": 70})
    edit(supplier, "MAR-01", name="Changed")
    assert merged(catalogue, saved(supplier)) == {"G1": "updated", "MAR-01": "left-out", "TER-01": "unchanged"}
    product = by_sku(catalogue)["G1"]
    assert product.details == Details(
        sku="G1", name="Rose", finish="Matt", price=20, unit="m²", m2_per_box=1.44, fields={"Bay": "C3"}
    )
    assert (product.batches, len(product.photos)) == ((ours,), 2)
    assert wording.availability(product) == "14.4 m² in stock · 70 boxes at Tile Co"


@pytest.mark.parametrize("ours", [{"price": Decimal(45)}, {"cost": Decimal(5)}, {"every_batch": {"quantity": 0}}])
def test_a_product_with_any_figure_of_ours_outlasts_the_providers_listing(catalogue, supplier, ours):
    merged(catalogue, saved(supplier))
    edit(catalogue, "GRA-01", **ours)
    before = by_sku(catalogue)["GRA-01"]
    remove(supplier, ["GRA-01"])
    assert merged(catalogue, saved(supplier))["GRA-01"] == "still-stocked"
    assert by_sku(catalogue)["GRA-01"] == replace(before, offers=())


def test_a_crop_of_ours_stays_and_one_of_theirs_replaces_the_photo(catalogue, supplier):
    def crop_cover(shop, sku, corner):
        product = by_sku(shop)[sku]
        finish(crop(shop, product.id, product.cover, Selection.box((0, 0), (corner, corner))))

    merged(catalogue, saved(supplier))
    for sku in by_sku(catalogue):
        crop_cover(catalogue, sku, 0.7)
    before = catalogue.products()
    crop_cover(supplier, "MAR-01", 0.875)
    photos.set_display_only(supplier, (terrazzo := by_sku(supplier)["TER-01"]).id, [terrazzo.cover.id], True)
    merged(catalogue, saved(supplier))
    granite, marble, terrazzo = catalogue.products()
    assert (granite, terrazzo.faces) == (before[0], ())
    assert [(upright_size(catalogue.originals.path(each.original)), each.uncropped) for each in marble.photos] == [
        ((56, 56), None)
    ]
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before


def test_our_skus_stay_when_the_provider_swaps_their_codes(catalogue, supplier):
    merged(catalogue, saved(supplier))
    for old, new in ("GRA-01", "X"), ("MAR-01", "GRA-01"), ("X", "MAR-01"):
        edit(supplier, old, sku=new)
    merged(catalogue, saved(supplier))
    assert [(each.details.sku, each.offers[0].code) for each in catalogue.products()[:2]] == [
        ("GRA-01", "MAR-01"),
        ("MAR-01", "GRA-01"),
    ]


def test_two_branches_that_began_as_copies_each_show_their_stock_beside_ours(folder, tmp_path):
    with Catalogue(folder) as head:
        edit(head, "GRA-01", unit="m²", every_batch={"quantity": 12})
        before = by_sku(head)["GRA-01"]
    with Catalogue(folder) as head:
        for place, quantity in ("one", 300), ("other", 7):
            with Catalogue(shutil.copytree(folder, tmp_path / place)) as branch:
                edit(branch, "GRA-01", name="Theirs", every_batch={"quantity": quantity})
                remove(branch, ["MAR-01"])
                assert merged(head, saved(branch, "Leeds"))["GRA-01"] == "kept"
        after = by_sku(head)["GRA-01"]
        assert replace(after, offers=()) == before
        assert wording.availability(after) == "12 m² in stock · 300 m² at Leeds · 7 m² at Leeds 2"
        assert [wording.elsewhere(by_sku(head)[sku]) for sku in ("MAR-01", "TER-01")] == ["", ""]


def test_a_branch_with_the_same_sku_and_name_has_the_same_product(catalogue, supplier):
    details.create(catalogue, Edit(details={"sku": "gra-01", "name": "Rose Quarry"}))
    details.create(catalogue, Edit(details={"sku": "MAR-01", "name": "Slate"}))
    edit(supplier, "GRA-01", name="Rose quarry, polished")
    edit(supplier, "MAR-01", name="Carrara")
    assert merged(catalogue, saved(supplier)) == {"gra-01": "kept", "MAR-01 (Tile Co)": "added", "TER-01": "added"}


def test_a_provider_who_has_moved_their_catalogue_is_known_by_the_name_given(catalogue, folder, tmp_path):
    with Catalogue(folder) as supplier:
        merged(catalogue, saved(supplier))
    with Catalogue(folder.rename(tmp_path / "moved")) as supplier:
        edit(supplier, "GRA-01", name="Newer")
        remove(supplier, ["MAR-01"])
        merged(catalogue, saved(supplier), name="tile co")
    assert [(each.details.name, len(each.offers)) for each in catalogue.products()] == [("Newer", 1), ("TER-01", 1)]


def test_a_product_stays_while_any_provider_lists_it(catalogue, supplier, tmp_path):
    with Catalogue(tmp_path / "dealer") as dealer:
        merged(dealer, direct := saved(supplier))
        merged(catalogue, saved(dealer, "Dealer"))
        assert set(merged(catalogue, direct).values()) == {"kept"}
        remove(dealer, ["GRA-01"])
        assert merged(catalogue, saved(dealer, "Dealer"))["GRA-01"] == "still-stocked"
    assert [each.provider for each in catalogue.products()] == ["Tile Co", "Dealer", "Dealer"]


def test_a_provider_who_was_taken_for_a_second_one_can_be_made_one_again(catalogue, folder, tmp_path):
    with Catalogue(folder) as supplier:
        merged(catalogue, saved(supplier))
    with Catalogue(folder.rename(tmp_path / "moved")) as supplier:
        merged(catalogue, path := saved(supplier))
    with pytest.raises(ConflictError, match="forget “Tile Co 2” first"):
        merged(catalogue, path, name="Tile Co")
    forget(catalogue, "Tile Co 2")
    for name in ("Tile Co", ""):
        merged(catalogue, path, name=name)
        assert [[offer.provider.name for offer in each.offers] for each in catalogue.products()] == [["Tile Co"]] * 3
