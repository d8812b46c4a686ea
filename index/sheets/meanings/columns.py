"""Recognising columns by their headings and their contents, and giving them other meanings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from gettext import gettext as tr
from typing import NamedTuple

from index.model.errors import SheetError
from index.model.records import Unit
from index.model.text import fold
from index.model.units import NO_MARKS, PIECES, SQUARE_METRES, LengthUnit, Marks, marks
from index.sheets.meanings import looks
from index.sheets.meanings.headings import (
    GLOSSARIES,
    LENGTHS,
    MONEY,
    REPEATABLE,
    WORDS,
    Layout,
    Meaning,
    Role,
    Usage,
    is_a_sign,
    key,
    layout_of,
)

FIELD_PREFIX = "Field: "
"""Keeps a column as a field, whatever the rest of its heading looks like."""
LAST = 10**9
NO_YEAR = 9999

_METAFIELD = re.compile(r"\s*\((?:product|variant)\.metafields\.[^)]*\)$")
_YEAR = re.compile(r"\b20\d\d\b")
_PACKING = re.compile(r"(box|carton|case|pack|pallet)[\W_]", re.IGNORECASE)
_NAMES_OF_CONTENTS = ("", "coverage", "area", "qty", "quantity", "no", "noof", "in", "ina", "by")


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: Meaning
    marks: Marks = NO_MARKS
    """The unit and currency of the cells that name none."""
    role: Role | None = None
    rank: int = LAST
    is_guessed: bool = False
    """Its meaning comes from its contents."""
    is_chosen: bool = False
    """Its meaning comes from the user."""

    @property
    def field_name(self) -> str:
        if has_field_prefix(self.heading):
            return self.heading[len(FIELD_PREFIX) :]
        return _METAFIELD.sub("", self.heading)

    @property
    def is_unknown(self) -> bool:
        return self.rank == LAST and not (self.is_guessed or self.is_chosen or has_field_prefix(self.heading))


class Remapping(NamedTuple):
    heading: str
    meaning: Meaning
    length_unit: LengthUnit | None = None


def has_field_prefix(heading: str) -> bool:
    return heading[: len(FIELD_PREFIX)].lower() == FIELD_PREFIX.lower()


@lru_cache(maxsize=4096)
def recognised(heading: str, layout: Layout = Layout.PLAIN) -> Column:
    """The column by its heading alone, as it would be if it had no rival."""
    if has_field_prefix(heading):
        return Column(heading, Meaning.FIELD)
    name = _METAFIELD.sub("", heading)
    found, year = marks(_YEAR.sub("", name)), max(map(int, _YEAR.findall(name)), default=NO_YEAR)
    if usage := _usage(key(name), layout):
        # "In stock?" asks for a yes or a no.
        is_question = usage.meaning is Meaning.QUANTITY and name.endswith("?")
        return Column(
            heading, Meaning.FIELD if is_question else usage.meaning, NO_MARKS, usage.role, _rank(usage, NO_YEAR)
        )
    if told := _told_by_units(found):
        return Column(heading, told[0], found, told[1], LAST - 1)
    if (usage := _usage(found.rest, layout)) and _suits(name, found, usage):
        return Column(heading, usage.meaning, found, usage.role, _rank(usage, year))
    return Column(heading, Meaning.FIELD, found)


def recognise(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> tuple[Column, ...]:
    layout, samples = layout_of(headings), looks.samples(rows, len(headings))
    columns = _without_rivals([recognised(heading, layout) for heading in headings])
    if layout is Layout.SHOPIFY:
        return tuple(_with_stock_by_place(columns, samples))
    return tuple(_by_contents(columns, samples) if layout is Layout.PLAIN else columns)


def remapped(columns: tuple[Column, ...], remapping: Remapping) -> tuple[Column, ...]:
    """The column that had this meaning until now becomes a field."""
    heading, meaning, length_unit = remapping
    found = [column for column in columns if column.heading == heading]
    found += [column for column in columns if fold(column.heading) == fold(heading)]
    if not found:
        message = tr("No column is headed “{heading}”. The headings are: {headings}.")
        raise SheetError(message.format(heading=heading, headings=", ".join(column.heading for column in columns)))

    def after(column: Column) -> Column:
        if column is found[0]:
            units = column.marks._replace(length=length_unit or column.marks.length)
            role = None if column.role is Role.PARCEL else column.role
            return Column(column.heading, meaning, units, role, is_chosen=True)
        is_rival = column.meaning is meaning and meaning not in REPEATABLE
        return replace(column, meaning=Meaning.FIELD) if is_rival else column

    return tuple(map(after, columns))


def as_suppliers(columns: tuple[Column, ...]) -> tuple[Column, ...]:
    """In a supplier's list the price that counts is the one that we pay, and a retail price beside it is a field."""
    paid = _paid(columns)

    def theirs(column: Column) -> Column:
        if column.meaning is Meaning.QUANTITY and not column.role:
            return replace(column, role=Role.ROUGH)
        if paid and (column in paid or column.meaning is Meaning.PRICE):
            return replace(column, meaning=Meaning.PRICE if column in paid else Meaning.FIELD)
        return column

    return tuple(map(theirs, columns))


