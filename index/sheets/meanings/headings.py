"""What a column can mean. The headings that mean it are data, in `resources/headings.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from index.model.prices import COST_HEADINGS
from index.model.text import plain


class Meaning(StrEnum):
    SKU = "sku"
    SKU_PART = "sku-part"
    """Joined to the SKU, or to the other parts."""
    NAME = "name"
    MATERIAL = "material"
    CATEGORY = "category"
    """A field, whose narrowest part also serves as the material of a product that has none."""
    SUPPLIER = "supplier"
    FINISH = "finish"
    SIZE = "size"
    WIDTH = "width"
    LENGTH = "length"
    THICKNESS = "thickness"
    PRICE = "price"
    TAX_INCLUDED = "tax-included"
    COST = "cost"
    """In a supplier's list, what they charge us."""
    LEAD_TIME = "lead-time"
    """A field, unless the sheet is a supplier's."""
    CURRENCY = "currency"
    UNIT = "unit"
    M2_PER_BOX = "m2-per-box"
    PIECES_PER_BOX = "pieces-per-box"
    DISCONTINUED = "discontinued"
    SHADE = "shade"
    CALIBRE = "calibre"
    QUANTITY = "quantity"
    LOCATION = "location"
    COUNTED_ON = "counted-on"
    PHOTOS = "photos"
    FIELD = "field"
    IGNORE = "ignore"
    STRUCTURE = "structure"
    """Tells how the rows belong together: a handle, a parent, an option's name or value."""


class Role(StrEnum):
    """What a column is for, besides its meaning."""

    RANGE = auto()
    COLOUR = auto()
    STATUS = auto()
    TRADE_PRICE = auto()
    ITEM = auto()
    """A slab's or a pallet's number."""
    PRICE_UNIT = auto()
    STOCK_UNIT = auto()
    PIECE_AREA = auto()
    """The area of a piece, or how many pieces make a unit of area."""
    HEIGHT = auto()
    PARCEL = auto()
    """A side that may be the parcel's and not the tile's."""
    ROUGH = auto()
    """A quantity that need not be a number, as a supplier's `100+`."""
    STOCK_OF_PLACE = auto()
    """A quantity whose heading is its location."""
    BATCH_LINE = auto()
    FOLLOWED_PRICE = auto()
    ID = auto()
    TYPE = auto()
    HANDLE = auto()
    PARENT = auto()
    VARIATIONS = auto()
    STORE_VIEW = auto()
    OPTION_NAME = auto()
    OPTION_VALUE = auto()
    ATTRIBUTES = auto()
    VARIANT_PHOTO = auto()
    TRACKER = auto()
    IN_STOCK = auto()


class Layout(StrEnum):
    PLAIN = auto()
    SHOPIFY = auto()
    WOOCOMMERCE = auto()
    MAGENTO = auto()
    PRESTASHOP = auto()
    QUICKBOOKS = auto()
    ODOO = auto()


LENGTHS = (Meaning.SIZE, Meaning.WIDTH, Meaning.LENGTH, Meaning.THICKNESS)
MONEY = (Meaning.PRICE, Meaning.COST)
OF_A_BATCH = (Meaning.SHADE, Meaning.CALIBRE, Meaning.QUANTITY, Meaning.LOCATION, Meaning.COUNTED_ON)
REPEATABLE = (Meaning.SKU_PART, Meaning.PHOTOS, Meaning.FIELD, Meaning.IGNORE, Meaning.STRUCTURE)


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """The same for headings that differ only in case, accents, spaces and punctuation."""
    return _squeezed(heading.replace("#", "no").replace("°", "o"), "")


def _squeezed(text: str, sparing: str) -> str:
    return re.sub(f"[^a-z0-9{sparing}]", "", plain(text))


class Phrases:
    """A list from the data. It holds every text that is spelt like one of its entries."""

    def __init__(self, listed: str) -> None:
        entries = [_squeezed(entry, "*{}") for entry in listed.split(",")]
        self.exact = dict.fromkeys(entry for entry in entries if entry.isalnum() or not entry)
        patterns = (entry.replace("*", ".*").replace("{n}", r"\d+") for entry in entries if entry not in self.exact)
        self.pattern = re.compile("|".join(patterns) or "(?!)")

    def __contains__(self, text: str) -> bool:
        return (found := key(text[:100])) in self.exact or bool(self.pattern.fullmatch(found))


class Usage(NamedTuple):
    meaning: Meaning
    role: Role | None
    rank: int
    """Of two columns with one meaning, the lower gets it."""


class Glossary:
    def __init__(self, columns: Mapping[str, str], first_rank: int) -> None:
        self._exact: dict[str, Usage] = {}
        self._patterns: list[tuple[re.Pattern[str], Usage]] = []
        for use, listed in columns.items():
            meaning, _, role = use.partition(" as ")
            usage = Usage(Meaning(meaning), Role(role.replace("-", "_")) if role else None, 0)
            for name in (phrases := Phrases(listed)).exact:
                self._exact.setdefault(name, usage._replace(rank=first_rank + len(self._exact)))
            self._patterns.append((phrases.pattern, usage._replace(rank=first_rank + len(self._exact))))

    def usage(self, name: str) -> Usage | None:
        """Of a heading's `key`."""
        return self._exact.get(name) or next((usage for each, usage in self._patterns if each.fullmatch(name)), None)


_DATA = tomllib.loads(files("resources").joinpath("headings.toml").read_text(encoding="utf-8"))
_DATA[Layout.PLAIN]["columns"]["cost"] = COST_HEADINGS
_SIGNS = {layout: [list(map(Phrases, signs)) for signs in _DATA[layout].get("signs", ())] for layout in Layout}
GLOSSARIES = {layout: Glossary(_DATA[layout]["columns"], 1000 if layout is Layout.PLAIN else 0) for layout in Layout}
WORDS = {name: Phrases(listed) for name, listed in _DATA["words"].items()}


def layout_of(headings: Iterable[str]) -> Layout:
    headings = list(headings)
    for layout, alternatives in _SIGNS.items():
        if any(all(any(heading in sign for heading in headings) for sign in signs) for signs in alternatives):
            return layout
    return Layout.PLAIN


def is_a_sign(heading: str) -> bool:
    """Whether it could make a sheet look like some program's export."""
    return any(heading in sign for alternatives in _SIGNS.values() for signs in alternatives for sign in signs)
