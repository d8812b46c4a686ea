from pathlib import Path

import pytest

from descriptors.tasks import finish
from index.importing.plan import PhotoPlan, plan_for
from index.importing.sources import ProductFrom
from tests.support.shop import add, face, save


def plan_of(names, *in_stock):
    return PhotoPlan([Path("/in", name) for name in names.split(", ")], {sku.lower(): sku for sku in in_stock})


def groups(plan):
    return {group.sku: group.files for group in plan.groups}


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("folder", "GNB11/GNB11-1.jpg, GNB11/GNB11-2.jpg, GAU01/GAU01-1.jpg"),
        ("folder", "Carrara/1.jpg, Carrara/2.jpg, Nero/IMG_0412.jpg"),
        ("folder", "Carrara/vorne.jpg, Nero/vorne.jpg"),
        ("folder", "MAR-01/MAR-01 0.png, MAR-01/MAR-01 1.png"),
        ("folder", "black-pearl/black-pearl.avif, black-mist/black-mist.avif"),
        ("first-word", "GNB11 BLANCO_F1.jpg, GNB11_02.jpg, GAU01-1.jpg"),
        ("first-word", "60x60/GNB11_1.jpg, 60x60/GNB11_2.jpg, 30x60/007_1.jpg"),
        ("file", "Calacatta Gold.jpg, Calacatta Oro.jpg, Nero.jpg"),
        ("file", "Marble/Carrara.jpg, Marble/Nero.jpg, Wood/Oak.jpg"),
        ("file", "IMG_0001.jpg, IMG_0002.jpg, IMG_0003.jpg"),
        ("file", "20250301_101500.jpg, 20250301_101512.jpg"),
        ("file", "60x60 Carrara.jpg, 60x60 Nero.jpg"),
        ("file", "MAR-01.jpg, MAR-02.jpg"),
        ("file", ", ".join(f"K2-{number}.jpg" for number in range(100))),
    ],
)
def test_the_rule_that_suits_the_names(rule, names):
    assert plan_of(names).rule == rule


def test_skus_in_stock_settle_the_rule_and_the_spelling():
    plan = plan_of("nero front.jpg, nero side.jpg, oak front.jpg", "Nero")
    assert [(group.sku, group.is_in_stock) for group in plan.groups] == [("Nero", True), ("oak", False)]


def test_files_are_moved_renamed_and_merged_and_each_rule_keeps_its_changes():
    plan = plan_of("A1_1.jpg, A1_2.jpg, B2_1.jpg, C3_1.jpg")
    plan.assign([0], " c3 ")
    plan.assign([2], "b2")
    assert list(groups(plan).items()) == [("A1", [1]), ("b2", [2]), ("C3", [0, 3])]
    plan.rule = ProductFrom.FOLDER
    assert groups(plan) == {"in": [0, 1, 2, 3]}
    plan.rule = ProductFrom.FIRST_WORD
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
