import shutil
from pathlib import Path

import numpy as np
import pytest

from descriptors.tasks import finish
from index.editing import details
from index.importing.arrivals import ImportReport
from index.importing.photos import add_photos
from index.importing.plan import PhotoPlan, plan_for
from index.importing.sources import ProductFrom
from index.model.edits import Edit
from tests.support.deliveries import room
from tests.support.shop import add, face, remove, save


def plan_of(names, *in_stock):
    return PhotoPlan([Path("/in", name) for name in names.split(", ")], {sku.lower(): sku for sku in in_stock})


def groups(plan):
    return {group.sku: group.files for group in plan.groups}


def test_skus_in_stock_settle_the_spelling():
    plan = plan_of("nero front.jpg, nero side.jpg, oak front.jpg", "Nero")
    assert [(group.sku, group.is_in_stock) for group in plan.groups] == [("Nero", True), ("oak front", False)]


def test_files_are_moved_renamed_and_merged_and_each_rule_keeps_its_changes():
    plan = plan_of("A1_1.jpg, A1_2.jpg, B2_1.jpg, C3_1.jpg")
    plan.assign([0], " c3 ")
    plan.assign([2], "b2")
    assert list(groups(plan).items()) == [("A1", [1]), ("b2", [2]), ("C3", [0, 3])]
    plan.rule = ProductFrom.FOLDER
    assert groups(plan) == {"in": [0, 1, 2, 3]}
    plan.rule = ProductFrom.AUTO
    plan.left_out.add(1)
    plan.display_only.add(3)
    assert [(each.product.sku, each.display_only) for each in plan.photo_files()] == [
        ("C3", False),
        ("b2", False),
        ("C3", True),
    ]
    assert len(plan.taking_part()) == 2


def test_what_is_no_picture_makes_no_product_and_a_file_is_planned_once(catalogue, tmp_path):
    add(catalogue, picture := save(face(0), tmp_path / "A1" / "A1.png"))
    oddly_named = save(face(1), tmp_path / "A1" / "A1 b.png").rename(tmp_path / "A1" / "A1 b.dat")
    (note := tmp_path / "A1" / "prices.pdf").write_text("%PDF")
    plan = finish(plan_for(catalogue, [tmp_path / "A1", picture]))
    assert (plan.files, plan.strays, plan.in_stock) == ([oddly_named, picture], [note], {"a1": "A1"})
    assert [each.path for each in plan.photo_files()] == [oddly_named, picture, note, picture]


@pytest.mark.parametrize(
    ("colours", "apart"),
    [
        ({"Metro-1": "red", "Metro-2": "blue", "Metro_scene": None}, ["Metro-1", "Metro-2", "Metro_scene"]),
        ({"Metro (2)": "red", "Metro": "blue"}, ["Metro (2)", "Metro"]),
        ({"Metro/1": "red", "Metro/2": "blue"}, ["Metro 1", "Metro 2"]),
        ({"a/Metro": "red", "a/Metro_closeup": "blue"}, ["Metro", "Metro_closeup"]),
        ({"Metro-1": "red", "Metro-2": "dull red", "Metro-3": None, "Metro_scene": "blue"}, None),
    ],
)
def test_names_do_not_join_what_looks_unlike_until_told(catalogue, tmp_path, colours, apart):
    levels = {"red": (170, 50, 40), "dull red": (160, 52, 44), "blue": (40, 60, 160)}
    for name, colour in colours.items():
        save(np.full((64, 64, 3), levels[colour], np.uint8) if colour else room(), tmp_path / "in" / f"{name}.png")

    def planned():
        finish((plan := finish(plan_for(catalogue, [tmp_path / "in"]))).keep_unlike_apart())
        return plan, [each.product.sku for each in plan.photo_files()]

    plan, skus = planned()
    assert (skus, len(plan.unlike)) == ((apart, 1) if apart else (["Metro"] * 4, 0))
    finish(add_photos(catalogue, plan.photo_files(), [], ImportReport()))
    again, skus_again = planned()
    assert (skus_again, again.unlike) == (skus, [])
    plan.settle(plan.unlike, together=True)
    assert list(groups(plan)) == ["Metro"]


