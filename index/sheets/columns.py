"""Recognising columns by their headings, and giving them other meanings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from gettext import gettext as tr
from typing import NamedTuple

from index.model.errors import SheetError
from index.model.records import Unit
from index.model.text import fold
from index.model.units import NO_MARKS, LengthUnit, Marks, marks
from index.sheets.headings import LENGTHS, RANKS, REPEATABLE, USUAL, Meaning, key

FIELD_PREFIX = "Field: "
"""Keeps a column as a field, whatever the rest of its heading looks like."""


class Layout(Enum):
    PLAIN = auto()
    SHOPIFY = auto()
    WOOCOMMERCE = auto()


_OWN_HEADINGS = {
    Layout.PLAIN: {},
    Layout.SHOPIFY: {
        r"(url)?handle|option\d(name|value)": Meaning.STRUCTURE,
        r"(custom)?(product)?type": Meaning.MATERIAL,
        r"description": Meaning.FIELD,
        r"image(position|alttext)|option\dlinkedto|giftcard|seo.*|googleshopping.*|published.*|included.*|chargetax"
        r"|(variant)?(inventory(tracker|policy)|fulfillmentservice|requiresshipping|taxable|taxcode)"
        r"|continuesellingwhenoutofstock": Meaning.IGNORE,
    },
    Layout.WOOCOMMERCE: {
        r"id|type|parent|attribute\d+(name|values)": Meaning.STRUCTURE,
        r"categories": Meaning.CATEGORY,
        r"description": Meaning.FIELD,
        r"attribute\d+(visible|global|default)|instock|published|isfeatured|visibilityincatalog|tax(status|class)"
        r"|backordersallowed|soldindividually|allowcustomerreviews|shippingclass|download.*|position": Meaning.IGNORE,
    },
}
_METAFIELD = re.compile(r"\s*\((?:product|variant)\.metafields\.[^)]*\)$")
_PACKING = re.compile(r"/|\b(per|pro|por|par)\b|^(box|carton|case|pack|pallet)[\W_]", re.IGNORECASE)
_TRADE_PRICES = {"trade", "tradeprice", "netprice", "dealer", "dealerprice", "wholesale", "wholesaleprice"}
_NUMBERED_PHOTO = re.compile(r"(photo|picture|image|foto|bild)(url)?\d+(url)?")


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: Meaning
    marks: Marks = NO_MARKS
    """The unit and currency of the cells that name none."""

    @property
    def field_name(self) -> str:
        if has_field_prefix(self.heading):
            return self.heading[len(FIELD_PREFIX) :]
        return _METAFIELD.sub("", self.heading)


class Remapping(NamedTuple):
    heading: str
    meaning: Meaning
    length_unit: LengthUnit | None = None


def has_field_prefix(heading: str) -> bool:
    return heading[: len(FIELD_PREFIX)].lower() == FIELD_PREFIX.lower()


def layout_of(headings: Sequence[str]) -> Layout:
    keys = set(map(key, headings))
    if keys & {"handle", "urlhandle"} and keys & {"title", "variantsku", "option1value"}:
        return Layout.SHOPIFY
    if keys & {"id", "type", "parent"} and keys & {"regularprice", "attribute1name", "isfeatured"}:
        return Layout.WOOCOMMERCE
    return Layout.WOOCOMMERCE if keys >= {"id", "type", "instock"} else Layout.PLAIN


def recognised(heading: str, layout: Layout = Layout.PLAIN) -> Column:
    """The column as it would be if it had no rival."""
    if has_field_prefix(heading):
        return Column(heading, Meaning.FIELD)
    for pattern, meaning in _OWN_HEADINGS[layout].items():
        if re.fullmatch(pattern, key(heading)):
            return Column(heading, meaning)
    name = _METAFIELD.sub("", heading)
    if usual := USUAL.get(key(name)):
        return Column(heading, Meaning.FIELD if usual is Meaning.QUANTITY and name.endswith("?") else usual)
    if _NUMBERED_PHOTO.fullmatch(key(name)):
        return Column(heading, Meaning.PHOTOS)
    found = marks(name)
    meaning = USUAL.get(found.rest, Meaning.FIELD)
    return Column(heading, meaning if _suits(name, meaning) else Meaning.FIELD, found)


def recognise(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> tuple[Column, ...]:
    layout = layout_of(headings)
    columns = [recognised(heading, layout) for heading in headings]
    # A wall tile is width by height. Beside a length, height is the third side.
    has_length = layout is Layout.WOOCOMMERCE or any(column.meaning is Meaning.LENGTH for column in columns)
    taken: set[Meaning] = set()
    for position in sorted(range(len(columns)), key=lambda position: _rank(columns[position])):
        meaning = columns[position].meaning
        if columns[position].marks.rest == "height":
            meaning = Meaning.THICKNESS if has_length else Meaning.LENGTH
        if meaning in taken and meaning not in REPEATABLE:
            meaning = Meaning.FIELD
        taken.add(meaning)
        columns[position] = replace(columns[position], meaning=meaning)
    return tuple(columns)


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
            return Column(column.heading, meaning, column.marks._replace(length=length_unit or column.marks.length))
        is_rival = column.meaning is meaning and meaning not in REPEATABLE
        return replace(column, meaning=Meaning.FIELD) if is_rival else column

    return tuple(map(after, columns))


def as_suppliers(columns: tuple[Column, ...]) -> tuple[Column, ...]:
    """In a supplier's list the price that counts is the one that we pay, and a retail price beside it is a field."""
    paid = [column for column in columns if column.meaning is Meaning.COST]
    paid += [column for column in columns if column.meaning is Meaning.FIELD and column.marks.rest in _TRADE_PRICES]
    return remapped(columns, Remapping(paid[0].heading, Meaning.PRICE)) if paid else columns


def heading_for_field(name: str) -> str:
    """One that comes back as this very field."""
    is_clear = (
        all(recognised(name, layout) == Column(name, Meaning.FIELD, marks(name)) for layout in Layout)
        and recognised(name).field_name == name
        and marks(name).rest != "height"
        and name == " ".join(name.split()) != ""
    )
    return name if is_clear else FIELD_PREFIX + name


def _suits(name: str, meaning: Meaning) -> bool:
    """`Size (cm)` is a size and `Qty (boxes)` the stock, but `Box size`, `Qty per box` and `Box qty` are neither."""
    found = marks(name)
    if meaning in LENGTHS:
        return found.unit in (None, Unit.PIECE, "slab", "sheet") and not found.currency
    if meaning is Meaning.QUANTITY:
        return not (found.currency or _PACKING.search(name))
    return meaning in (Meaning.PRICE, Meaning.COST)


def _rank(column: Column) -> int:
    return RANKS.get(key(_METAFIELD.sub("", column.heading)), RANKS.get(column.marks.rest, len(RANKS)))
