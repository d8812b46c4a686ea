import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from app.service.backups import latest_backup
from app.service.shop import Shop
from descriptors.tasks import finish
from index.backups.backup import back_up
from index.backups.restore import restore
from index.model.errors import CatalogueError, DamagedDatabaseError
from index.model.records import SavedKind
from index.store.catalogue import Catalogue, is_catalogue
from index.store.saved_items import SavedItems
from tests.support.shop import MEANS, ask, face, remove, save, skus
from tests.support.two_shops import by_sku, entries, findings, repack, saved, spoil_table, stocked


def test_a_backup_file_is_the_whole_catalogue(supplier, tmp_path):
    SavedItems(supplier, SavedKind.STUDY).save("Mine", b"study")
    remove(supplier, ["TER-01"])
    assert finish(restore(tmp_path / "new", saved(supplier))).former is None
    with Catalogue(tmp_path / "new") as new:
        assert (new.products(), findings(new)) == (supplier.products(), [])
        assert SavedItems(new, SavedKind.STUDY).load("Mine") == b"study"
        new.undo(new.to_undo())
        assert new.features.missing(MEANS, [product.cover.original.hash for product in new.products()]) == []
        assert new.count() == 3


def test_it_is_of_one_moment_although_the_catalogue_is_in_use(supplier, tmp_path):
    task = back_up(supplier, path := tmp_path / "file")
    next(step for step in task if step.total)
    stocked(supplier, [3])
    assert not path.exists()
    finish(task)
    assert json.loads(entries(path)["swatchmatch.json"])["products"] == 3
    assert finish(restore(tmp_path / "new", path)).products == 3


def test_a_backup_replaces_only_another_backup_and_only_when_it_is_whole(supplier):
    before = (path := saved(supplier)).read_bytes()
    task = back_up(supplier, path)
    next(step for step in task if step.total)
    task.close()
    assert (path.read_bytes(), list(path.parent.glob("*.part"))) == (before, [])
    assert finish(back_up(stocked(supplier, [3]), path)).products == 4
    with pytest.raises(CatalogueError, match="is not a backup file"):
        finish(back_up(supplier, supplier.folder / "catalogue.db"))


def test_a_rotten_photo_is_named_by_a_backup_and_mended_by_a_restore(supplier, tmp_path):
    good = saved(supplier)
    supplier.originals.path(supplier.products()[0].cover.original).write_bytes(b"rot")
    assert finish(back_up(supplier, tmp_path / "later")).lost == ["GRA-01 0.png (GRA-01)"]
    supplier.close()
    finish(restore(supplier.folder, good))
    with Catalogue(supplier.folder) as mended:
        assert findings(mended) == []


def test_one_bad_photo_in_the_file_does_not_stop_a_restore(supplier, tmp_path):
    repack(path := saved(supplier), {f"photos/{supplier.products()[0].cover.original.hash}.png": b"rot"})
    restored = finish(restore(tmp_path / "new", path))
    assert (restored.products, restored.lost) == (3, ["GRA-01 0.png (GRA-01)"])


def test_what_was_there_is_kept_and_no_id_is_used_again(supplier, tmp_path, monkeypatch):
    monkeypatch.setattr("index.store.presence.WAIT_FOR_OTHERS_SECONDS", 0)
    path, photo = saved(supplier), save(face(3), tmp_path / "query.png")
    later = stocked(supplier, [3]).products()
    [newest, *_] = skus(ask(supplier, photo))
    with pytest.raises(CatalogueError, match="open in another window"):
        finish(restore(supplier.folder, path))
    supplier.close()
    former = finish(restore(supplier.folder, path)).former
    with Catalogue(supplier.folder) as restored:
        assert newest not in skus(ask(restored, photo))
        assert ("photos", "note") in findings(restored, repair=True)
        assert max(each.id for each in stocked(restored, [4]).products()) > max(each.id for each in later)
    finish(restore(supplier.folder, former))
    with Catalogue(supplier.folder) as again:
        assert (again.products(), skus(ask(again, photo))[0]) == (later, newest)


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"rubbish" * 1000),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "spoilt": lambda path: spoil_table(path, "products"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_noticed_kept_and_restored(supplier, damage):
    finish(Shop(supplier).back_up_if_due(datetime.now()))
    before = supplier.products()
    lost_id = max(product.id for product in stocked(supplier, [3]).products())
    supplier.close()
    DAMAGE[damage](path := supplier.folder / "catalogue.db")
    remains = path.read_bytes() if path.exists() else b""
    assert is_catalogue(supplier.folder)
    with (
        pytest.raises(DamagedDatabaseError, match=r"is damaged|is missing or empty"),
        Catalogue(supplier.folder) as damaged,
    ):
        damaged.products()
    former = finish(restore(supplier.folder, latest_backup(supplier.folder).path)).former
    assert ((former / "catalogue.db").read_bytes() if former else b"") == remains
    with Catalogue(supplier.folder) as restored:
        assert restored.products() == before
        assert max(product.id for product in stocked(restored, [4]).products()) > lost_id


def test_changes_that_a_killed_program_left_in_the_log_are_kept_too(supplier, tmp_path):
    path = saved(supplier)
    remove(supplier, ["GRA-01"])
    killed = shutil.copytree(supplier.folder, tmp_path / "killed")
    former = finish(restore(killed, path)).former
    with Catalogue(killed) as restored:
        assert (restored.count(), findings(restored)) == (3, [])
    finish(restore(tmp_path / "elsewhere", former))
    with Catalogue(tmp_path / "elsewhere") as elsewhere:
        assert (list(by_sku(elsewhere)), findings(elsewhere)) == (["MAR-01", "TER-01"], [])