def heading_for_field(name: str) -> str:
    """One that comes back as this very field."""
    column = recognised(name)
    is_clear = column.meaning is Meaning.FIELD and column.field_name == name == " ".join(name.split()) != ""
    return name if is_clear and not is_a_sign(name) else FIELD_PREFIX + name


def _paid(columns: Sequence[Column]) -> list[Column]:
    """The price that the user chose, else a cost, else a trade price, else one that is not called retail."""
    open_ones = [each for each in columns if each.meaning in (Meaning.PRICE, Meaning.FIELD) and not each.is_chosen]
    prices = [each for each in open_ones if recognised(each.heading).meaning is Meaning.PRICE]
    chosen = [each for each in columns if each.meaning is Meaning.PRICE and each.is_chosen]
    costs = [each for each in columns if each.meaning is Meaning.COST]
    trade = [each for each in open_ones if each.role is Role.TRADE_PRICE]
    trade = trade or [each for each in prices if each.heading not in WORDS["retail"]]
    return chosen or costs or [each for each in trade if each.rank == min(other.rank for other in trade)]


def _usage(name: str, layout: Layout) -> Usage | None:
    return GLOSSARIES[layout].usage(name) or GLOSSARIES[Layout.PLAIN].usage(name)


def _rank(usage: Usage, year: int) -> int:
    """The later year's price goes first."""
    return (usage.rank + 1) * NO_YEAR - year


def _told_by_units(found: Marks) -> tuple[Meaning, Role | None] | None:
    """Of such headings as `$/SF`, `Sq ft per box`, `Carton pcs` and `Sheets per m²`."""
    if found.currency:
        return (Meaning.PRICE, None) if found.unit and not found.rest else None
    units = {found.unit, found.second_unit}
    has_area, has_pieces = not units.isdisjoint(SQUARE_METRES), not units.isdisjoint(PIECES)
    if found.rest not in _NAMES_OF_CONTENTS or (found.is_per_unit and found.second_unit == Unit.BOX):
        return None
    if Unit.BOX in units and (has_area or has_pieces):
        return Meaning.M2_PER_BOX if has_area else Meaning.PIECES_PER_BOX, None
    return (Meaning.FIELD, Role.PIECE_AREA) if has_area and has_pieces and found.is_per_unit else None


def _suits(name: str, found: Marks, usage: Usage) -> bool:
    """`Size (cm)` is a size and `Qty (boxes)` the stock, but `Box size`, `Qty per box` and `Box qty` are neither."""
    if usage.meaning in LENGTHS:
        return found.unit in (None, *PIECES) and not found.currency
    if usage.meaning is Meaning.QUANTITY:
        return not (found.currency or found.is_per_unit or _PACKING.match(name))
    if usage.meaning is Meaning.M2_PER_BOX:
        return not found.currency
    return (usage.meaning in MONEY or usage.role is Role.TRADE_PRICE) and "pallet" not in (
        found.unit,
        found.second_unit,
    )


