"""Numbers and dates as people write them. What one cell leaves open, the rest of its column or sheet may settle."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from gettext import gettext as tr
from typing import TypeVar

from index.model.errors import Doubt, NotationError
from index.model.units import NO_MARKS, Marks, marks

LARGEST = 10**12
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_EXCEL_EPOCH = date(1899, 12, 30)
# Only words and currency signs may stand around the digits: "<5", "10+", "20%" and "(3)" say something else.
_AMOUNT = re.compile(
    r"""(?P<before>[-+]?(?:[^\W\d]|[$€£¥₹₺₽₩ ])*?-?)
        (?P<digits>[.,]?\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d\d?)?)(?:[.,]-*)?
        (?P<after>(?:[\w$€£¥₹₺₽₩ /.^"'\u201d\u2032]|\+(?=\ ?[a-zA-Z]))*)""",
    re.VERBOSE,
)
_FLAGS = " *†‡↑↓▲▼⇧⇩"
"""Lists mark a figure that has changed, or has a footnote."""
_ASIDE = re.compile(r"([^(]*\d[^(]*?) ?\(([^)]*)\)")
"""`10 boxes (14.4 m2)` says it twice, and `3.10 (per box)` says more."""
_FRACTION = re.compile(r"(?:(\d{1,9})[ -])?(\d{1,3})/([1-9]\d{0,2})(?!\d)(.*)")
_TIME = re.compile(r"(?:T|,? +)\d\d?:\d\d.*")


class WorkbookNumber(str):
    """A workbook's number as its format shows it. Its point is a decimal point, whatever the rest of the sheet uses."""


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Convention = TypeVar("Convention", DecimalMark, DateOrder)
Value = TypeVar("Value", Decimal, date)

_WRITTEN_WITH = {
    convention: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}})(?:[{mark}]\d+)?(?:[eE][-+]?\d+)?"
    )
    for convention, mark, group in ((DecimalMark.POINT, ".", ","), (DecimalMark.COMMA, ",", "."))
}


@dataclass
class Notation:
    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    _marks_seen: defaultdict[str, set[DecimalMark]] = field(default_factory=lambda: defaultdict(set))
    _orders_seen: defaultdict[str, set[DateOrder]] = field(default_factory=lambda: defaultdict(set))

    def note_number(self, heading: str, text: str) -> None:
        if not isinstance(text, WorkbookNumber) and len(readings := _number_readings(text)[0]) == 1:
            self._marks_seen[heading].update(readings)

    def note_date(self, heading: str, text: str) -> None:
        if len(readings := _date_readings(text)) == 1:
            self._orders_seen[heading].update(readings)

    def number(self, heading: str, text: str) -> tuple[Decimal, Marks]:
        """And the unit or currency beside it."""
        readings, beside = _number_readings(str(text))
        if not readings or beside.rest:
            raise NotationError(tr("it is not a number"))
        chosen = DecimalMark.POINT if isinstance(text, WorkbookNumber) else self.decimal_mark
        if (number := _settled(readings, chosen, self._marks_seen, heading)) is None:
            message = tr("its mark could be a decimal one or stand between thousands")
            raise NotationError(message, Doubt.DECIMAL_MARK)
        if abs(number) >= LARGEST:
            raise NotationError(tr("it is too large"))
        return number, beside

    def date(self, heading: str, text: str) -> date:
        if not (readings := _date_readings(text)):
            raise NotationError(tr("it is not a date, such as 2025-01-31"))
        if (day := _settled(readings, self.date_order, self._orders_seen, heading)) is None:
            raise NotationError(tr("either the day or the month could come first"), Doubt.DATE_ORDER)
        return day


def _settled(
    readings: dict[Convention, Value], chosen: Convention | None, seen: dict[str, set[Convention]], heading: str
) -> Value | None:
    if len(values := set(readings.values())) == 1:
        return values.pop()
    used: Iterable[Convention] = [chosen] if chosen else seen.get(heading) or set().union(*seen.values())
    match list(used):
        case [convention]:
            return readings[convention]
    return None


def marks_beside(text: str) -> Marks | None:
    """The unit and currency of a number, or None if it is not one."""
    readings, beside = _number_readings(str(text))
    return beside if readings and not beside.rest else None


def ordinary(text: str) -> str:
    """With ASCII digits, signs and fractions."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    return text.translate({0x2044: "/", 0x2212: "-", 0x2019: "'", 0xD7: "x"})


@lru_cache(maxsize=65536)
def _number_readings(text: str) -> tuple[dict[DecimalMark, Decimal], Marks]:
    text = ordinary(text[:100]).strip(_FLAGS)
    if aside := _ASIDE.fullmatch(text):
        text = aside[1] if any(map(str.isdigit, aside[2].replace("m2", ""))) else f"{aside[1]} {aside[2]}"
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = (Decimal(part or 0) for part in fraction.groups()[:3])
        return dict.fromkeys(DecimalMark, whole + above / below), marks(fraction[4])
    if not (found := _AMOUNT.fullmatch(text)):
        return {}, NO_MARKS
    sign = -1 if "-" in found["before"] else 1
    readings = {}
    for convention, pattern in _WRITTEN_WITH.items():
        if pattern.fullmatch(digits := found["digits"]):
            if convention is DecimalMark.COMMA:
                digits = digits.replace(".", "").replace(",", ".")
            readings[convention] = sign * Decimal(re.sub(r"[,' ]", "", digits))
    return readings, marks(f"{found['before']} {found['after']}")


@lru_cache(maxsize=4096)
def _date_readings(text: str) -> dict[DateOrder, date]:
    text = _TIME.sub("", ordinary(text[:100])).lower()
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return dict.fromkeys(DateOrder, _EXCEL_EPOCH + timedelta(int(text[:5])))
    parts = re.findall(r"\d+|[a-z]{3,}", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        orders = dict.fromkeys(DateOrder, (first, second, third))
    elif first.isalpha():
        orders = dict.fromkeys(DateOrder, (third, first, second))
    elif second.isalpha() or "." in text:  # Nobody writes the month first with dots.
        orders = dict.fromkeys(DateOrder, (third, second, first))
    else:
        orders = {DateOrder.DAY_FIRST: (third, second, first), DateOrder.MONTH_FIRST: (third, first, second)}
    readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError, OverflowError):
            number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
            readings[order] = date(int(year) + (2000 if len(year) == 2 else 0), number, int(day))
    return readings
