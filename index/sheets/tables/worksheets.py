"""Choosing the worksheets that hold the products."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from index.model.text import fold, plain
from index.sheets.meanings.columns import Column
from index.sheets.meanings.headings import LENGTHS, Meaning, Role, key
from index.sheets.tables.header import is_figure, meaning_of
from index.sheets.tables.sections import SheetRow, Worksheet

LONGEST_CODE = 60
MOST_WORDS_IN_A_CODE = 3
_FIGURES = {Meaning.PRICE, Meaning.COST, Meaning.QUANTITY}
_FACTS = {*_FIGURES, *LENGTHS, Meaning.PHOTOS, Meaning.MATERIAL, Meaning.FINISH, Meaning.SHADE}
_POINTERS = {"page", "pages", "pageno", "pg", "tab", "worksheet", "seite", "pagina"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A name is told by these only if it has no other word, since `Old World` is a range.
_NO_PRODUCTS = _words(
    """cover index contents toc terms conditions instructions instruction readme read notes help legend key example
    examples sample freight shipping delivery fees surcharges order contact contacts policy policies warranty changes
    how info information welcome about intro introduction tc tcs cs abbreviations discounts
    discontinued obsolete deleted dropped agb inhalt deckblatt hinweise sommaire indice condiciones condizioni"""
)
_PAST = _words("old older previous prior last former archive archived backup copy alt ancien anterior vecchio")
_TRADE = _words("dealer trade wholesale cost costs contractor")
_PRESENT = _words("new current latest neu aktuell nouveau nuevo nuovo")
_FILLERS = _words(
    "and of to me us t the table page sheet form sale list price prices data items products charges rates"
)


class Choice(NamedTuple):
    taken: list[Worksheet]
    copies: dict[str, str]
    """The name of each worksheet that repeats the codes of a taken one, and the name of that."""


@dataclass(eq=False)
class _Listing:
    """What a worksheet has to say of products."""

    worksheet: Worksheet
    codes: set[tuple[str, ...]] = field(default_factory=set)
    """Each with its location and colour, since the same codes with others are other stock."""
    meanings: set[Meaning] = field(default_factory=set)
    with_facts: int = 0
    """How many rows give a code, and a price, size or the like."""

    @property
    def is_by_name_no_list(self) -> bool:
        words = self.words - _FILLERS
        return bool(words) and words <= _NO_PRODUCTS

    @property
    def is_plain_list(self) -> bool:
        return 2 * self.with_facts > len(self.codes) and not self.is_by_name_no_list

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"[a-z]+", plain(self.worksheet.name)))

    def freshness(self) -> tuple[bool, float, int, bool, int]:
        """A name with no year is taken to be of the present."""
        year = max(map(int, re.findall(r"(?<!\d)20\d\d(?!\d)", self.worksheet.name)), default=inf)
        month = max((_MONTHS.index(found[1]) for word in self.words if (found := _MONTH.fullmatch(word))), default=12)
        return not self.words & (_PAST | _TRADE), year, month, bool(self.words & _PRESENT), len(self.codes)

    def repeats(self, other: "_Listing") -> bool:
        """Prices on one worksheet and stock on another complete each other, and so does the stock of two places."""
        mine, theirs = self.meanings & _FIGURES, other.meanings & _FIGURES
        is_rival = bool(mine & theirs) or self.meanings & _FACTS <= other.meanings
        is_another_place = mine == theirs == {Meaning.QUANTITY} and self.freshness()[:-1] == other.freshness()[:-1]
        return is_rival and not is_another_place and 2 * len(self.codes & other.codes) > len(self.codes)


def choose(worksheets: Sequence[Worksheet]) -> Choice:
    """All that plainly list products, but only one of several copies. If none does, the likeliest."""
    if len(worksheets) < 2:
        return Choice(list(worksheets), {})
    listings = [_listing(worksheet) for worksheet in worksheets]
    lists = [each for each in listings if each.is_plain_list]
    lists = [each for each in lists if Meaning.SKU in each.meanings] or lists
    if not lists:
        lists = [likeliest := max(listings, key=_likelihood)]
        if len(likeliest.meanings) < 2:
            return Choice([likeliest.worksheet], {})
    # A range whose prices are all still to come has the headings of the others.
    headers = [each.worksheet.sections[0].columns for each in lists]
    lists += [
        each
        for each in listings
        if each.codes and each not in lists and not each.is_by_name_no_list
        if each.worksheet.sections[0].columns in headers
    ]
    kept: list[_Listing] = []
    copies = {}
    for listing in sorted(lists, key=_Listing.freshness, reverse=True):
        if original := next(filter(listing.repeats, kept), None):
            copies[listing.worksheet.name] = original.worksheet.name
        else:
            kept.append(listing)
    # Of two rows that disagree the first counts, so an older list that is read for its other products comes last.
    kept.sort(key=lambda each: worksheets.index(each.worksheet))
    kept.sort(key=lambda each: each.freshness()[:2], reverse=True)
    return Choice([each.worksheet for each in kept], copies)


def _likelihood(listing: _Listing) -> tuple[bool, bool, bool, int]:
    has_codes = Meaning.SKU in listing.meanings and bool(listing.codes)
    return bool(listing.worksheet.sections), not listing.is_by_name_no_list, has_codes, len(listing.meanings)


def _listing(worksheet: Worksheet) -> _Listing:
    listing = _Listing(worksheet)
    for columns, rows in worksheet.sections:
        places = {column.meaning: at for at, column in enumerate(columns)}
        listing.meanings |= places.keys() - {Meaning.FIELD}
        code_at = places.get(Meaning.SKU, places.get(Meaning.NAME))
        telling = [
            at for at, each in enumerate(columns) if each.meaning is Meaning.LOCATION or each.role is Role.COLOUR
        ]
        if code_at is None:
            continue
        for row in rows:
            if (code := row.cells[code_at]) and (Meaning.SKU not in places or _may_be_code(code)):
                listing.codes.add((fold(code), *(fold(row.cells[at]) for at in telling)))
                # A cover has words such as Discount below its Reference, and figures beside them.
                is_coded = Meaning.SKU in places and not code.replace(" ", "").isalpha()
                listing.with_facts += _has_facts(row, columns, is_coded=is_coded)
    return listing


def _may_be_code(text: str) -> bool:
    """A page of instructions has sentences or other headings below the word SKU."""
    if len(text) > LONGEST_CODE or text.count(" ") >= MOST_WORDS_IN_A_CODE:
        return False
    return any(map(str.isdigit, text)) or meaning_of(text) is Meaning.FIELD


def _has_facts(row: SheetRow, columns: Sequence[Column], *, is_coded: bool) -> bool:
    return bool(row.pictures) or any(
        _is_fact(column, text, is_coded=is_coded) for column, text in zip(columns, row.cells, strict=False) if text
    )


def _is_fact(column: Column, text: str, *, is_coded: bool) -> bool:
    if column.meaning is Meaning.FIELD:
        return is_coded and is_figure(text) and key(column.heading) not in _POINTERS
    if column.meaning in _FIGURES:
        return any(map(str.isdigit, text))
    return column.meaning in _FACTS
