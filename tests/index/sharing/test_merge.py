import shutil
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from descriptors.descriptor import Description
from descriptors.learned.best_match import BEST_MATCH
from descriptors.learned.ranges import FAR, LAID
from descriptors.pictures.selection import Selection
from descriptors.tasks import finish
from index.editing import photos
from index.editing.cropping import crop
from index.model.changes import Action
from index.model.errors import CatalogueError
from index.model.filters import Filter
from index.model.records import Batch, SavedKind
from index.search.search import Search
from index.sharing.merge import merge
from index.store import products
from index.store.catalogue import Catalogue
from index.store.saved_items import SavedItems
from tests.support.shop import MEANS, add, ask, face, remove, save, skus
from tests.support.two_shops import by_sku, edit, essence, findings, repack, saved, stocked


def merged(catalogue, path, **options):
    return {each.sku: each.fate for each in finish(merge(catalogue, path, **options)).arrivals}


def set_batches(catalogue, sku, *batches):
    product = by_sku(catalogue)[sku]
    with catalogue.changing(Action.EDIT) as change:
        products.set_batches(change, product.id, batches)


def hash_of(catalogue, sku):
    return by_sku(catalogue)[sku].photos[0].original.hash


def test_one_search_covers_both_with_the_vectors_that_came(catalogue, supplier, tmp_path):
    edit(supplier, "MAR-01", price=Decimal("12.50"), fields={"Código": "007"})
    set_batches(supplier, "MAR-01", Batch(shade="A", quantity=3), Batch(shade="B"))
    with supplier.changing(Action.EDIT_PHOTOS) as change:
        change.update("photos", 2, {"shade": "A"})
    SavedItems(supplier, SavedKind.STUDY).save("Theirs", b"study")
    photo, search = save(face(1), tmp_path / "query.png"), Search(stocked(catalogue, [5]))
    [own] = skus(ask(catalogue, photo, search=search))
    assert set(merged(catalogue, saved(supplier)).values()) == {"added"}
    theirs = catalogue.products(Filter(text="tile co"))
    assert list(map(essence, theirs)) == list(map(essence, supplier.products()))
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
    assert list(map(essence, catalogue.products())) == list(map(essence, supplier.products()))
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before
    assert merged(catalogue, newer) == fates


def test_what_staff_changed_here_stays_until_the_provider_changes_that_very_thing(catalogue, supplier, tmp_path):
    set_batches(supplier, "GRA-01", Batch(location="Depot", quantity=100))
    merged(catalogue, saved(supplier))
    set_batches(catalogue, "GRA-01", Batch(location="Depot", quantity=90), Batch(location="Showroom", quantity=2))
    add(catalogue, save(face(0, 1), tmp_path / "GRA-01" / "ours.png"))
    edit(catalogue, "GRA-01", sku="G1", price=Decimal(20), finish="Matt", fields={"Bay": "C3"})
    remove(catalogue, ["MAR-01"])
    edit(supplier, "GRA-01", finish="Honed", fields={"Slip": "R10"}, every_batch={"quantity": 70})
    edit(supplier, "MAR-01", name="Changed")
    assert merged(catalogue, saved(supplier)) == {"G1": "updated", "MAR-01": "left-out", "TER-01": "unchanged"}
    product = by_sku(catalogue)["G1"]
    assert (product.details.price, product.details.finish) == (20, "Honed")
    assert product.details.fields == {"Bay": "C3", "Slip": "R10"}
    assert (product.quantity, len(product.photos)) == (72, 2)


def test_a_batch_that_staff_have_moved_is_not_doubled_by_the_next_count(catalogue, supplier):
    other = Batch(shade="B", location="Depot", quantity=5)
    set_batches(supplier, "GRA-01", Batch(shade="A", location="Depot", quantity=100), other)
    merged(catalogue, saved(supplier))
    set_batches(catalogue, "GRA-01", Batch(shade="A", location="Their depot", quantity=100), other)
    for count in (100, 70, 60):
        set_batches(supplier, "GRA-01", Batch(shade="A", location="Depot", quantity=count), other)
        merged(catalogue, saved(supplier))
        assert by_sku(catalogue)["GRA-01"].batches == (Batch(shade="A", location="Their depot", quantity=count), other)


def test_a_withdrawn_product_returns_when_it_is_listed_again(catalogue, supplier):
    merged(catalogue, saved(supplier))
    before = catalogue.products()
    supplier.undo(supplier.to_undo())
    assert set(merged(catalogue, saved(supplier)).values()) == {"removed"}
    supplier.redo(supplier.to_redo())
    assert set(merged(catalogue, saved(supplier)).values()) == {"added"}
    assert catalogue.products() == before


