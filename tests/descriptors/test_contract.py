"""What every descriptor in the registry promises."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from descriptors.distances import Distance
from descriptors.maps import coloured
from descriptors.pictures.picture import Picture
from descriptors.registry import DESCRIPTORS, named
from descriptors.settings import OneOf, Several
from descriptors.tasks import finish, on_every_core
from descriptors.variants import varied
from tests.descriptors.texture.surfaces import chipped, flat, in_grey, noise, stone

ROOT = Path(__file__).parents[2]

PICTURES = {
    "stone": stone(),
    "flat": flat((200, 120, 40), 80, 80),
    "black": flat(0, 80, 80),
    "white": flat(255, 80, 80),
    "flat grey": flat(128, 80, 80),
    "patterned grey": in_grey(stone().grey),
    "smallest": noise(16, 16),
    "wide strip": noise(16, 960),
    "tall strip": noise(960, 16),
    "one row": noise(1, 40),
    "one column": noise(40, 1),
    "no whole neighbourhood": Picture(noise(80, 80).pixels, np.indices((80, 80)).sum(axis=0) % 2 == 0),
    "one pixel of material": Picture(noise(20, 20).pixels, np.arange(400).reshape(20, 20) == 210),
}


@pytest.fixture(params=DESCRIPTORS)
def descriptor(request, quick_network):
    return DESCRIPTORS[request.param]


def described(descriptor, *pictures):
    return list(on_every_core(descriptor.describe, pictures))


@pytest.mark.parametrize("picture", PICTURES.values(), ids=PICTURES)
def test_any_picture_gives_a_finite_vector_at_no_distance_from_itself(descriptor, picture):
    vector, again = described(descriptor, picture, picture)
    assert (vector.shape, vector.dtype) == ((descriptor.length,), np.float32)
    assert np.isfinite(vector).all()
    assert (vector >= 0).all() or Distance.CHI_SQUARE not in descriptor.distances
    for distance in descriptor.distances:
        assert distance.between(vector, again[None]) == 0


@pytest.mark.parametrize("name", DESCRIPTORS)
def test_different_materials_are_apart(name):
    """With the real network."""
    finish((descriptor := DESCRIPTORS[name]).prepare())
    one, other = described(descriptor, stone(seed=1), stone(seed=2))
    for distance in descriptor.distances:
        assert distance.between(one, other[None]) > 1e-5


@pytest.mark.parametrize("shape", [(90, 100), (520, 600)], ids=["as it is", "reduced"])
def test_left_out_pixels_change_nothing(descriptor, shape):
    picture = chipped(noise(*shape))
    repainted = Picture(np.where(picture.mask[..., None], picture.pixels, 255 - picture.pixels), picture.mask)
    np.testing.assert_array_equal(*described(descriptor, repainted, picture))


def test_a_left_out_border_is_as_good_as_cut_off(descriptor):
    framed = stone(100, 110)
    inside = np.s_[7:-4, 3:-9]
    mask = np.zeros_like(framed.mask)
    mask[inside] = True
    np.testing.assert_allclose(
        *described(descriptor, Picture(framed.pixels, mask), Picture.whole(framed.pixels[inside])),
        rtol=1e-4,
        atol=1e-5,
    )


def test_the_layout_in_memory_changes_nothing(descriptor):
    picture = chipped(stone())
    by_columns = Picture(np.asfortranarray(picture.pixels), np.asfortranarray(picture.mask))
    np.testing.assert_array_equal(*described(descriptor, by_columns, picture))


def test_threads_get_the_same_vectors(descriptor):
    pictures = [noise(80 + seed, 100 - seed, seed) for seed in range(3)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(descriptor.describe, pictures))
    np.testing.assert_array_equal(together, [descriptor.describe(picture) for picture in pictures])


def test_it_is_named_and_documented(descriptor):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", descriptor.name)
    assert descriptor.summary.endswith(".")
    assert [other.label for other in DESCRIPTORS.values()].count(descriptor.label) == 1
    row = rf"^\| \[?`{descriptor.name}`\S* \| {re.escape(descriptor.label)} \| {descriptor.length} \|"
    assert re.search(row, (ROOT / "docs/reference/descriptors.md").read_text("utf-8"), re.MULTILINE), (
        "add a row to the table"
    )


def test_a_grey_descriptor_sees_only_the_grey(descriptor):
    if descriptor.is_grey:
        np.testing.assert_array_equal(*described(descriptor, stone(), Picture.whole(stone().grey[..., None])))
    else:
        with pytest.raises(ValueError, match="needs red, green and blue, not 5 bands"):
            descriptor.describe(Picture.whole(np.zeros((20, 20, 5), np.uint8)))


def extremes(setting):
    if isinstance(setting, Several):
        ends = extremes(setting.each)
        return [(end,) * setting.fewest for end in ends] if setting.fewest == 1 or not setting.rising else []
    return list(setting.choices) if isinstance(setting, OneOf) else [setting.least, setting.most]


def test_the_ends_of_each_setting_work_and_are_named(descriptor):
    assert varied(descriptor, **{key: descriptor.parameters[key] for key in descriptor.settings}) is descriptor
    for key, setting in descriptor.settings.items():
        for value in extremes(setting):
            variant = varied(descriptor, **{key: value})
            vector = variant.describe(chipped(noise(40, 44)))
            assert vector.shape == (variant.length,), variant.name
            assert np.isfinite(vector).all(), variant.name
            assert named(variant.name) == variant
            assert (variant.identity == descriptor.identity) == (value == descriptor.parameters[key])


@pytest.mark.parametrize("name", [name for name, descriptor in DESCRIPTORS.items() if descriptor.map])
def test_a_map_covers_any_picture(name):
    for picture in PICTURES.values():
        shown = coloured(DESCRIPTORS[name].mapped(picture), picture.mask)
        assert (shown.shape, shown.dtype) == (picture.pixels.shape, np.uint8)


def test_importing_the_registry_loads_no_heavy_library():
    script = "import sys, descriptors.registry; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"numba", "scipy", "skimage", "cv2", "onnxruntime", "huggingface_hub"} & set(loaded.stdout.split())
    assert not {"matplotlib", "sklearn", "tifffile"} & set(loaded.stdout.split())
