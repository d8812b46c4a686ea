import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageOps

from descriptors.pictures import reading
from descriptors.pictures.reading import Region, read_picture
from tests.support.picture_files import colour_error, encoded, exif, stone

STONE = stone()


def stored_as(pixels, orientation):
    """The pixels as a camera held that way stores them, by Pillow's reckoning."""
    image = Image.fromarray(pixels)
    image.info["exif"] = exif({6: 8, 8: 6}.get(orientation, orientation))
    return np.asarray(ImageOps.exif_transpose(image))


@pytest.mark.parametrize(
    ("form", "options"),
    [("PNG", {}), ("BMP", {}), ("TIFF", {}), ("TIFF", {"compression": "tiff_lzw"}), ("WEBP", {"lossless": True})],
)
def test_lossless_forms_are_exact(form, options):
    picture = read_picture(encoded(STONE, form, **options))
    assert np.array_equal(picture.pixels, STONE)
    assert picture.pixels.dtype == np.uint8
    assert picture.is_whole


@pytest.mark.parametrize(
    ("form", "options"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("WEBP", {}), ("AVIF", {}), ("HEIF", {})]
)
def test_lossy_forms_are_close(form, options):
    assert colour_error(read_picture(encoded(STONE, form, **options)).pixels, STONE) < 2


@pytest.mark.parametrize("form", ["MPO", "TIFF", "PNG", "WEBP", "AVIF"])
def test_only_the_first_frame_is_read(form):
    file = encoded(STONE, form, save_all=True, append_images=[Image.fromarray(stone(seed=1))])
    assert colour_error(read_picture(file).pixels, STONE) < 2


def test_a_motion_photos_video_is_ignored():
    file = encoded(STONE, "JPEG")
    assert np.array_equal(read_picture(file + b"\0\0\0\x18ftypmp42" * 99).pixels, read_picture(file).pixels)


@pytest.mark.parametrize("name", ["UPPER.JPG", "download.jfif", "no suffix", "Rosé 花崗岩 #2 100%.jpg"])
@pytest.mark.parametrize("form", ["WEBP", "TIFF", "HEIF"])
def test_a_file_reads_as_its_bytes_do_whatever_its_name(tmp_path, name, form):
    file = encoded(STONE, form)
    (tmp_path / name).write_bytes(file)
    assert np.array_equal(read_picture(tmp_path / name).pixels, read_picture(file).pixels)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
def test_pictures_and_regions_are_upright(form, orientation):
    file = encoded(stored_as(STONE, orientation), form, exif=exif(orientation))
    assert colour_error(read_picture(file).pixels, STONE) < 2
    assert colour_error(read_picture(file, region=Region(8, 4, 40, 24)).pixels, STONE[4:28, 8:48]) < 2.5


@pytest.mark.parametrize("damaged", [b"Exif\0\0nonsense", exif(6)[:18], exif(0), exif(9)])
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_damaged_exif_counts_as_none(form, damaged):
    assert colour_error(read_picture(encoded(STONE, form, exif=damaged)).pixels, STONE) < 2


@pytest.mark.parametrize("form", ["BMP", "JPEG", "WEBP"])
@pytest.mark.parametrize("area", [60 * 40, 300 * 200])
def test_a_large_picture_is_reduced_to_about_the_area(form, area):
    picture = read_picture(encoded(stone(1501, 1030), form, method=0), area=area)
    width, height = picture.size
    assert 0.7 * area <= width * height <= 1.02 * area
    assert width / height == pytest.approx(1501 / 1030, rel=0.02)
    assert colour_error(picture.pixels, stone(width, height)) < 2


def test_reducing_averages_fine_detail():
    chequers = (np.indices((1100, 1100)).sum(axis=0) % 2).astype(bool)
    assert np.abs(read_picture(encoded(chequers), area=100 * 100).pixels - 127.5).max() < 4


@pytest.mark.parametrize("size", [(40_000, 16), (16, 40_000)])
def test_a_long_thin_picture_keeps_its_shape(size):
    picture = read_picture(encoded(Image.new("L", size, 90)), area=10_000)
    assert sorted(picture.size) == [2, 5000]
    assert (picture.pixels == 90).all()


def test_a_region_is_cut_before_reducing():
    noise = np.random.default_rng(0).integers(0, 256, (600, 800, 3), dtype=np.uint8)
    picture = read_picture(encoded(noise, "BMP"), region=Region(700, 30, 50, 40), area=50 * 50)
    assert np.array_equal(picture.pixels, noise[30:70, 700:750])


def test_a_region_of_a_turned_jpeg_that_decodes_small():
    large = stone(1200, 800)
    file = encoded(stored_as(large, 6), "JPEG", exif=exif(6))
    picture = read_picture(file, region=Region(600, 80, 480, 320), area=120 * 80)
    assert colour_error(picture.pixels, np.asarray(Image.fromarray(large[80:400, 600:1080]).reduce(4))) < 2


def test_a_region_is_clipped_to_the_picture():
    assert np.array_equal(read_picture(encoded(STONE), region=Region(-10, 40, 50, 500)).pixels, STONE[40:, :40])


def test_threads_get_the_same_pixels():
    files = [encoded(STONE, form) for form in ("JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF")] * 4
    with ThreadPoolExecutor(6) as pool:
        for file, picture in zip(files, pool.map(read_picture, files), strict=True):
            assert np.array_equal(picture.pixels, read_picture(file).pixels)


@pytest.mark.parametrize(
    ("form", "options", "waits"), [("PNG", {}, True), ("JPEG", {"progressive": True}, True), ("JPEG", {}, False)]
)
def test_huge_pictures_take_turns_unless_they_decode_small(monkeypatch, form, options, waits):
    turn, held, load = threading.Lock(), [], reading.load
    monkeypatch.setattr(reading, "_HUGE_AREA", 5000)
    monkeypatch.setattr(reading, "_ONE_HUGE_PICTURE", turn)
    monkeypatch.setattr(reading, "load", lambda image: (held.append(turn.locked()), load(image)))
    read_picture(encoded(STONE, form, **options), area=400)
    assert set(held) == {waits}
    assert not turn.locked()
