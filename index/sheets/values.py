"""What one line says of its product and of a batch."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import partial
from gettext import gettext as tr
from math import ceil
from typing import Any, NamedTuple

from index.model import sizes
from index.model.errors import NotationError, SheetError
from index.model.notation import Notation
from index.model.text import plain
from index.model.units import LengthUnit, usual_unit
from index.sheets.columns import Column
from index.sheets.files.cells import Broken, one_line
from index.sheets.headings import LENGTHS, Meaning, key
from index.sheets.lines import SheetLine
from index.sheets.mentions import Mention, mentions

UNDATED = "undated"
"""In an export, for a quantity that has no date and is not to get one."""
LONGEST_QUOTE = 60

_AMOUNTS = (Meaning.PRICE, Meaning.COST, Meaning.QUANTITY, Meaning.M2_PER_BOX)
_MAY_SAY_NOTHING = (*_AMOUNTS, *LENGTHS, Meaning.COUNTED_ON, Meaning.DISCONTINUED, Meaning.PHOTOS)
_NOTHING = {"", "na", "none", "null", "unknown", "tbc", "tba", "poa", "onrequest", "notstocked"}
_SPANS = {
    r"\b(weeks?|wks?|wochen?|sem\w+|settiman\w|weken)\b": 7,
    r"\b(months?|monate?|mois|mes\w*)\b": 30,
    r"^(h|hrs?|hours?)$": 1 / 24,
}
_ENDED = {"discontinued", "archived", "obsolete"}
_YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "sim", "wahr", "vrai", *_ENDED}
_NO = {"no", "n", "false", "0", "nein", "non", "nao", "nee", "falsch", "faux", "active", "current"}


class StatedCost(NamedTuple):
    """With its cell, to keep as a field if it cannot stand beside the product's price."""

    number: Decimal
    unit: str | None
    currency: str | None
    heading: str
    text: str


