"""Headings, and the numbers, sizes and dates under them."""

from datetime import date
from decimal import Decimal

import pytest

from index.model.errors import Doubt
from index.model.notation import DateOrder, DecimalMark
from index.model.units import LengthUnit
from index.sheets.columns import Remapping, recognise
from index.sheets.headings import Meaning
from tests.support.clerk import errors, notes


def doubts(report):
    return {outcome.row: outcome.doubt for outcome in report.outcomes if outcome.error}


@pytest.mark.parametrize(
    ("headings", "meanings"),
    [
        ("Item code|PRODUCT_NAME|Qty (boxes)|Price per m²|Bin", "sku name quantity price location"),
        ("Art.-Nr.|Größe|Stärke in mm|Preis €|Bestand", "sku size thickness price quantity"),
        ("Ref|SKU|Description|Name|RRP|Price", "field sku field name field price"),
        ("Qty per box|Box qty|Box size|Sale price|Width (furlongs)|In stock?", "field " * 6),
        ("Width|Height|Image 1|Image 2|m²/box|Field: Price", "width length photos photos m2-per-box field"),
        ("Width|Length|Height (mm)|Type|Colour", "width length thickness field field"),
    ],
)
def test_columns_are_known_by_their_usual_names(headings, meanings):
    assert [column.meaning for column in recognise(headings.split("|"), [])] == meanings.split()


def test_a_column_can_be_given_another_meaning(clerk):
    remappings = [
        Remapping("ours", Meaning.SKU),
        Remapping("Side", Meaning.WIDTH, LengthUnit.INCH),
        Remapping("Price", Meaning.IGNORE),
    ]
    clerk.take("SKU,Ours,Side,Price,Note,Note,\nX9,A1,10,dear,one,two,three\n", remappings=remappings)
    assert clerk.size("A1") == (254, None, None)
    assert clerk.details("A1").fields == {"SKU": "X9", "Note": "one", "Note (2)": "two", "Column 7": "three"}


@pytest.mark.parametrize(
    ("heading", "cell", "size"),
    [
        ("Size", "60x120 cm", (600, 1200, None)),
        ("Size", "600 \N{MULTIPLICATION SIGN} 1200 \N{MULTIPLICATION SIGN} 9 mm", (600, 1200, 9)),
        ("Size", "7,5cm X 30cm x 8mm", (75, 300, 8)),
        ("Size (cm)", "60x120x9mm", (600, 1200, 9)),
        ("Size", "100x100x8mm", (100, 100, 8)),
        ("Size", '12" x 24"', (304.8, 609.6, None)),
        ("Size", "300x300", (300, 300, None)),
        ("Width (in)", "1½", (38.1, None, None)),
        ("Width (mm)", "1.2 m", (1200, None, None)),
        ("length_cm", "29.7", (None, 297, None)),
        ("Thickness", '3/8"', (None, None, 9.525)),
        ("Thickness", "9", (None, None, 9)),
        ("Thickness", "0", (None, None, None)),
    ],
)
def test_sizes_become_millimetres(clerk, heading, cell, size):
    clerk.take(f"SKU;{heading}\nA1;{cell}\n")
    assert clerk.size("A1") == size


def test_a_size_that_could_be_centimetres_is_not_guessed(clerk):
    sheet = "SKU,Size\nA1,60x120\nA2,160x320\nA3,Random\n"
    assert doubts(clerk.attempt(sheet)) == {2: Doubt.SIZE_UNIT, 3: Doubt.SIZE_UNIT}
    assert "kept as a field" in notes(clerk.take(sheet, size_unit=LengthUnit.CENTIMETRE))
    assert clerk.size("A2") == (1600, 3200, None)
    assert clerk.details("A3").fields == {"Size": "Random"}


