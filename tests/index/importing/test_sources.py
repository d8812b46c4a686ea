from pathlib import Path

import pytest

from index.importing.sources import ProductFrom, find_files


@pytest.mark.parametrize(
    ("rule", "path", "sku"),
    [
        ("first-word", "GNB11 BLANCO_F1.jpg", "GNB11"),
        ("first-word", "GNB11_02.jpg", "GNB11"),
        ("first-word", "GNB11-3.jpg", "GNB11"),
        ("first-word", "_007.jpg", "007"),
        ("first-word", "--.jpg", "--"),
        ("file", "delivery/Rose\u0301 2.5.JPG", "Rosé 2.5"),
        ("file", "caf\udce9.jpg", "caf\ufffd"),
        ("folder", "delivery/GNB11/1.jpg", "GNB11"),
        ("folder", "GNB11/more/../1.jpg", "GNB11"),
    ],
)
def test_the_sku_of_a_file(rule, path, sku):
    assert ProductFrom(rule).sku(Path(path)) == sku


def test_a_bare_file_name_belongs_to_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert ProductFrom.FOLDER.sku(Path("1.jpg")) == tmp_path.name


def test_litter_and_the_catalogue_itself_are_passed_over(tmp_path):
    litter = ["._a.jpg", ".DS_Store", "Thumbs.db", "sub/THUMBS.DB", ".trash/a.jpg", "__MACOSX/a.jpg", "ours/a.jpg"]
    for name in [*litter, "b.jpg", "sub/a.jpg"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "._a.jpg"], leave_out=tmp_path / "ours")
    assert list(found) == [tmp_path / "b.jpg", tmp_path / "sub/a.jpg"]


def test_a_hidden_folder_that_is_named_is_read_and_a_loop_of_links_ends(tmp_path):
    (folder := tmp_path / ".hidden").mkdir()
    (folder / "a.jpg").touch()
    (folder / "again").symlink_to(folder)
    assert list(find_files([folder], leave_out=tmp_path / "ours")) == [folder / "a.jpg"]
