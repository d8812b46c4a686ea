from pathlib import Path

import pytest

from index.importing.naming import Naming
from index.importing.sources import ProductFrom


def skus(names, rule="auto", known=(), top="/in"):
    return Naming([Path(top, f"{name}.jpg") for name in names], [Path(top)], known).skus(ProductFrom(rule))


def check(case, rule="auto", known=()):
    """`name > SKU`, or a name that is its own SKU. Adding the same files again must give the same."""
    pairs = [each.split(" > ") for each in case.split(", ")]
    names, right = [pair[0] for pair in pairs], [pair[-1] for pair in pairs]
    assert skus(names, rule, known) == right
    assert skus(names, rule, [*known, *right]) == right


@pytest.mark.parametrize(
    "case",
    [
        "arctic_closeup > arctic, arctic_scene > arctic, arctic_sand_closeup > arctic_sand, oak-n_full > oak-n",
        "Nero, Nero-2 > Nero, Nero (2) > Nero, Nero_F1 > Nero, Nero close-up 2 > Nero, Nero - Copy > Nero",
        "Nero_01 > Nero, Nero_02 > Nero, Oak-1 > Oak, Oak-2 > Oak, Ash-2 > Ash",
        "Nero front > Nero, Nero side > Nero, Nero kitchen > Nero, Sea Side, Kitchen White",
        "Nero_closeup > Nero, Nero_2_closeup > Nero_2, Nero_2",
        "TL-1001_1 > TL-1001, TL-1001-2 > TL-1001, TL 1002 (2) > TL 1002, TL-1003, TL-1003-GR, AB-F12",
        "MAR-01, MAR-02, MAR-03_2 > MAR-03, MAR-04_closeup > MAR-04, Metro 75, GK05-30, GK05-60",
        "AB 100 GR_1 > AB 100 GR, AB 100 WH_1 > AB 100 WH, 610010001234_02 > 610010001234, 12.345_a > 12.345",
        "GNB11 BLANCO_F1 > GNB11, GNB11_02 > GNB11, GAU01-1 > GAU01, GAU01-2_detail > GAU01",
        "P12, P13, Tile-001, Tile-002, A-1, A-2, 2012-1 > 2012, 2012-2 > 2012",
        "GK05 Beige, GK05 Grey, Dune 60x60, Dune 30x60, 60x60 Carrara, 60x60 Nero",
        "IMG_0001, IMG_0002, DSC00012, 20250301_101500, 20250301_101512, PXL_20250301_101500123, image-1, image-2",
        "WhatsApp Image 2025-03-01 at 10.15.00, WhatsApp Image 2025-03-01 at 10.15.00 (1), IMG-20250301-WA0001, 1, 2",
        "DCIM/100CANON/IMG_1 > IMG_1, DCIM/100CANON/IMG_2 > IMG_2, 2025-03-01/IMG_3 > IMG_3",
        "Carrara/1 > Carrara, Carrara/front > Carrara, Nero/IMG_0412 > Nero, Nero/High res/001 > Nero",
        "GNB11/GNB11-1 > GNB11, GNB11/blanco > GNB11, tile-01/tile-01 > tile-01, tile-02/tile-02 0 > tile-02",
        "Marble/Carrara > Carrara, Marble/Nero > Nero, Dune/Dune Grey > Dune Grey, MAR/MAR-01 > MAR-01",
        "Oak/natural > Oak natural, Ash/natural > Ash natural, Acme/1001 > Acme 1001, Best/1001 > Best 1001",
        "Marble/White/1 > Marble White, Wood/White/1 > Wood White, Oak/60x60/1 > Oak 60x60, Ash/30x60/1 > Ash 30x60",
        "swatches/Nero > Nero, Room scenes/Nero > Nero, 60x60/GNB11_1 > GNB11, 60x60/GNB11_2 > GNB11",
        "1/photo > 1, 2/photo > 2, 007_1 > 007, 007_2 > 007",
        "100CANON/IMG_1 > 100CANON IMG_1, 101CANON/IMG_1 > 101CANON IMG_1, old/Nero > old Nero, new/Nero > new Nero",
        "Metro 10 x 10, Metro 10 x 20, Metro 10 x 20_2 > Metro 10 x 20, Cotto_5_X_5, Cotto_5_X_10",
        "Oak/Grey/1 > Oak Grey, Ash/Grey/2 > Ash Grey, Oak/natural_1 > Oak natural, Ash/natural_2 > Ash natural",
        "Spring25/Carrara > Carrara, Spring25/Nero > Nero, Q3/Onyx > Onyx, R11/Sand > Sand, SS2025/Aspen > Aspen",
        "Ocean View, Split, Split Face, Split Face_2 > Split Face, Nero face 1 > Nero, GNB11_face > GNB11",
        "Calacatta Gold 12x24, Calacatta_Gold_12x24_2 > Calacatta Gold 12x24",
        ", ".join(f"wood-{number:02}" for number in range(1, 21)),
        ", ".join(f"K2-{number}" for number in range(100)),
    ],
)
def test_the_automatic_rule(case):
    check(case)


