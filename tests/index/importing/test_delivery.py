import shutil
from dataclasses import replace

from descriptors.tasks import finish
from index.importing import remedies
from index.importing.arrivals import ArrivalStatus, ImportReport
from index.importing.photos import add_photos
from index.importing.sources import ProductFrom, find_files
from index.model.changes import Action
from index.store import products
from tests.support.deliveries import delivery, room, saved_again, swatch
from tests.support.shop import MEANS, add, grouped, remove, save


def delivering(catalogue, path, arrivals, **options):
    sources = grouped(find_files([path], catalogue.folder), ProductFrom.FIRST_WORD)
    return add_photos(
        catalogue, [replace(each, **options) for each in sources], [MEANS], ImportReport("latest", arrivals)
    )


def deliver(catalogue, path, **options):
    finish(delivering(catalogue, path, arrivals := [], **options))
    return arrivals


def stock(catalogue):
    return {each.details.sku: [photo.file_name for photo in each.faces] for each in catalogue.products()}


def test_a_delivery_is_added_whole_and_its_doubtful_photos_pointed_out(catalogue, tmp_path):
    arrivals = deliver(catalogue, delivery(tmp_path / "in"))
    assert [each.repeats and each.repeats.photo.file_name for each in arrivals] == [None] * 4 + ["A1_1.png"]
    assert [each.is_likely_room for each in arrivals] == [False, True, False, False, False]
    assert stock(catalogue) == {"A1": ["A1_1.png"], "B2": ["B2_1.png"], "C3": ["C3_1.jpg"]}
    assert not any(each.repeats or each.is_likely_room for each in deliver(catalogue, tmp_path / "in"))


def test_a_file_is_reported_as_soon_as_it_is_safe(catalogue, tmp_path):
    task = delivering(catalogue, delivery(tmp_path / "in"), arrivals := [])
    next(step for step in task if step.done == 1)
    task.close()
    assert [each.face.sku for each in arrivals] == list(stock(catalogue)) == ["A1"]


def test_stock_without_fingerprints_or_thumbnails_is_searched_too(catalogue, tmp_path):
    add(catalogue, save(swatch(1), tmp_path / "OLD" / "1.png"))
    shutil.rmtree(catalogue.cache)
    [arrival] = deliver(catalogue, saved_again(swatch(1), tmp_path / "NEW.webp"))
    assert (arrival.repeats.sku, arrival.is_same_file) == ("OLD", False)


def test_the_same_file_under_another_sku_is_pointed_out_even_if_it_is_plain(catalogue, tmp_path):
    shutil.copy(save(swatch(0) * 0 + 240, tmp_path / "in" / "A1.png"), tmp_path / "in" / "B2.png")
    first, second = deliver(catalogue, tmp_path / "in")
    assert (first.repeats, second.repeats.sku, second.is_same_file) == (None, "A1", True)


def test_removed_products_and_lost_photos_are_not_repeated(catalogue, tmp_path):
    [_, lost] = add(catalogue, *(save(swatch(n), tmp_path / sku / "1.png") for n, sku in enumerate(["GONE", "LOST"])))
    remove(catalogue, ["GONE"])
    catalogue.originals.path(lost.face.photo.original).unlink()
    shutil.rmtree(catalogue.cache)
    for number in range(2):
        saved_again(swatch(number), tmp_path / "in" / f"N{number}.jpg")
    assert [each.repeats for each in deliver(catalogue, tmp_path / "in")] == [None, None]


def test_adding_a_photo_again_as_display_only_makes_it_so(catalogue, tmp_path):
    add(catalogue, file := save(room(), tmp_path / "A1" / "A1.png"))
    [arrival] = deliver(catalogue, file, display_only=True)
    assert (arrival.status, arrival.is_likely_room, stock(catalogue)) == (
        ArrivalStatus.DUPLICATE,
        False,
        {"A1": []},
    )
    remedies.take_back(catalogue, "latest")
    assert stock(catalogue) == {"A1": ["A1.png"]}


def test_removing_a_new_products_only_photo_takes_the_product_too(catalogue, tmp_path):
    arrivals = deliver(catalogue, delivery(tmp_path / "in"))
    before = stock(catalogue)
    entry = remedies.remove_new_photos(catalogue, "latest", [arrivals[1].face.photo.id, arrivals[4].face.photo.id])
    assert stock(catalogue) == {"A1": ["A1_1.png"], "B2": ["B2_1.png"]}
    catalogue.undo(entry)
    assert stock(catalogue) == before


