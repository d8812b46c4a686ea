from datetime import date

import pytest

from index.model.errors import CatalogueError
from index.model.typed import typed_day, typed_measure, typed_number


@pytest.mark.parametrize(
    ("text", "point", "number"),
    [
        ("12,50", ".", "12.50"),
        ("12.50", ",", "12.50"),
        (",5", ".", "0.5"),
        ("0,125", ".", "0.125"),
        ("1.440", ".", "1.440"),
        ("1,440", ",", "1.440"),
        ("1,234.5", ",", "1234.5"),
        ("1.234,5", ".", "1234.5"),
        ("1\N{NARROW NO-BREAK SPACE}200", ".", "1200"),
        ("1,200,000", ".", "1200000"),
    ],
)
def test_numbers_take_either_decimal_mark(text, point, number):
    assert str(typed_number(text, point)) == number


@pytest.mark.parametrize("text", ["-1", "nan", "60 cm", "1,2,3", "12 5", "12 kg", ".", "9" * 13])
def test_other_text_is_no_number(text):
    with pytest.raises(CatalogueError):
        typed_number(text)


def test_a_number_with_two_readings_names_them():
    with pytest.raises(CatalogueError, match=r"1200 or 1\.2\."):
        typed_number("1,200", ".")
    with pytest.raises(CatalogueError, match="10000 or 10\\."):
        typed_number("10.000", ",")


def test_a_size_is_above_nought():
    with pytest.raises(CatalogueError, match="above 0"):
        typed_measure("0")


@pytest.mark.parametrize("text", ["2024-03-25", "25/3/2024", "3/25/2024", "25.03.2024"])
def test_days(text):
    assert typed_day(text) == date(2024, 3, 25)


@pytest.mark.parametrize(
    ("text", "message"),
    [("3/4/2024", "2024-03-04 or 2024-04-03"), ("2024-02-30", "such as"), ("2999-01-01", "to come")],
)
def test_doubtful_days_are_refused(text, message):
    with pytest.raises(CatalogueError, match=message):
        typed_day(text)
