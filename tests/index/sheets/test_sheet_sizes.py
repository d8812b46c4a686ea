"""Sizes as lists give them, and their sense."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from index.model.errors import Doubt
from index.model.notation import DecimalMark, Notation
from index.model.sizes import read_length, read_size
from index.model.units import LengthUnit
from tests.support.clerk import notes

NONE = None, None, None


def sheet(headings, *rows):
    """With bars between the cells."""
    return "\n".join([f"SKU|{headings}", *(f"A{number}|{row}" for number, row in enumerate(rows, 1))]).replace(
        "|", "\t"
    )


@pytest.mark.parametrize(
    ("headings", "cells", "size"),
    [
        ("Size", "60x120 cm", (600, 1200, None)),
        ("Size", "600 \N{MULTIPLICATION SIGN} 1 200 \N{MULTIPLICATION SIGN} 9 mm", (600, 1200, 9)),
        ("Size", "7,5cm X 30cm x 8mm", (75, 300, 8)),
        ("Size", "100x100x8mm", (100, 100, 8)),
        ("Size", '12" x 24"', (304.8, 609.6, None)),
        ("Size", "12 in. W x 24 in. L", (304.8, 609.6, None)),
        ("Size", "300x300", (300, 300, None)),
        ("Size", "14x190x1900 mm", (190, 1900, 14)),
        ("Size", "190 x 14 x 1900", (190, 1900, 14)),
        ("Size", "3/4 x 2-1/4 x 48", (57.15, 1219.2, 19.05)),
        ("Size", '5mm x 7" x 48"', (177.8, 1219.2, 5)),
        ("Size", "12x24x3/8", (304.8, 609.6, 9.525)),
        ("Size", "20x10x5 cm", (200, 100, 50)),
        ("Size", "4 x 25 m", (4000, 25000, None)),
        ("Size (cm)", "60x120x9mm", (600, 1200, 9)),
        ("Size (cm)", "60x120x9", (600, 1200, 9)),
        ("Size (cm)", "60x60x2", (600, 600, 20)),
        ("Size (in)", "12x24x10", (304.8, 609.6, 10)),
        ("Size", "24x48 (60x120cm)", (600, 1200, None)),
        ("Size", "60x120/24x48", (600, 1200, None)),
        ("Size|Thickness", '60x60 cm|5/16"(8mm)', (600, 600, 8)),
        ("Size|Thickness", "60x60 cm|0.9", (600, 600, 9)),
        ("Size (in)|Thickness", "12x24|3/8", (304.8, 609.6, 9.525)),
        ("Size (in)|Thickness", "12x24|8", (304.8, 609.6, 8)),
        ("Size|Price/SF", "12x24|$3.10", (304.8, 609.6, None)),
        ("Size|Price/SF", "126x63|$45", (3200.4, 1600.2, None)),
        ("Size (in)", "1/2x12", (12.7, 304.8, None)),
        ("Size|Pcs/box|m2/box", "60x120|2|1.44", (600, 1200, None)),
        ("Width (in)", "1½", (38.1, None, None)),
        ("Width (mm)", "1.2 m", (1200, None, None)),
        ("Width (mm) (mm)", "600", (600, None, None)),
        ("length_cm", "29.7", (None, 297, None)),
        ("Thickness", "9E+00", (None, None, 9)),
        ("Size|Price/SF", "12x24|3.10", (304.8, 609.6, None)),
        ("Thickness", "9", (None, None, 9)),
        ("Thickness", "0", NONE),
    ],
)
def test_sizes_become_millimetres(clerk, headings, cells, size):
    assert notes(clerk.take(sheet(headings, cells))) == ""
    assert (clerk.size("A1"), clerk.details("A1").fields) == (size, {})


@pytest.mark.parametrize(
    ("heading", "cell", "size", "note"),
    [
        ("Size (in)", "12X24 FIELD", (304.8, 609.6, None), ""),
        ("Size", "Hex 20x23 cm", (200, 230, None), ""),
        ("Size", "60x60 cm - 20mm", (600, 600, 20), ""),
        ("Size", "1900x190x14/3mm", (1900, 190, 14), ""),
        ("Thickness", "14/3mm", (None, None, 14), ""),
        ("Thickness", "15mm / 4mm", (None, None, 15), ""),
        ("Thickness", "6.5mm/20mil", (None, None, 6.5), ""),
        ("Size", '3/4" x 3 1/4" x RL', (82.55, None, 19.05), ""),
        ("Size", "18 x 125mm x Random", (125, None, 18), ""),
        ("Size", "14x190mm", NONE, "may be a thickness"),
        ("Thickness", "20 mil", NONE, "not one size"),
        ("Size", "Random", NONE, "not one size"),
        ("Size", "190 x 400-1900 mm", NONE, "not one size"),
        ("Size (in)", "12x24, 24x24", NONE, "not one size"),
        ("Thickness", "0.75 - 1.25 INCH", NONE, "not one size"),
        ("Thickness", "2cm & 3cm", NONE, "not one size"),
        ("Size (mm)", "0.6x1.2", NONE, "No tile measures"),
        ("Size (m)", "60x120", NONE, "No tile measures"),
        ("Thickness (mm)", "900", NONE, "No tile measures"),
    ],
)
def test_a_cell_that_says_more_than_a_size_is_kept(clerk, heading, cell, size, note):
    said = notes(clerk.take(sheet(heading, cell)))
    assert note in said if note else not said
    assert (clerk.size("A1"), clerk.details("A1").fields) == (size, {heading: cell})


@pytest.mark.parametrize(("heading", "cell"), [("Size (cm)", "600x1200x9"), ("Size", "60x120x9 cm")])
def test_figures_too_large_for_their_unit_are_millimetres(clerk, heading, cell):
    assert "taken for millimetres" in notes(clerk.take(sheet(heading, cell)))
    assert clerk.size("A1") == (600, 1200, 9)


@pytest.mark.parametrize(("cells", "thickness"), [("126x63|3", 30), ("7x48|1.5", 1.5), ("16x24x2|", 2)])
def test_a_thickness_that_could_be_in_several_units_gets_a_note(clerk, cells, thickness):
    assert f"thickness of {thickness} mm" in notes(clerk.take(sheet("Size (in)|Thickness", cells)))


@pytest.mark.parametrize("others", [(), ("600x600",), ('12"x24"',), ("Random",)])
@pytest.mark.parametrize("cell", ["60x120", "60x120x9mm"])
def test_a_size_that_could_be_centimetres_is_not_guessed(clerk, cell, others):
    text = sheet("Size", cell, *others)
    failed = [each for each in clerk.attempt(text).outcomes if each.error]
    assert [(each.sku, each.doubt) for each in failed] == [("A1", Doubt.SIZE_UNIT)]
    clerk.take(text, size_unit=LengthUnit.CENTIMETRE)
    assert clerk.size("A1")[:2] == (600, 1200)
    assert all((clerk.size(sku)[0] or 0) <= 600 for sku in clerk.skus())


@pytest.mark.parametrize(
    ("other", "cell", "size"), [("600x600", "75x150", (75, 150)), ("60x60 cm", "30x60", (300, 600))]
)
def test_a_bare_size_is_in_the_unit_of_the_rest_if_that_suits_it(clerk, other, cell, size):
    clerk.take(sheet("Size", cell, other))
    assert clerk.size("A1")[:2] == size


@settings(derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(["12", "0", "3", "8", "x", "/", " ", "-", "mm", '"', "(", "cm", "+", "by"])).map("".join)
)
def test_any_text_is_a_size_or_none(text):
    def read(digits):
        return Notation(DecimalMark.POINT).number("", digits.replace(" ", "")[:9])[0]

    for reader, sides in ((read_size, 2), (read_length, 1)):
        assert (size := reader(text, read)) is None or len(size.sides) == sides
