"""Backup files come from outside."""

import hashlib
import json
import shutil
import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pytest

from descriptors.tasks import finish
from index.backups.restore import restore
from index.model.errors import CatalogueError
from index.sharing.merge import merge
from index.store.catalogue import Catalogue
from tests.support.shop import MEANS, ask, face, save, skus
from tests.support.two_shops import entries, every_file, repack, saved, stocked, tamper


@pytest.fixture(scope="module")
def good_file(tmp_path_factory):
    with Catalogue(tmp_path_factory.mktemp("good") / "supplier") as supplier:
        return saved(stocked(supplier, 3))


@pytest.fixture
def file(good_file, tmp_path):
    return shutil.copy(good_file, tmp_path / "theirs.swatchmatch")


@pytest.fixture
def refused(catalogue, file, tmp_path):
    def refused(cause, by_restore_too=True):
        with pytest.raises(CatalogueError, match=f"{file.name} cannot be used: .*{cause}"):
            finish(merge(catalogue, file))
        assert (catalogue.count(), list(catalogue.originals.files())) == (0, [])
        if by_restore_too:
            with pytest.raises(CatalogueError, match=cause):
                finish(restore(tmp_path / "new", file))
            assert not any(every_file(tmp_path / "new").values())

    return refused


def first_photo(file):
    return next(name for name in entries(file) if name.startswith("photos/"))


@pytest.mark.parametrize("name", ["../out.txt", "{}/out.txt", "photos/../../out.txt", "..\\out.txt", "features/.."])
def test_a_name_that_leaves_the_folder(file, refused, name, tmp_path):
    repack(file, {name.format(tmp_path): b"x"})
    refused("has no place")
    assert not list(tmp_path.rglob("out.txt"))


def test_a_link(file, refused):
    link = ZipInfo(f"photos/{'0' * 64}.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with ZipFile(file, "a") as packed:
        packed.writestr(link, "../catalogue.db")
    refused("is a link")


@pytest.mark.parametrize("keep", [0, 0.9])
def test_a_file_that_is_cut_short(file, refused, keep):
    file.write_bytes(file.read_bytes()[: int(keep * file.stat().st_size)])
    refused("cut short")


def test_a_size_past_the_limit(file, refused):
    with ZipFile(file, "a") as packed:
        packed.writestr(name := f"photos/{'0' * 64}.png", b"x")
        packed.getinfo(name).file_size = 2_000_000_001
    refused("the most is 2,000,000,000")


def test_a_file_that_inflates_beyond_reason(file, refused, monkeypatch):
    monkeypatch.setattr("index.archives.limits.ANY_INFLATION_BYTES", 0)
    repack(file, {"features/zeros": bytes(10_000_000)}, compression=ZIP_DEFLATED)
    refused("unpacks to")


def test_a_packing_whose_inflation_cannot_be_bounded(file, refused):
    repack(file, {}, compression=ZIP_BZIP2)
    refused("unusual way")


@pytest.mark.parametrize("limit", ["ENTRIES", "PRODUCTS", "ROWS"])
def test_a_count_past_the_limit(refused, monkeypatch, limit):
    monkeypatch.setattr(f"index.archives.limits.{limit}", 2)
    refused("the most is 2")


@pytest.mark.parametrize(("said", "cause"), [({"swatchmatch": 2}, "newer"), ({"made_at": 5}, "cannot be read")])
def test_an_odd_manifest(file, refused, said, cause):
    repack(file, {"swatchmatch.json": json.dumps(json.loads(entries(file)["swatchmatch.json"]) | said)})
    refused(cause)


def test_a_photo_that_is_not_the_one_named(file, refused):
    repack(file, {first_photo(file): b"other"})
    refused("is not the photo", by_restore_too=False)


def test_a_photo_that_is_no_picture(file, refused):
    content = hashlib.sha256(b"text").hexdigest()
    tamper(file, f"UPDATE originals SET hash = '{content}' WHERE id = 3")
    repack(file, {f"photos/{content}.png": b"text"})
    refused("not a picture", by_restore_too=False)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('catalogue', 'format_999')", "newer"),
        ("CREATE TRIGGER t AFTER INSERT ON photos BEGIN DELETE FROM batches; END", "not laid out"),
        ("DROP TABLE batches; CREATE VIEW batches AS SELECT 1", "not laid out"),
        ("ALTER TABLE products ADD COLUMN more AS (1)", "not laid out"),
        ("UPDATE originals SET hash = '../../' || id", "originals"),
        ("UPDATE originals SET suffix = '/../x.png'", "originals"),
        ("UPDATE originals SET stamp = '../x'", "originals"),
        ("UPDATE products SET width_mm = 'wide'", "products"),
        ("UPDATE products SET width_mm = 9e999", "products"),
        ("UPDATE products SET name = x'00'", "products"),
        ("UPDATE products SET name = CAST(x'ff' AS TEXT)", "no sense"),
        ("UPDATE products SET price = '1e999999'", "no sense"),
        ("UPDATE products SET fields = '[1]'", "no sense"),
        ("UPDATE products SET sku = 'same'", "no sense"),
        ("UPDATE photos SET id = id + 1e12", "photos"),
        ("UPDATE photos SET product_id = 99", "damaged"),
        ("""UPDATE steps SET other_side = '{"sku = 1, name": 2}'""", "steps"),
    ],
)
def test_an_odd_database(file, refused, script, cause):
    tamper(file, script)
    refused(cause)


def test_a_very_long_text_is_not_merged_but_does_not_cost_its_owner_the_backup(file, refused, tmp_path):
    tamper(file, "UPDATE products SET name = hex(zeroblob(100001))")
    refused("products", by_restore_too=False)
    assert finish(restore(tmp_path / "new", file)).products == 3


@pytest.mark.parametrize("numbers", [[1, 1], [np.nan, 0, 0], [np.inf, 0, 0], [-1, 0, 0], [1e30, 0, 0]], ids=str)
def test_unusable_vectors_are_computed_again(catalogue, file, numbers, tmp_path):
    content = first_photo(file)[7:71]
    repack(file, {f"features/{MEANS.identity}": bytes.fromhex(content) + np.array(numbers, "<f4").tobytes()})
    finish(merge(catalogue, file))
    assert catalogue.features.missing(MEANS, [content])
    assert skus(ask(catalogue, save(face(0), tmp_path / "query.png")))[0] == "GRA-01"