def _without_rivals(columns: list[Column]) -> list[Column]:
    # A wall tile is width by height. Beside a length, height is the third side.
    has_length = any(column.meaning is Meaning.LENGTH and column.role is not Role.HEIGHT for column in columns)
    columns = [
        replace(each, meaning=Meaning.THICKNESS, rank=LAST - 1) if has_length and each.role is Role.HEIGHT else each
        for each in columns
    ]
    winners: dict[Meaning, Column] = {}
    for column in sorted(columns, key=lambda each: (each.rank, (None, True, False).index(each.marks.includes_tax))):
        winners.setdefault(column.meaning, column)
    return [
        each if _can_stay(each, winners[each.meaning]) else replace(each, meaning=Meaning.FIELD) for each in columns
    ]


def _can_stay(column: Column, winner: Column) -> bool:
    """A warehouse and a bin make one place, a price may be given by several units, and stock may have its own."""
    if column is winner or column.meaning in (*REPEATABLE, Meaning.LOCATION):
        return True
    if column.meaning is Meaning.UNIT:
        return column.role is not winner.role
    differs_in_unit = column.marks.unit != winner.marks.unit and column.marks.includes_tax == winner.marks.includes_tax
    is_alike = column.rank == winner.rank and column.marks.currency == winner.marks.currency
    return column.meaning in MONEY and differs_in_unit and is_alike


def _with_stock_by_place(columns: list[Column], samples: Sequence[looks.Sample]) -> list[Column]:
    """Shopify's longer inventory file has what is on hand beside what is available, and its shorter has each place."""
    if Meaning.QUANTITY in (each.meaning for each in columns):
        return [
            replace(each, meaning=Meaning.IGNORE)
            if each.meaning is Meaning.FIELD and "onhand" in key(each.heading)
            else each
            for each in columns
        ]
    if "coo" not in (key(each.heading) for each in columns):
        return columns
    return [
        Column(each.heading, Meaning.QUANTITY, role=Role.STOCK_OF_PLACE)
        if each.is_unknown and looks.numeric(sample)
        else each
        for each, sample in zip(columns, samples, strict=True)
    ]


def _by_contents(columns: list[Column], samples: Sequence[looks.Sample]) -> list[Column]:
    """Contents overrule a vague heading, and fill a meaning that no heading has if just one column looks like it."""

    def has(*meanings: Meaning) -> bool:
        return any(column.meaning in meanings for column in columns)

    def guess(place: int, meaning: Meaning) -> None:
        columns[place] = replace(columns[place], meaning=meaning, is_guessed=True)

    has_colour = any(column.role is Role.COLOUR for column in columns)
    for place, (column, sample) in enumerate(zip(columns, samples, strict=True)):
        if key(column.heading) in ("item", "product") and not has(Meaning.SKU) and looks.like_codes(sample):
            guess(place, Meaning.SKU)
            columns[:] = _without_rivals(
                [recognised(each.heading) if each.meaning is Meaning.FIELD else each for each in columns]
            )
        elif column.meaning is Meaning.NAME and has_colour and looks.like_sizes(sample):
            guess(place, Meaning.FIELD if has(Meaning.SIZE, Meaning.WIDTH) else Meaning.SIZE)
        elif column.meaning is Meaning.QUANTITY and looks.like_words(sample):
            guess(place, Meaning.FIELD)
    for meaning, suits in looks.TELLING.items():
        if not has(meaning, *([Meaning.WIDTH] if meaning is Meaning.SIZE else [])):
            alike = [at for at, each in enumerate(columns) if each.is_unknown and suits(each.heading, samples[at])]
            if len(alike) == 1:
                guess(alike[0], meaning)
    return columns
