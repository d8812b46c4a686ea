"""Finding a sheet's photos."""

from io import BytesIO

import pytest
from PIL import Image
from xlsxwriter import Workbook

from index.sheets.rows.mentions import mentions
from tests.support.clerk import errors, notes
from tests.support.shop import face, save
from tests.support.web_shop import png


@pytest.fixture
def folder(tmp_path):
    def with_files(*names, root=tmp_path / "delivery"):
        for design, name in enumerate(names):
            save(face(design), root / name)
        return root

    return with_files


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("https://x.test/a/Cr%C3%A8me%201.jpg?v=1,https://x.test/b.jpg#top", ["Crème 1.jpg", "b.jpg"]),
        ("Concrete, White.JPG; b 2.png | c", ["Concrete, White.JPG", "b 2.png", "c"]),
        ("C:\\Photos\\a#1.jpg\n../b.webp", ["a#1.jpg", "b.webp"]),
    ],
)
def test_a_cell_may_name_several(cell, names):
    assert [mention.path[-1] for mention in mentions(cell)] == names


def test_photos_are_found_by_name_in_any_case_and_the_missing_are_reported(clerk, folder):
    photos = folder("deep/er/Front.PNG", "back.png", "A1 spare.png", "B1/1.png", "B2/1.png", "x/2.png", "y/2.png")
    sheet = "SKU,Photo\nA1,front.png|back.webp|gone.jpg\nB2,1.png\nB3,1.png\nB4,y/2.png\nB5,2.png\nB1,\n"
    report = clerk.take(sheet, photos=photos)
    assert clerk.photos("A1") == ["Front.PNG", "back.png"]
    assert clerk.product("B1").photos[0].original != clerk.product("B2").photos[0].original
    found = {outcome.sku: (outcome.photos, outcome.missing_photos) for outcome in report.outcomes}
    assert found == {
        "A1": (2, ["gone.jpg"]),
        "B1": (1, []),
        "B2": (1, []),
        "B3": (0, ["1.png"]),
        "B4": (1, []),
        "B5": (0, ["2.png"]),
    }
    assert {outcome.status for outcome in clerk.plan(sheet, photos=photos).outcomes} == {"unchanged"}
    assert clerk.plan("SKU,Photo\nA1,FRONT.png\n").outcomes[0].missing_photos == []


def test_photos_are_found_by_sku_but_never_by_part_of_one(clerk, folder):
    clerk.take("SKU\nGC01-B\n")
    photos = folder("gc01.png", "GC01 white_2.png", "GC01/x.png", "GC010.png", "GC010/y.png", "GC01-B 1.png", "7/z.png")
    clerk.take("SKU,Photo\nGC01,renamed.jpg\n7,\n", photos=photos)
    assert sorted(clerk.photos("GC01")) == ["GC01 white_2.png", "gc01.png", "x.png"]
    assert clerk.photos("7") == ["z.png"]


def test_beside_the_sheet_only_a_name_or_a_distinctive_sku_counts(clerk, folder):
    folder("Photos/A1/x.png", "2024/beach.png", "Oak tree.png", "named.png", "far/far/away/A1.png", root=clerk.folder)
    clerk.take("SKU,Name,Photo\nA1,One,\n2024,Two,\nOAK,Three,\n7,Four,named.png\n")
    assert {sku: clerk.photos(sku) for sku in clerk.skus()} == {
        "A1": ["x.png"],
        "2024": [],
        "OAK": [],
        "7": ["named.png"],
    }


def test_a_neighbouring_folder_needs_more_than_its_files_names(clerk, folder):
    theirs = "Customers/A1 kitchen.png", "Customers/A1/x.png", "Pictures/Mrs Lee/A1.png", "Enquiries/front.png"
    folder(*theirs, "stock images/A1-1.png", "A1/2.png", "pack/back.png", root=clerk.folder)
    sheet = "SKU,Photo\nA1,\nA2,front.png|pack/back.png\n"
    report = clerk.take(sheet)
    assert (clerk.photos("A1"), clerk.photos("A2")) == (["2.png", "A1-1.png"], ["back.png"])
    assert report.notes[-1].startswith("3 pictures in “Customers”, “Pictures” are named after SKUs, but are not taken")
    assert clerk.plan(sheet, photos=clerk.folder / "Customers").outcomes[0].photos == 2