@dataclass(slots=True)
class Statement:
    details: dict[str, Any] = field(default_factory=dict)
    """By the names in `Details`."""
    hints: dict[str, Any] = field(default_factory=dict)
    """Likewise, but only for a product that lacks them."""
    fields: dict[str, str] = field(default_factory=dict)
    batch: dict[str, Any] = field(default_factory=dict)
    """By the names in `Batch`."""
    counted_in: str | None = None
    """The unit beside the quantity."""
    cost: StatedCost | None = None
    lead_days: int | None = None
    photos: list[Mention] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Interpreter:
    """Learns how the sheet writes its numbers, dates and sizes, and then reads its lines."""

    def __init__(self, notation: Notation, size_unit: LengthUnit | None) -> None:
        self._notation = notation
        self._size_unit = size_unit

    def learn_notation(self, line: SheetLine) -> None:
        for column, text in line.cells:
            if column.meaning in _AMOUNTS or column.meaning in LENGTHS:
                for part in _parts(column.meaning, text):
                    self._notation.note_number(column.heading, part)
            elif column.meaning is Meaning.COUNTED_ON:
                self._notation.note_date(column.heading, text)

    def learn_size_unit(self, lines: Sequence[SheetLine]) -> None:
        for line in () if self._size_unit else lines:
            bare = []
            for column, text in line.cells:
                if column.meaning in LENGTHS and not column.marks.length:
                    with suppress(NotationError):
                        sides = self._measures(column, text).items()
                        bare += [number for name, (number, unit) in sides if not unit and name != "thickness_mm"]
            if bare and sizes.must_be_millimetres(bare):
                self._size_unit = LengthUnit.MILLIMETRE
                return

    def statement(self, line: SheetLine) -> Statement:
        said = Statement(notes=list(line.notes))
        for column, text in line.cells:
            try:
                if not (column.meaning in _MAY_SAY_NOTHING and key(text) in _NOTHING and _is_blank(text)):
                    self._read(said, column, text)
            except NotationError as error:
                message = tr("“{text}” under {heading} cannot be read: {cause}.")
                quote = one_line(text[:LONGEST_QUOTE])
                raise SheetError(message.format(text=quote, heading=column.heading, cause=error), error.doubt) from None
        return said

    def _read(self, said: Statement, column: Column, text: str) -> None:
        meaning = column.meaning
        match meaning:
            case Meaning.IGNORE | Meaning.STRUCTURE:
                pass
            case _ if isinstance(text, Broken):
                raise NotationError(tr("it is a formula's error"))
            case Meaning.FIELD | Meaning.CATEGORY:
                _keep(said, column, text)
            case Meaning.COST:
                self._read_cost(said, column, text)
            case Meaning.LEAD_TIME:
                _keep(said, column, text)
                said.lead_days = _days(column.heading, text)
            case Meaning.SKU if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
                raise NotationError(tr("Excel has shortened this code, so format the column as text and type it again"))
            case Meaning.SKU | Meaning.NAME | Meaning.MATERIAL | Meaning.SUPPLIER | Meaning.FINISH | Meaning.CURRENCY:
                said.details.setdefault(meaning.value, str(one_line(text)))
            case Meaning.UNIT:
                said.details.setdefault("unit", str(usual_unit(one_line(text))))
            case Meaning.SHADE | Meaning.CALIBRE | Meaning.LOCATION:
                said.batch.setdefault(meaning.value, str(one_line(text)))
            case Meaning.COUNTED_ON:
                self._read_day(said, column, text)
            case Meaning.DISCONTINUED if key(text) in _YES or key(text) in _NO:
                said.details.setdefault("discontinued", key(text) in _YES)
            case Meaning.DISCONTINUED:
                raise NotationError(tr("it is neither yes nor no"))
            case Meaning.PHOTOS:
                said.photos += mentions(text)
            case Meaning.PRICE | Meaning.QUANTITY | Meaning.M2_PER_BOX:
                self._read_amount(said, column, text)
            case _ if _parts(meaning, text):
                for name, (number, unit) in self._measures(column, text).items():
                    if name not in said.details:
                        said.details[name] = sizes.in_millimetres(name, number, unit, self._size_unit)
            case _:
                _keep(said, column, text)
                said.notes.append(tr("“{}” is not a width by a length, so it is kept as a field.").format(text))

    def _measures(self, column: Column, text: str) -> dict[str, tuple[Decimal, LengthUnit | None]]:
        names = sizes.SIDES if column.meaning is Meaning.SIZE else (f"{column.meaning}_mm",)
        read = partial(self._notation.number, column.heading)
        return sizes.measures(_parts(column.meaning, text), names, column.marks.length, read)

    def _read_day(self, said: Statement, column: Column, text: str) -> None:
        day = None if key(text) == UNDATED else self._notation.date(column.heading, text)
        if day and day > date.today():
            said.notes.append(tr("{} is still to come, so it is not taken for the day of the count.").format(day))
        else:
            said.batch["counted_on"] = day

    def _read_cost(self, said: Statement, column: Column, text: str) -> None:
        """An odd cost does not cost the row: like any field, it is private as it stands."""
        try:
            number, beside = self._notation.number(column.heading, text)
        except NotationError as error:
            if error.doubt:
                raise
            _keep(said, column, text)
            return
        unit, currency = beside.unit or column.marks.unit, beside.currency or column.marks.currency
        said.cost = said.cost or StatedCost(_as_price(number), unit, currency, column.field_name, str(text))

    def _read_amount(self, said: Statement, column: Column, text: str) -> None:
        number, beside = self._notation.number(column.heading, text)
        unit = beside.unit or beside.length or column.marks.unit or column.marks.length
        if column.meaning is Meaning.QUANTITY:
            if beside.currency:
                raise NotationError(tr("it is a sum of money"))
            said.batch["quantity"], said.counted_in = float(number), unit and str(unit)
        elif number < 0:
            raise NotationError(tr("it is below zero"))
        elif column.meaning is Meaning.PRICE:
            said.details.setdefault("price", _as_price(number))
            for name, value in {"currency": beside.currency or column.marks.currency, "unit": unit}.items():
                if value:
                    said.details.setdefault(name, str(value))
        elif number:
            said.details.setdefault("m2_per_box", float(number))


def _parts(meaning: Meaning, text: str) -> list[str]:
    return sizes.split_size(text) if meaning is Meaning.SIZE else [text]


def _days(heading: str, text: str) -> int | None:
    """The longest wait that such text as `5`, `3-5 days` or `2 weeks` speaks of. `Week 12` is a date."""
    if not (
        found := re.fullmatch(
            r"(?!week|wk|[ck]w)\D{0,12}(?:\d{1,3} ?(?:[-/]|to) ?)?(\d{1,3})(?:\.0)? ?(\D*)", plain(text)
        )
    ):
        return None
    for pattern, days in _SPANS.items():
        if re.search(pattern, found[2] or plain(heading)):
            return ceil(int(found[1]) * days)
    return int(found[1])


def _is_blank(text: str) -> bool:
    return not isinstance(text, Broken) and not text.startswith("[")


def _as_price(number: Decimal) -> Decimal:
    """With the digits as written, unless they are a formula's endless fraction."""
    whole, _, fraction = f"{number:f}".partition(".")
    return round(number, 2) if len(fraction) > 6 else Decimal(f"{whole}.{fraction}")


def _keep(said: Statement, column: Column, text: str) -> None:
    said.fields.setdefault(column.field_name, str(text))
    if key(column.heading) == "status" and key(text) in _ENDED:
        said.hints["discontinued"] = True
    if column.meaning is Meaning.CATEGORY:
        paths = [path.replace("\\,", ",").split(">") for path in re.split(r"(?<!\\),", text)]
        narrowest = one_line(max(paths, key=len)[-1].strip())
        if key(narrowest) not in ("", "uncategorized", "uncategorised"):
            said.hints["material"] = narrowest