@pytest.mark.parametrize(
    ("case", "known"),
    [
        ("GK05-3060_1 > GK05-3060, GK05-2, gk05 beige > GK05, GK05-6060", ["GK05", "GK05-3060", "GK05-2"]),
        ("arctic_scene > Arctic, arctic_sand_scene > arctic_sand, sea_side_2 > Sea Side", ["Arctic", "Sea Side"]),
        ("Dune beige TL-1001 front > TL-1001, AB_12 > AB/12, TL-10012", ["TL-1001", "AB/12"]),
        ("Nero/polished > Nero, Nero/A1 > A1, Slate/1 > Slate, 1", ["Nero", "1"]),
        ("100 Carrara > 100, 100_2 > 100, Metro 10 x 20, 1001 Dune > 1001", ["100", "Metro 10", "1001"]),
        ("Metro-2, a1/T1 > T1, b1/T1 > T1", ["Metro-1", "T1"]),
    ],
)
def test_an_existing_sku_wins(case, known):
    check(case, known=known)


@pytest.mark.parametrize(
    ("rule", "case"),
    [
        ("first-word", "GNB11 BLANCO_F1 > GNB11, GNB11_02 > GNB11, GNB11-3 > GNB11, GNB11-BLANCO-F1 > GNB11"),
        ("first-word", "_007 > 007, --, Nero-Gold-1 > Nero, Nero 600x600 > Nero, OAK 60x60 > OAK"),
        ("first-word", "TL-1001_1 > TL-1001, TL 1002 Dune > TL 1002, GK05-3060, AB-CD-12, IMG_4021, IMG_4022"),
        ("file", "x/Rose\u0301 2.5 > Rosé 2.5, caf\udce9 > caf\ufffd, Nero_closeup"),
        ("file", "Carrara/1 > Carrara 1, Slate/1 > Slate 1, Slate/2 > Slate 2, jpg/T1 > T1, png/T1 > T1"),
        ("folder", "Oak/images/1 > Oak, Ash/images/2 > Ash, Oak/Grey/1 > Oak Grey, Ash/Grey/2 > Ash Grey"),
        ("folder", "GNB11/1 > GNB11, GNB11/more/../2 > GNB11, Acme/GNB11/1 > GNB11"),
    ],
)
def test_the_plain_rules(rule, case):
    check(case, rule)


def test_a_folder_that_is_added_alone_names_its_numbered_photos_but_not_a_cameras(tmp_path, monkeypatch):
    assert skus(["1", "2", "IMG_1", "IMG_2"], top="/Carrara") == ["Carrara", "Carrara", "IMG_1", "IMG_2"]
    monkeypatch.chdir(tmp_path)
    assert skus(["1"], "folder", top=".") == [tmp_path.name]