def test_pictures_in_cells_become_photos_once(clerk):
    def saved(*designs):
        with Workbook(path := clerk.folder / "stock.xlsx") as book:
            (page := book.add_worksheet()).write_column("A1", ["SKU", "A1", "A2"])
            for row, design in enumerate(designs, start=1):
                page.insert_image(
                    row, 1, "a.png", {"image_data": BytesIO(png(design)), "x_scale": 0.05, "y_scale": 0.05}
                )
        return path

    clerk.take(saved(1, 2))
    assert [outcome.status for outcome in clerk.plan(saved(1, 2)).outcomes] == ["unchanged"] * 2
    clerk.take(saved(3, 2))
    assert [len(clerk.photos(sku)) for sku in ("A1", "A2")] == [2, 1]


def test_an_unreadable_photo_fails_alone(clerk, folder):
    photos = folder("A1-1.png")
    (photos / "A1-2.png").touch()
    report = clerk.attempt("SKU,Qty\nA1,5\n", photos=photos)
    assert errors(report) == {2: "The photo A1-2.png cannot be used: the file is empty."}
    assert (clerk.photos("A1"), clerk.product("A1").quantity) == (["A1-1.png"], 5)


def taken(plan):
    return {each.sku: [photo.known_as.name for photo in each.new_photos] for each in plan.outcomes if each.new_photos}


@pytest.mark.parametrize(
    ("skus", "files", "right"),
    [
        ("T100 T200", "T100-T200/T100, T100-T200/T200", {"T100": ["T100.png"], "T200": ["T200.png"]}),
        ("METRO M1", "Metro/M1, Metro/front", {"METRO": ["front.png"], "M1": ["M1.png"]}),
        ("A1 B2", "A1 delivery/B2, A1 delivery/logo, A1 Nero/1", {"A1": ["1.png"], "B2": ["B2.png"]}),
        ("GK05 OAK 100", "GK05-3060, Oak Grey, 1000 Dune, 100_2", {"100": ["100_2.png"]}),
        ("AB/12 TL-1001", "AB-12, TL_1001", {"AB/12": ["AB-12.png"], "TL-1001": ["TL_1001.png"]}),
    ],
)
def test_skus_are_read_in_names_as_when_photos_are_added(clerk, folder, skus, files, right):
    photos = folder(*(f"{name}.png" for name in files.split(", ")))
    assert taken(clerk.plan("\n".join(["SKU", *skus.split()]), photos=photos)) == right


def test_a_path_finds_its_own_file_and_not_a_neighbours(clerk, folder):
    photos = folder("oak/grey.png", "oak/grey/1.png", "ash/grey/1.png", "white.png")
    cells = "ash/grey.png", "oak/grey/1.png", "ash/grey/1.png", "elm/grey/1.png", "oak/white.png", "ash/white.png"
    plan = clerk.plan("SKU,Photo\n" + "".join(f"A{at},{cell}\n" for at, cell in enumerate(cells)), photos=photos)
    found = [photo.source for outcome in plan.outcomes for photo in outcome.new_photos]
    assert (list(taken(plan)), found) == (["A1", "A2"], [photos / cell for cell in cells[1:3]])


def test_a_supplier_neither_takes_our_photo_nor_is_ignored_in_silence(clerk, folder):
    folder("T100.png", "new.png", root=clerk.folder)
    clerk.take("SKU,Name,Size\nT100,Carrara,60x60 cm\n")
    assert "Their photo is not taken" in notes(clerk.take("SKU,Price,Photo\nT100,5,new.png\n", supplier="Best"))
    for photos in (None, clerk.folder):
        clerk.take("SKU,Name,Size,Price\nT100,Oak plank,20x120 cm,5\n", supplier="Acme", photos=photos)
    assert (clerk.photos("T100"), clerk.photos("T100 (Acme)")) == (["T100.png"], [])


@pytest.mark.parametrize(("side", "count"), [(32, 0), (96, 2)])
def test_a_tiny_picture_on_several_rows_is_an_icon(clerk, side, count):
    Image.new("L", (side, side)).save(picture := BytesIO(), "PNG")
    with Workbook(path := clerk.folder / "stock.xlsx") as book:
        (page := book.add_worksheet()).write_column("A1", ["SKU", "A1", "A2"])
        for row in (1, 2):
            page.insert_image(row, 1, "new.png", {"image_data": picture, "x_scale": 0.1, "y_scale": 0.1})
    assert len(taken(clerk.plan(path))) == count
