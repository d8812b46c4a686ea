"""No backup is lost to a worse one, and what it holds can be had back."""

import os
import shutil
import tempfile
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from app.service import backups
from app.service.shop import Shop
from descriptors.tasks import finish
from index.archives.archive import manifest_of
from index.backups.backup import back_up
from index.backups.restore import restore
from index.backups.second_place import back_up_there
from index.model.errors import BetterBackupError, ConflictError, InvalidError, UnavailableError
from index.store.catalogue import Catalogue
from tests.support.shop import MEANS, ask, face, save, skus
from tests.support.two_shops import by_sku, edit, findings, repack, run_sql, saved, stocked


def lose_photos(catalogue):
    shutil.rmtree(catalogue.folder / "photos")


def spoil_a_photo(catalogue):
    next(catalogue.originals.files()).write_bytes(b"spoilt")


@pytest.mark.parametrize("mishap", [lose_photos, spoil_a_photo])
def test_the_only_good_copy_stays_and_mends_the_photos_alone(supplier, mishap):
    before = (path := saved(supplier)).read_bytes()
    edit(supplier, "GRA-01", name="Later work")
    mishap(supplier)
    with pytest.raises(BetterBackupError):
        finish(back_up(supplier, path))
    assert path.read_bytes() == before
    revision = supplier.revision()
    assert finish(backups.mend_photos(Shop(supplier), path)) in (1, 3)
    assert (findings(supplier), supplier.revision(), by_sku(supplier)["GRA-01"].details.name) == (
        [],
        revision,
        "Later work",
    )
    assert finish(back_up(supplier, path)).photos == 3


def test_a_branch_that_began_as_a_copy_leaves_head_offices_backup(folder, tmp_path):
    with Catalogue(folder) as head:
        before = (path := saved(head)).read_bytes()
    with (
        Catalogue(shutil.copytree(folder, tmp_path / "branch")) as branch,
        pytest.raises(ConflictError, match="another catalogue"),
    ):
        finish(back_up(branch, path))
    assert path.read_bytes() == before


def test_a_catalogue_that_was_put_back_leaves_the_later_backup(folder):
    with Catalogue(folder) as shop:
        earlier = saved(shop)
        edit(shop, "GRA-01", name="Later work")
        later = saved(shop)
    finish(restore(folder, earlier))
    with Catalogue(folder) as shop:
        finish(back_up(shop, earlier))
        with pytest.raises(ConflictError, match="may hold more"):
            finish(back_up(shop, later))


def test_a_backup_of_format_3_is_replaced_only_if_there_has_been_no_restore(folder):
    with Catalogue(folder) as shop:
        first, second = saved(shop), saved(shop)
        for path in (first, second):
            repack(path, {"swatchmatch.json": replace(manifest_of(path), token="").text()})
        finish(back_up(shop, first))
    finish(restore(folder, first))
    with Catalogue(folder) as shop, pytest.raises(ConflictError, match="may hold more"):
        finish(back_up(shop, second))


def test_no_copy_of_the_database_is_in_the_temporary_folder_and_a_dead_draft_is_swept(supplier, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    dead, theirs = tmp_path / f".{'0' * 32}.part", tmp_path / ".download.part"
    for draft in (dead, theirs):
        draft.touch()
        os.utime(draft, (0, 0))
    seen = []
    finish(back_up(supplier, tmp_path / "shop.swatchmatch"), lambda _: seen.extend(temporary.iterdir()))
    assert (seen, dead.exists(), theirs.exists()) == ([], False, True)


@pytest.fixture
def disk(supplier, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    finish(backups.choose_second_place(Shop(supplier), disk))
    [own] = disk.iterdir()
    return own


def test_the_second_place_gets_each_days_backup_and_brings_a_dead_disk_back(supplier, disk, tmp_path):
    shop, tomorrow = Shop(stocked(supplier, [3])), datetime.now() + timedelta(1)
    assert shop.state().second_place.last_made.date() == datetime.now().date()
    finish(shop.back_up_if_due(tomorrow))
    assert shop.state().second_place.last_made == tomorrow
    finish(backups.restore(tmp_path / "new", disk.parent))
    with Catalogue(tmp_path / "new") as new:
        assert (new.products(), findings(new)) == (supplier.products(), [])
        finish(Shop(new).back_up_if_due(tomorrow))
        assert Shop(new).state().second_place.folder in set(disk.parent.iterdir()) - {disk}
    with pytest.raises(InvalidError, match="several catalogues"):
        finish(backups.restore(tmp_path / "newer", disk.parent))


def test_going_back_to_an_old_backup_keeps_the_second_place_and_its_backup_of_today(folder, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    with Catalogue(folder) as shop:
        old = saved(shop)
        finish(backups.choose_second_place(Shop(stocked(shop, [3])), disk))
        chosen = Shop(shop).state().second_place
    finish(restore(folder, old))
    with Catalogue(folder) as shop:
        finish(Shop(shop).back_up_if_due(datetime.now()))
        assert Shop(shop).state().second_place == chosen
    assert finish(backups.restore(folder, disk)).products == 4


def test_a_copy_that_rots_in_the_second_place_is_mended_within_a_month(supplier, disk):
    copy = next(disk.glob("photos/*/*"))
    sound = copy.read_bytes()
    copy.write_bytes(sound[::-1])
    for days in range(1, 31):
        finish(back_up_there(supplier, datetime.now() + timedelta(days)))
    assert copy.read_bytes() == sound


@pytest.mark.parametrize("mishap", [lose_photos, spoil_a_photo])
def test_the_second_place_keeps_a_photo_that_the_catalogue_loses(supplier, disk, mishap):
    mishap(supplier)
    finish(Shop(supplier).back_up_if_due(datetime.now() + timedelta(1)))
    finish(backups.mend_photos(Shop(supplier), disk))
    assert findings(supplier) == []


def test_a_disk_that_is_away_is_reported_and_not_made_up(supplier, disk):
    shop, last = Shop(supplier), Shop(supplier).state().second_place
    shutil.rmtree(disk)
    with pytest.raises(UnavailableError, match="Is its disk connected"):
        finish(shop.back_up_if_due(datetime.now() + timedelta(1)))
    assert (disk.exists(), shop.state().second_place, len(supplier.snapshots.listed())) == (False, last, 1)


@pytest.mark.parametrize("content", [b"x" * 4096, b"SQLite format 3\0" + b"\xff" * 500])
def test_a_damaged_lock_file_is_made_again(folder, content):
    (lock := folder / "in-use.lock").write_bytes(content)
    with Catalogue(folder) as shop:
        path = saved(shop)
    lock.write_bytes(content)
    assert finish(restore(folder, path)).products == 3


@pytest.mark.parametrize(
    "damage",
    ["numbers = zeroblob(12)", "numbers = x'0000003f0000003f0000003f'", "numbers = zeroblob(12), checksum = NULL"],
)
def test_a_changed_vector_is_noticed_and_costs_no_match(supplier, tmp_path, damage):
    granite = by_sku(supplier)["GRA-01"].cover.original.hash
    change = f"UPDATE features SET {damage} WHERE hash = '{granite}' AND descriptor = '{MEANS.identity}'"
    run_sql(supplier.folder / "vectors.db", change)
    assert findings(supplier) == [("features", "repairable")]
    assert skus(ask(supplier, save(face(0), tmp_path / "query.png")))[0] == "GRA-01"
    assert findings(supplier) == []
