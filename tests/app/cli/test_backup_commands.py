import shutil
from datetime import date
from pathlib import Path

import pytest

from tests.support.commands import QUICK, lines, run
from tests.support.shop import face, save, stock_folder
from tests.support.two_shops import run_sql


@pytest.fixture
def shop(tmp_path, home):
    run("add", stock_folder(tmp_path / "stock", 2), "--product-from", "folder", *QUICK)
    return home / "catalogue"


def test_the_first_command_of_the_day_leaves_a_backup_that_mends_a_lost_database(shop):
    [daily] = lines("restore", "--list")
    assert (daily["occasion"], daily["products"]) == ("daily", 2)
    (shop / "catalogue.db").unlink()
    for command in ("list", "check"):
        assert "restore --latest" in run(command, status=1).output
    assert lines("restore", "--latest") == [{"file": daily["file"], "products": 2, "former": None, "lost": []}]
    assert run("check").stdout == "The catalogue is sound.\n"


def test_check_fails_until_it_has_repaired(shop):
    run_sql(shop / "catalogue.db", "DELETE FROM listings")
    [finding] = lines("check", status=1)
    assert (finding["part"], finding["state"], finding["fault"]) == ("listings", "repairable", True)
    assert "Repaired: Wrong search words for 2 products." in run("check", "--repair").stdout
    assert lines("check") == []


def test_restore_says_where_it_kept_what_was_there(shop, tmp_path):
    file = tmp_path / "shop.zip"
    assert lines("backup", file)[0]["photos"] == 2
    run("remove", "GRA-01")
    [restored] = lines("restore", file)
    assert (len(lines("list")), Path(restored["former"]).parent) == (2, shop / "backups")
    assert "Restored 1 product. What was there is kept as" in run("restore", restored["former"]).stdout
    run("restore", status=2)


def test_merge_reports_clashes_and_lists_and_matches_name_the_provider(shop, tmp_path):
    run("backup", file := tmp_path / "theirs.zip", "--name", "Tile Co")
    here = "--catalogue", tmp_path / "here"
    run("merge", tmp_path / "typo.zip", *here, status=1)
    assert not (tmp_path / "here").exists()
    run("add", save(face(5), tmp_path / "GRA-01.png"), *QUICK, *here)
    assert lines("merge", file, *here) == [
        {"sku": "GRA-01 (Tile Co)", "status": "added", "provider": "Tile Co", "clash": "GRA-01"},
        {"sku": "MAR-01", "status": "added", "provider": "Tile Co", "clash": None},
    ]
    assert "SKU clash" in run("merge", file, *here).stdout
    assert [product["provider"] for product in lines("list", *here)] == [None, "Tile Co", "Tile Co"]
    [answer] = lines("match", save(face(1), tmp_path / "query.png"), *QUICK, *here)
    assert answer["matches"][0]["provider"] == "Tile Co"
    run("remove", "MAR-01")
    run("backup", file)
    assert "They no longer list MAR-01" in run("merge", file, *here).stdout


def test_lost_photos_keep_the_backup_and_are_mended_from_it(tmp_path, home):
    run("add", save(face(0), tmp_path / "T1.png"), *QUICK)
    run("backup", file := tmp_path / "shop.swatchmatch")
    shutil.rmtree(home / "catalogue" / "photos")
    assert f'check --repair --from "{file}"' in run("backup", file, status=1).stderr
    assert "--from BACKUP" in run("check", status=1).stderr
    run("check", "--from", file, status=2)
    assert "Mended 1 photo" in run("check", "--repair", "--from", file).stderr
    run("backup", file)


def test_a_second_place_is_chosen_told_of_and_restored_from(tmp_path):
    run("add", save(face(0), tmp_path / "T1.png"), *QUICK)
    assert lines("second-place") == [{"folder": None, "last_made": None}]
    (disk := tmp_path / "disk").mkdir()
    assert "own disk" in run("second-place", disk).stderr
    [place] = lines("second-place")
    assert place["last_made"].startswith(str(date.today()))
    assert lines("restore", place["folder"], "--catalogue", tmp_path / "new")[0]["lost"] == []
    assert lines("second-place", "--off")[0]["folder"] is None