def test_our_own_stock_outlasts_the_providers_listing(catalogue, supplier):
    theirs, ours = Batch(location="Depot", quantity=100), Batch(location="Showroom", quantity=2)
    set_batches(supplier, "GRA-01", theirs)
    merged(catalogue, listed := saved(supplier))
    set_batches(catalogue, "GRA-01", theirs, ours)
    remove(supplier, ["GRA-01"])
    assert merged(catalogue, withdrawn := saved(supplier))["GRA-01"] == "still-stocked"
    assert by_sku(catalogue)["GRA-01"].batches == (ours,)
    merged(catalogue, listed, even_if_older=True)
    assert by_sku(catalogue)["GRA-01"].batches == (ours, theirs)
    set_batches(catalogue, "GRA-01", theirs)
    assert merged(catalogue, withdrawn)["GRA-01"] == "removed"


def test_a_photo_is_the_same_photo_however_either_side_crops_it(catalogue, supplier):
    def crop_cover(shop, sku, corner):
        product = by_sku(shop)[sku]
        finish(crop(shop, product.id, product.cover, Selection.box((0, 0), (corner, corner))))

    merged(catalogue, saved(stocked(supplier, 3, faces=2)))
    for sku in by_sku(catalogue):
        crop_cover(catalogue, sku, 0.7)
    before = catalogue.products()
    edit(supplier, "GRA-01", name="Changed")
    crop_cover(supplier, "MAR-01", 0.9)
    terrazzo = by_sku(supplier)["TER-01"]
    photos.remove(supplier, terrazzo.id, [terrazzo.cover.id])
    merged(catalogue, saved(supplier))
    granite, *others = catalogue.products()
    assert granite.photos == before[0].photos
    assert list(map(essence, others)) == list(map(essence, supplier.products()[1:]))
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before


def test_a_sku_clash_is_reported_and_ours_is_untouched(catalogue, supplier, tmp_path):
    add(catalogue, save(face(7), tmp_path / "gra-01" / "ours.png"))
    [ours] = catalogue.products()
    for price in (1, 2):
        edit(supplier, "GRA-01", price=Decimal(price))
        clashes = [(a.clash, a.sku) for a in finish(merge(catalogue, saved(supplier))).arrivals if a.clash]
        assert clashes == [("GRA-01", "GRA-01 (Tile Co)")]
        assert by_sku(catalogue)["GRA-01 (Tile Co)"].details.price == price
    assert (catalogue.count(), by_sku(catalogue)["gra-01"]) == (4, ours)
    assert skus(ask(catalogue, save(face(0), tmp_path / "query.png")))[0] == "GRA-01 (Tile Co)"


def test_skus_that_the_provider_swaps_do_not_clash(catalogue, supplier):
    merged(catalogue, saved(supplier))
    before = catalogue.products()
    for old, new in ("GRA-01", "X"), ("MAR-01", "GRA-01"), ("X", "MAR-01"):
        edit(supplier, old, sku=new)
    assert not any(each.clash for each in finish(merge(catalogue, saved(supplier))).arrivals)
    assert list(map(essence, catalogue.products())) == list(map(essence, supplier.products()))
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before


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


def test_a_branch_that_began_as_a_copy_brings_only_what_is_new(folder, tmp_path):
    with Catalogue(shutil.copytree(folder, tmp_path / "branch")) as branch, Catalogue(folder) as head:
        before = head.products()
        edit(branch, "GRA-01", name="Theirs")
        remove(branch, ["MAR-01"])
        assert sorted(merged(head, saved(stocked(branch, [3]), "Leeds")).values()) == ["added", "kept", "kept"]
        assert [product for product in head.products() if not product.provider] == before


def test_a_provider_who_moves_their_catalogue_goes_on_updating_it(catalogue, folder, tmp_path):
    with Catalogue(folder) as supplier:
        merged(catalogue, older := saved(supplier))
    with Catalogue(folder.rename(tmp_path / "moved")) as supplier:
        edit(supplier, "GRA-01", name="Newer")
        remove(supplier, ["MAR-01"])
        merged(catalogue, saved(supplier))
    merged(catalogue, older)
    assert [product.details.name for product in catalogue.products()] == ["Newer", "TER-01"]


def test_first_hand_counts_before_second(catalogue, supplier, tmp_path):
    direct = saved(supplier)
    with Catalogue(tmp_path / "dealer") as dealer:
        merged(dealer, direct)
        edit(dealer, "GRA-01", name="Dealer's")
        merged(catalogue, saved(dealer, "Dealer"))
        assert {product.provider for product in catalogue.products()} == {"Dealer"}
        merged(catalogue, direct)
        assert set(merged(catalogue, relayed := saved(dealer, "Dealer")).values()) == {"kept"}
    assert list(map(essence, catalogue.products())) == list(map(essence, supplier.products()))
    assert {product.provider for product in catalogue.products()} == {"Tile Co"}
    assert set(merged(supplier, relayed).values()) == {"kept"}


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
        assert list(map(essence, catalogue.products())) == list(map(essence, old.products()))