@pytest.mark.parametrize(
    ("heading", "cell", "price", "currency", "unit"),
    [
        ("Price", "£1,249.00", "1249.00", "GBP", None),
        ("Price", "1.249,50 €/m²", "1249.50", "EUR", "m²"),
        ("Price", "CHF 1'249.-", "1249", "CHF", None),
        ("Price ($ per sq ft)", "4.25E+01", "42.5", "$", "ft²"),
        ("Price/box (EUR)", "0,125", "0.125", "EUR", "box"),
        ("Price", "35.8333333333", "35.83", None, None),
        ("Price", "POA", "None", None, None),
    ],
)
def test_a_price_brings_its_currency_and_unit(clerk, heading, cell, price, currency, unit):
    clerk.take(f"SKU;{heading}\nA1;{cell}\n")
    details = clerk.details("A1")
    assert (str(details.price), details.currency, details.unit) == (price, currency, unit)


@pytest.mark.parametrize(
    "cell", ["10+", "<5", "5-10", "about 5", "20%", "NaN", "inf", "1e99", "1,2,3", "€5", "5 5", "?5"]
)
def test_what_only_looks_like_a_quantity_is_refused(clerk, cell):
    assert list(errors(clerk.attempt(f"SKU;Qty\nA1;{cell}\n"))) == [2]


def test_a_mark_that_could_be_either_is_settled_by_the_sheet_or_the_user(clerk):
    assert doubts(clerk.attempt("SKU;Price\nA1;1.249\nA2;5\n")) == {2: Doubt.DECIMAL_MARK}
    clerk.take("SKU;Price\nA1;1.249\n", decimal_mark=DecimalMark.POINT)
    assert clerk.details("A1").price == Decimal("1.249")
    clerk.take("SKU;Price;Qty\nA1;1.249;1.440\nA2;5,50;2.5\n")
    assert (clerk.details("A1").price, clerk.product("A1").quantity) == (1249, 1.44)
    clerk.take("SKU;Price;Qty\nA1;5,50;1.440\n")
    assert clerk.product("A1").quantity == 1440


@pytest.mark.parametrize(
    "cell", ["2025-02-01", "2025-02-01T09:30:00Z", "1.2.25", "1 Feb 2025", "February 1st, 2025", "20250201", "45689"]
)
def test_dates_in_their_usual_forms(clerk, cell):
    clerk.take(f"SKU;Qty;Counted on\nA1;5;{cell}\n")
    assert clerk.product("A1").batches[0].counted_on == date(2025, 2, 1)


def test_a_date_that_could_be_either_is_settled_by_the_sheet_or_the_user(clerk):
    sheet = "SKU,Qty,Date\nA1,5,01/02/2025\n"
    assert doubts(clerk.attempt(f"{sheet}A2,5,31/02/2025\n")) == {2: Doubt.DATE_ORDER, 3: None}
    clerk.take(sheet, date_order=DateOrder.MONTH_FIRST)
    assert clerk.product("A1").batches[0].counted_on == date(2025, 1, 2)
    clerk.take(f"{sheet}A2,5,28/02/2025\n")
    assert clerk.product("A1").batches[0].counted_on == date(2025, 2, 1)


def test_a_unit_and_currency_are_given_only_to_products_that_lack_them(clerk):
    clerk.take("SKU,Price,Unit\nA1,£5,boxes\nA2,5,\nA3,$5,\n", unit="sqm", currency="CAD")
    found = [(details.currency, details.unit) for details in map(clerk.details, clerk.skus())]
    assert found == [("GBP", "box"), ("CAD", "m²"), ("CAD", "m²")]
    clerk.take("SKU,Price\nA3,$6\n", unit="piece", currency="USD")
    assert (clerk.details("A3").currency, clerk.details("A3").unit) == ("CAD", "m²")


def test_stock_is_converted_to_the_unit_of_the_price(clerk):
    report = clerk.attempt("SKU,Price per m2,Stock (boxes),m2 per box\nA1,30,10,1.44\nA2,30,10,\n")
    assert (clerk.details("A1").unit, clerk.product("A1").quantity) == ("m²", 14.4)
    assert "needed to convert" in errors(report)[3]