def test_an_import_is_taken_back_whatever_came_between_and_keeps_staffs_work(catalogue, tmp_path):
    add(catalogue, save(swatch(2), tmp_path / "A1" / "old.png"), save(swatch(3), tmp_path / "D4" / "D4.png"))
    remove(catalogue, ["D4"])
    shutil.copy(tmp_path / "D4" / "D4.png", delivery(tmp_path / "in"))
    task = delivering(catalogue, tmp_path / "in", arrivals := [])
    next(step for step in task if step.done == 3 and step.total == 6)
    with catalogue.changing(Action.EDIT) as change:
        product = catalogue.products()[1]
        products.update(change, product.id, replace(product.details, name="Priced and named"))
    finish(task)
    remedies.make_display_only(catalogue, [arrivals[1].face.photo.id])
    imported = stock(catalogue)
    assert list(imported) == ["A1", "B2", "C3"]
    entry = remedies.take_back(catalogue, "latest")
    assert stock(catalogue) == {"A1": ["old.png"], "B2": []}
    catalogue.undo(entry)
    assert stock(catalogue) == imported


def test_an_import_that_is_undone_already_has_nothing_to_take_back(catalogue, tmp_path):
    deliver(catalogue, delivery(tmp_path / "in"))
    catalogue.undo(catalogue.to_undo())
    assert (stock(catalogue), remedies.take_back(catalogue, "latest")) == ({}, None)


def test_a_room_is_set_aside_only_if_its_product_has_a_surface_wherever_that_comes(catalogue, tmp_path):
    pictures = {"A1_1": room(), "A1_2": room(1), "A1_3": swatch(0), "B2_1": room(), "B2_2": room(1), "C3": swatch(1)}
    for name, pixels in pictures.items():
        save(pixels, tmp_path / "in" / f"{name}.png")
    arrivals = deliver(catalogue, tmp_path / "in")
    assert [each.file.stem for each in arrivals] == list(pictures)
    assert [each.is_set_aside for each in arrivals] == [True, True, False, False, False, False]
    assert stock(catalogue) == {"A1": ["A1_3.png"], "B2": ["B2_1.png", "B2_2.png"], "C3": ["C3.png"]}
    remedies.make_matched(catalogue, [arrivals[0].face.photo.id])
    deliver(catalogue, tmp_path / "in")
    assert stock(catalogue)["A1"] == ["A1_1.png", "A1_3.png"]


def test_a_room_that_waits_for_its_surface_is_reported_if_the_import_stops(catalogue, tmp_path):
    save(room(), tmp_path / "in" / "A1_1.png")
    save(swatch(0), tmp_path / "in" / "A1_2.png")
    task = delivering(catalogue, tmp_path / "in", arrivals := [])
    next(step for step in task if step.done == 1)
    task.close()
    assert [(each.is_likely_room, each.is_set_aside) for each in arrivals] == [(True, False)]


def test_a_removed_product_stays_removed_even_if_its_folder_has_grown(catalogue, tmp_path):
    deliver(catalogue, save(swatch(0), tmp_path / "in" / "A1_2.png"))
    remove(catalogue, ["A1"])
    new = save(swatch(0, 1), tmp_path / "in" / "A1_1.png")
    assert [each.status for each in deliver(catalogue, tmp_path / "in")] == [ArrivalStatus.REMOVED] * 2
    assert stock(catalogue) == {}
    deliver(catalogue, new)
    assert stock(catalogue) == {"A1": ["A1_1.png"]}


def test_a_deliverys_details_fill_only_blanks_and_are_taken_back_unless_staff_changed_them(catalogue, tmp_path):
    def edit(sku, **details):
        product = catalogue.product_named(sku)
        with catalogue.changing(Action.EDIT) as change:
            products.update(change, product.id, replace(product.details, **details))

    def details():
        return {each.details.sku: (each.details.supplier, each.details.material) for each in catalogue.products()}

    files = [save(swatch(number), tmp_path / sku / "1.png") for number, sku in enumerate("ABCD")]
    add(catalogue, *files[:2])
    edit("A", supplier="Ours")
    sources = grouped(files, ProductFrom.FOLDER)
    sources = [replace(each, product=replace(each.product, supplier="Acme", material="Slate")) for each in sources]
    finish(add_photos(catalogue, sources, [MEANS], ImportReport("latest")))
    assert details() == {"A": ("Ours", "Slate")} | dict.fromkeys("BCD", ("Acme", "Slate"))
    edit("B", material="Oak")
    edit("C", material="Oak")
    remedies.take_back(catalogue, "latest")
    assert details() == {"A": ("Ours", None), "B": (None, "Oak"), "C": ("Acme", "Oak")}
