import json
import shutil

import pytest
from click.testing import CliRunner

from app.cli import swatchmatch
from tests.support.deliveries import delivery, unlike_pair
from tests.support.shop import remove


def add(catalogue, *arguments, rule="first-word"):
    options = ["--product-from", rule, "--descriptor", "rgb-means", "--catalogue", catalogue.folder]
    return CliRunner().invoke(swatchmatch, ["add", *map(str, [*arguments, *options])])


def test_json_points_out_near_duplicates_and_rooms(catalogue, tmp_path):
    result = add(catalogue, delivery(tmp_path / "in"), "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [line["status"] for line in lines] == ["added", "added", "added", "failed", "added"]
    assert [line["room_scene"] for line in lines] == [False, True, False, False, False]
    stored = str(catalogue.originals.path(catalogue.products()[0].photos[0].original))
    repeated = {"sku": "A1", "file_name": "A1_1.png", "photo": stored, "same_file": False}
    assert [line["near_duplicate_of"] for line in lines] == [None] * 4 + [repeated]


def test_a_room_is_set_aside_and_can_be_matched_after_all(catalogue, tmp_path):
    result = add(catalogue, folder := delivery(tmp_path / "in"))
    assert "A1_2.png: Looks like a room scene. It is shown" in result.stderr
    assert "C3_1.jpg: Looks like A1_1.png of A1, saved again." in result.stderr
    assert "1 looks like a near-duplicate. 1 room scene is for display only." in result.stdout
    for option, count in (("--json", 1), ("--match-all", 2), ("--display-only", 1)):
        assert add(catalogue, folder / "A1_2.png", option).exit_code == 0
        assert len(catalogue.products()[0].faces) == count


def test_a_zip_is_added_under_its_own_name_and_leaves_nothing_behind(catalogue, tmp_path):
    packed = shutil.make_archive(tmp_path / "Acme", "zip", delivery(tmp_path / "in" / "spring").parent)
    result = add(catalogue, packed, "--json", "--supplier", " Acme ", "--material", "Porcelain", rule="auto")
    files = [json.loads(line)["file"] for line in result.stdout.splitlines()]
    assert files[0] == str(tmp_path / "Acme.zip" / "spring" / "A1_1.png")
    found = [(each.details.sku, each.details.supplier, each.details.material) for each in catalogue.products()]
    assert found == [(sku, "Acme", "Porcelain") for sku in ("A1", "B2", "C3")]
    assert not list(catalogue.folder.glob(".*.part"))


def test_a_zip_with_a_sheet_or_with_damage_adds_nothing(catalogue, tmp_path):
    (delivery(tmp_path / "in") / "prices.csv").write_text("SKU\nA1")
    result = add(catalogue, shutil.make_archive(tmp_path / "Acme", "zip", tmp_path / "in"))
    assert (result.exit_code, "import-sheet" in result.stderr) == (1, True)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "Acme.zip").read_bytes()[:5000])
    result = add(catalogue, tmp_path / "cut.zip")
    assert (result.exit_code, "cut short" in result.stderr, catalogue.count()) == (1, True, 0)


@pytest.mark.parametrize(("options", "count"), [([], 2), (["--unlike", "together"], 1)])
def test_unlike_photos_are_named_and_kept_apart_unless_told(catalogue, tmp_path, options, count):
    result = add(catalogue, unlike_pair(tmp_path / "in"), *options, rule="auto")
    assert catalogue.count() == count
    assert ("kept apart: Metro-1, Metro-2." in result.stderr) == (count == 2)


def test_a_removed_product_is_passed_over_with_a_word(catalogue, tmp_path):
    add(catalogue, folder := unlike_pair(tmp_path / "in"))
    remove(catalogue, ["Metro"])
    result = add(catalogue, folder)
    assert (result.exit_code, catalogue.count(), "remove --undo" in result.stderr) == (0, 0, True)
