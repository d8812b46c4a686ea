import stat
import struct
from datetime import datetime
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from descriptors.tasks import finish
from index.importing import zips
from index.model.errors import InvalidError


def zipped(path, *names, content=b"picture", method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as packed:
        for name in names:
            packed.writestr(name, content)
    return path


def unpacked(path):
    into = path.parent / "scratch" / "into"
    files = finish(zips.unpack(path, into))
    assert set(files) == {each for each in path.parent.rglob("*") if each.is_file()} - {path}
    return [file.relative_to(into).as_posix() for file in files]


def patch_listing(path, offset, value):
    content = bytearray(path.read_bytes())
    start = content.index(b"PK\1\2") + offset
    content[start : start + len(value)] = value
    path.write_bytes(content)


def test_a_plain_zip_is_told_from_a_workbook_and_a_backup(tmp_path):
    assert zips.is_zip(zipped(tmp_path / "download", "a.jpg"))
    for mark in ("[Content_Types].xml", "mimetype", "swatchmatch.json"):
        assert not zips.is_zip(zipped(tmp_path / "other.zip", mark))
    for name in ("cut.zip", "cut.xlsx"):
        (tmp_path / name).write_bytes(b"PK\3\4")
        assert zips.is_zip(tmp_path / name) == (name == "cut.zip")
    assert not zips.is_zip(tmp_path)
    assert not zips.is_zip(tmp_path / "gone.zip")


def test_sheets_are_named_as_they_are_unpacked(tmp_path):
    path = zipped(tmp_path / "a.zip", "a.jpg", "lists\\Prices?.XLSX", "~$Prices.xlsx", "__MACOSX/b.csv", "readme.txt")
    assert zips.sheets_in(path) == ["lists/Prices_.XLSX"]
    assert unpacked(path) == ["a.jpg", "lists/Prices_.XLSX", "readme.txt"]


@pytest.mark.parametrize(
    ("names", "places"),
    [
        (["../a.jpg", "/b.jpg", "C:\\c.jpg", "x/.. /..\\d.jpg", "D:e"], ["a.jpg", "b.jpg", "c.jpg", "x/d.jpg", "D_e"]),
        (["NUL.jpg", "com1/a.jpg", "Concrete.jpg", "b.jpg. "], ["NUL_.jpg", "com1_/a.jpg", "Concrete.jpg", "b.jpg"]),
        (["A/t.jpg", "a/T.jpg", "a/t (2).jpg", "a"], ["A/t.jpg", "A/T (2).jpg", "A/t (2) (2).jpg", "a (2)"]),
        (["x/", ".hidden/a.jpg", "#recycle/a.jpg", "x/._a.jpg", "./x/a.jpg"], ["x/a.jpg"]),
        (["é" * 300 + ".jpg"], ["é" * 80 + ".jpg"]),
    ],
)
def test_every_file_gets_a_sound_place_inside_the_folder(tmp_path, names, places):
    assert unpacked(zipped(tmp_path / "a.zip", *names)) == places


def test_links_are_passed_over_and_times_are_kept(tmp_path):
    link = ZipInfo("link.jpg")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    path = zipped(tmp_path / "a.zip", link, ZipInfo("a.jpg", (2021, 3, 4, 5, 6, 8)))
    [file] = finish(zips.unpack(path, tmp_path / "into"))
    assert (file.name, datetime.fromtimestamp(file.stat().st_mtime)) == ("a.jpg", datetime(2021, 3, 4, 5, 6, 8))


def test_names_in_utf8_need_not_say_so(tmp_path):
    patch_listing(path := zipped(tmp_path / "a.zip", "grès.csv"), 8, b"\0\0")
    assert zips.sheets_in(path) == ["grès.csv"]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"MOST_ENTRIES": 1}, "limit of 1 files"),
        ({"_MOST_LISTING_BYTES": 60}, "limit of 50,000 files"),
        ({"MOST_DEPTH": 1}, "more than 1 deep"),
        ({"MOST_FILE_BYTES": 999}, "for one file"),
        ({"MOST_BYTES": 999}, "it unpacks to"),
        ({"ANY_INFLATION_BYTES": 0}, "it unpacks to"),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_anything_is_written(tmp_path, monkeypatch, limits, cause):
    path = zipped(tmp_path / "a.zip", "a.jpg", "x/b.jpg", content=bytes(1_000_000))
    for name, limit in limits.items():
        monkeypatch.setattr(zips, name, limit)
    with pytest.raises(InvalidError, match=cause):
        unpacked(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [(8, b"\1\0", "needs a password"), (24, struct.pack("<I", 10), "a.jpg is damaged"), (0, b"XX", "cut short")],
)
def test_an_encrypted_or_damaged_zip_is_explained(tmp_path, offset, value, cause):
    patch_listing(path := zipped(tmp_path / "a.zip", "a.jpg", content=bytes(100_000)), offset, value)
    with pytest.raises(InvalidError, match=cause):
        unpacked(path)
    assert sum(file.stat().st_size for file in tmp_path.rglob("*.jpg")) <= 10


def test_an_unusual_method_is_named_as_such(tmp_path):
    with pytest.raises(InvalidError, match="unusual way"):
        unpacked(zipped(tmp_path / "a.zip", "a.jpg", method=ZIP_BZIP2))
