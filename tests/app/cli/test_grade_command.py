import json

import pytest
from click.testing import CliRunner

from app.cli import swatchmatch
from tests.support.shades import DARK, GREY, WARM, delivery
from tests.support.shop import add, stock_folder


@pytest.fixture
def grade(catalogue):
    def run(*arguments):
        return CliRunner().invoke(swatchmatch, ["grade", *map(str, arguments), "--catalogue", str(catalogue.folder)])

    return run


@pytest.fixture
def folder(tmp_path):
    return delivery(tmp_path / "in", dark=(DARK, 1), grey=(GREY, 2))


def lots(result):
    return [json.loads(line).get("lot", "failed") for line in result.stdout.splitlines()]


def test_lots_are_printed_and_saved_and_a_bad_file_fails_alone(grade, folder):
    for _ in range(2):
        result = grade(folder, "-o", folder / "lots.csv")
        assert result.exit_code == 0
    assert "A · 2 pieces · L* 60.0" in result.stdout
    assert "one light" in result.stderr
    result = grade(folder, "--json", "--lots", 1)
    assert (result.exit_code, lots(result)) == (1, ["A", "A", "A", "failed"])


def test_grading_by_a_folder_of_references(grade, folder, tmp_path):
    known = delivery(tmp_path / "known", first=7, grey=(GREY, 1), warm=(WARM, 1))
    assert lots(grade(folder, "--references", known, "--json")) == [None, "grey7", "grey7"]


def test_batches_are_made_and_graded_against(grade, folder, catalogue, tmp_path):
    sku = add(catalogue, stock_folder(tmp_path / "stock", 1))[0].sku.lower()
    assert "has reference pictures yet" in grade(folder, "--product", sku).stderr
    assert "Stock goes from 0 to 3." in grade(folder, "--make-batches", sku).stderr
    assert "Stock stays at 3." in grade(folder, "--make-batches", sku).stderr
    later = delivery(tmp_path / "later", first=5, dark=(DARK, 1), warm=(WARM, 1))
    assert lots(grade(later, "--product", sku, "--json")) == ["B", None]


@pytest.mark.parametrize(
    "options",
    ["--lots 0", "--reduce clda", "--stock add", "-o lots.txt", "--tolerance nan", "--product X --lots 2"],
)
def test_wrong_usage(grade, folder, options):
    assert grade(folder, *options.split()).exit_code == 2
