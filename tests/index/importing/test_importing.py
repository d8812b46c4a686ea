import errno
import os
import shutil
import sqlite3
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from descriptors.registry import DESCRIPTORS
from descriptors.tasks import finish
from index.importing.arrivals import ArrivalStatus, ImportReport
from index.importing.photos import add_photos
from index.importing.sources import PhotoFile, ProductFrom
from index.model.errors import CatalogueError
from index.model.records import Details
from tests.support.shop import MEANS, add, adding, ask, face, remove, save, skus, stock_folder


def dump(catalogue):
    with catalogue.reading() as db:
        return list(db.conn.iterdump())


def stored_files(catalogue):
    return [path for path in (catalogue.folder / "photos").rglob("*") if path.is_file()]


def test_originals_are_kept_byte_for_byte_under_their_true_format(catalogue, tmp_path):
    source = save(face(0), tmp_path / "A1" / "face.png").rename(tmp_path / "A1" / "face.JPG")
    add(catalogue, source)
    [photo] = catalogue.products()[0].photos
    kept = catalogue.originals.path(photo.original)
    assert (kept.read_bytes(), kept.suffix, photo.file_name) == (source.read_bytes(), ".png", "face.JPG")


def test_adding_the_same_files_again_changes_nothing(catalogue, tmp_path):
    stock = stock_folder(tmp_path / "stock", 3, faces=2)
    assert [outcome.status for outcome in add(catalogue, stock)] == [ArrivalStatus.ADDED] * 6
    before = dump(catalogue)
    assert [outcome.status for outcome in add(catalogue, stock)] == [ArrivalStatus.DUPLICATE] * 6
    assert dump(catalogue) == before


def test_one_picture_under_two_skus_is_stored_once_and_belongs_to_both(catalogue, tmp_path):
    first = save(face(0), tmp_path / "in" / "SMALL.png")
    shutil.copy(first, tmp_path / "in" / "LARGE.png")
    outcomes = add(catalogue, tmp_path / "in", rule=ProductFrom.FILE)
    assert [outcome.status for outcome in outcomes] == [ArrivalStatus.ADDED] * 2
    assert len(stored_files(catalogue)) == 1
    assert skus(ask(catalogue, first)) == ["LARGE", "SMALL"]
    remove(catalogue, ["LARGE"])
    assert skus(ask(catalogue, first)) == ["SMALL"]


def test_first_words_in_any_case_make_one_product(catalogue, tmp_path):
    for number, name in enumerate(["GNB11 BLANCO_F1.jpg", "GNB11_02.jpg", "GNB11-3.jpg", "gnb11 side.jpg"]):
        save(face(0, number), tmp_path / "in" / name)
    outcomes = add(catalogue, tmp_path / "in", rule=ProductFrom.FIRST_WORD)
    assert {outcome.sku for outcome in outcomes} == {"GNB11"}
    assert [len(product.photos) for product in catalogue.products()] == [4]


def test_a_bad_file_fails_alone_and_leaves_nothing_behind(catalogue, tmp_path):
    good = [save(face(n), tmp_path / "in" / f"{name}.jpg") for n, name in enumerate("ace")]
    (tmp_path / "in" / "b.jpg").write_bytes(good[0].read_bytes()[:-300])
    (tmp_path / "in" / "d.txt").write_text("A delivery note")
    outcomes = add(catalogue, tmp_path / "in", tmp_path / "gone.jpg", rule=ProductFrom.FILE)
    causes = {outcome.file.name: outcome.error for outcome in outcomes if outcome.status is ArrivalStatus.FAILED}
    assert list(causes) == ["b.jpg", "d.txt", "gone.jpg"]
    assert all(
        word in cause for word, cause in zip(["incomplete", "not a picture", "exist"], causes.values(), strict=True)
    )
    assert len(stored_files(catalogue)) == catalogue.count() == 3
    assert [skus(ask(catalogue, photo))[0] for photo in good] == ["a", "c", "e"]


def test_a_cancelled_import_keeps_what_it_reported_and_continues(catalogue, tmp_path):
    stock = stock_folder(tmp_path / "stock", 12)
    task = adding(catalogue, [stock], reported := [])
    assert [next(task).done for _ in range(4)] == [0, 1, 2, 3]
    task.close()
    assert [product.details.sku for product in catalogue.products()] == [outcome.sku for outcome in reported]
    assert [outcome.status for outcome in add(catalogue, stock)] == [ArrivalStatus.DUPLICATE] * 3 + [
        ArrivalStatus.ADDED
    ] * 9


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_bytes(b"rot")])
def test_adding_a_photo_again_mends_its_stored_copy(catalogue, tmp_path, damage):
    add(catalogue, source := save(face(0), tmp_path / "A1" / "1.png"))
    damage(kept := stored_files(catalogue)[0])
    add(catalogue, source)
    assert kept.read_bytes() == source.read_bytes()


def test_only_the_chosen_descriptors_are_computed(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 1), descriptors=[MEANS])
    hashes = [catalogue.products()[0].photos[0].original.hash]
    assert [d.name for d in DESCRIPTORS.values() if not catalogue.features.missing(d, hashes)] == ["rgb-means"]


def test_a_display_only_photo_gets_no_features(catalogue, tmp_path):
    source = PhotoFile(save(face(0), tmp_path / "room.png"), Details(sku="A1", name="A1"), display_only=True)
    finish(add_photos(catalogue, [source], [MEANS], ImportReport()))
    [photo] = catalogue.products()[0].photos
    assert photo.display_only
    assert catalogue.features.missing(MEANS, [photo.original.hash])


@pytest.mark.parametrize("opening", [2, 4], ids=["hashing", "copying"])
@pytest.mark.parametrize("cause", [errno.EIO, errno.ENOENT])
def test_a_source_that_fails_part_way_fails_alone(catalogue, tmp_path, monkeypatch, opening, cause):
    files = [save(face(n), tmp_path / "in" / f"{name}.png") for n, name in enumerate("abc")]
    openings, really_open = count(1), Path.open

    def flaky(path, *arguments, **options):
        if path == files[1] and next(openings) == opening:
            raise OSError(cause, os.strerror(cause))
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", flaky)
    outcomes = add(catalogue, *files, rule=ProductFrom.FILE)
    assert [outcome.status for outcome in outcomes] == [ArrivalStatus.ADDED, ArrivalStatus.FAILED, ArrivalStatus.ADDED]
    assert outcomes[1].error == f"the file cannot be read: {os.strerror(cause).lower()}"
    assert len(stored_files(catalogue)) == 2


@pytest.mark.parametrize(
    ("failing", "error", "words"),
    [
        ("os.fsync", OSError(errno.ENOSPC, "No space left on device"), "no space left"),
        (
            "index.store.products.add_photo",
            sqlite3.OperationalError("attempt to write a readonly database"),
            "readonly",
        ),
    ],
)
def test_trouble_with_the_catalogues_disk_ends_the_import(catalogue, tmp_path, monkeypatch, failing, error, words):
    stock = stock_folder(tmp_path / "stock", 3)
    monkeypatch.setattr(failing, Mock(side_effect=error))
    with pytest.raises(CatalogueError, match=f"Nothing more can be saved in .*{words}"):
        add(catalogue, stock)
    assert catalogue.count() == 0
