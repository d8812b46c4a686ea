import json

from click.testing import CliRunner

from app.cli import swatchmatch
from tests.support.deliveries import delivery


def add(catalogue, *arguments):
    options = ["--product-from", "first-word", "--descriptor", "rgb-means", "--catalogue", catalogue.folder]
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


def test_a_room_is_named_and_stays_matched_until_the_user_says(catalogue, tmp_path):
    result = add(catalogue, folder := delivery(tmp_path / "in"))
    assert "A1_2.png: Looks like a room scene." in result.stderr
    assert "C3_1.jpg: Looks like A1_1.png of A1, saved again." in result.stderr
    assert "1 looks like a near-duplicate. 1 looks like a room scene." in result.stdout
    assert len(catalogue.products()[0].faces) == 2
    assert add(catalogue, folder / "A1_2.png", "--display-only").exit_code == 0
    assert [photo.display_only for photo in catalogue.products()[0].photos] == [False, True]