RED, BLUE = (170, 50, 40), (40, 60, 160)


def delivered(catalogue, folder, colours, *, stop_after=None, rule=ProductFrom.AUTO):
    """The SKUs that were planned."""
    for name, colour in colours.items():
        pixels = np.full((64, 64, 3), colour, np.uint8)
        pixels[0, : len(name), 0] = list(name.encode())
        save(pixels, folder / f"{name}.png")
    finish((plan := finish(plan_for(catalogue, [folder]))).keep_unlike_apart())
    plan.rule = rule
    finish(add_photos(catalogue, plan.photo_files()[:stop_after], [], ImportReport()))
    return [each.product.sku for each in plan.photo_files()]


def test_a_code_that_has_no_photo_yet_takes_all_that_are_named_after_it(catalogue, tmp_path):
    details.create(catalogue, Edit(details={"sku": "GK05"}))
    assert delivered(catalogue, tmp_path / "in", {"GK05_1": RED, "GK05_2": BLUE}) == ["GK05", "GK05"]


@pytest.mark.parametrize("is_parent_added_again", [False, True])
@pytest.mark.parametrize(
    ("first", "later", "colour", "sku"),
    [
        ("Metro-1", "Metro-2", BLUE, "Metro-2"),
        ("Metro-1", "Metro-2", RED, "Metro"),
        ("Metro-1", "Metro", BLUE, "Metro"),
        ("GNB11 Blanco", "GNB11 Nero", BLUE, "GNB11 Nero"),
        ("Oak/natural", "Ash/natural", BLUE, "Ash natural"),
        ("old/T1", "new/T1", BLUE, "T1"),
    ],
)
def test_a_later_file_is_compared_with_the_stored_photos(
    catalogue, tmp_path, first, later, colour, sku, is_parent_added_again
):
    [earlier] = delivered(catalogue, tmp_path / "in", {first: RED})
    skus = delivered(catalogue, tmp_path / ("in" if is_parent_added_again else "new"), {later: colour})
    assert sorted(skus) == sorted([earlier, sku] if is_parent_added_again else [sku])


@pytest.mark.parametrize("stop_after", [1, 2])
@pytest.mark.parametrize(
    "colours",
    [
        {"Metro": RED, "Metro_2": BLUE, "Metro_3": RED},
        {"Metro": RED, "Metro_2": BLUE, "Metro_closeup": RED},
        {"Metro/1": RED, "Metro/2": RED, "Metro/3": BLUE},
        {"Metro/1": RED, "Metro/2": RED, "Metro 2/1": RED},
        {"Spring25/Carrara": RED, "Spring25/Nero": RED, "Spring25/Rosso": BLUE},
    ],
)
def test_a_stopped_import_goes_on_as_it_was_planned(catalogue, tmp_path, colours, stop_after):
    planned = delivered(catalogue, tmp_path / "in", colours, stop_after=stop_after)
    assert delivered(catalogue, tmp_path / "in", {}) == planned


def test_a_removed_product_does_not_return_under_another_rule(catalogue, tmp_path):
    delivered(catalogue, tmp_path / "in", {"arctic-1": RED, "arctic-2": RED})
    remove(catalogue, ["arctic"])
    delivered(catalogue, tmp_path / "in", {}, rule=ProductFrom.FILE)
    assert catalogue.count() == 0


def test_a_second_download_of_a_zip_names_the_same_product(catalogue, tmp_path):
    save(face(0), tmp_path / "in" / "1.png")
    plan = finish(plan_for(catalogue, [Path(shutil.make_archive(tmp_path / "Carrara (1)", "zip", tmp_path / "in"))]))
    assert list(groups(plan)) == ["Carrara"]
    plan.close()
