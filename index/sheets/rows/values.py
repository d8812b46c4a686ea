"""What one line says of its product and of a batch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from gettext import gettext as tr
from math import ceil
from typing import Any

from index.model.errors import NotationError
from index.model.notation import Notation, marks_beside
from index.model.records import Unit
from index.model.text import plain
from index.model.units import NO_MARKS, LengthUnit, Marks, marks, usual_unit
from index.sheets.files.cells import Broken, MistakenDate, Uncalculated, one_line
from index.sheets.meanings.headings import LENGTHS, MONEY, OF_A_BATCH, WORDS, Meaning, Role, key
from index.sheets.rows.dimensions import SizeReader
from index.sheets.rows.figures import Customs, Figure, settled
from index.sheets.rows.lines import FIGURES, Cell, SheetLine
from index.sheets.rows.mentions import Mention, mentions

UNDATED = "undated"
"""In an export, for a quantity that has no date and is not to get one."""

LONGEST_NAME = 255

_CONTENTS = (Meaning.M2_PER_BOX, Meaning.PIECES_PER_BOX)
_AMOUNTS = {*FIGURES, *_CONTENTS}
_MAY_SAY_NOTHING = {*_AMOUNTS, *LENGTHS, Meaning.COUNTED_ON, Meaning.DISCONTINUED, Meaning.TAX_INCLUDED, Meaning.PHOTOS}
_VITAL = {Meaning.SKU, Meaning.SKU_PART, Meaning.PRICE, Meaning.UNIT, Meaning.CURRENCY, *OF_A_BATCH}
"""A row fails if one of these cannot be read. Any other cell is then kept as text."""
_SPANS = {
    r"\b(weeks?|wks?|wochen?|sem\w+|settiman\w|weken)\b": 7,
    r"\b(months?|monate?|mois|mes\w*)\b": 30,
    r"^(h|hrs?|hours?)$": 1 / 24,
}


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
    cost: Figure | None = None
    lead_days: int | None = None
    status: tuple[str, bool] | None = None
    """The heading of a field that tells whether it is discontinued, and whether it is."""
    photos: list[Mention] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    units: dict[Role | None, str] = field(default_factory=dict)
    """These two wait for the whole line."""


class Interpreter:
    """Learns how the sheet writes its numbers, dates and sizes, and then reads its lines."""

    def __init__(self, notation: Notation, size_unit: LengthUnit | None) -> None:
        self._notation = notation
        # A size is often pasted from elsewhere, so the point of 7.5x15 tells nothing about the prices.
        self._of_sizes = Notation(notation.decimal_mark)
        self._sizes = SizeReader(self._of_sizes, size_unit)
        self._seen: set[tuple[str, str]] = set()
        self._customs = Customs(NO_MARKS, Unit.SQUARE_METRE)

    def learn_notation(self, line: SheetLine) -> None:
        for column, text in line.cells:
            if column.meaning is Meaning.COUNTED_ON:
                self._notation.note_date(column.heading, text)
            elif column.meaning in _AMOUNTS:
                self._notation.note_number(column.heading, text)
                self._of_sizes.note_number(column.heading, text)
            elif column.meaning in LENGTHS and (column.heading, text) not in self._seen:
                self._seen.add((column.heading, text))
                for digits in re.findall(r"\d+(?:[.,]\d+)+", text[:200]):
                    self._of_sizes.note_number(column.heading, type(text)(digits))

    def learn_units(self, lines: Sequence[SheetLine], of_prices: Marks) -> None:
        """Inches, square feet and dollars go together. `of_prices` is what the titles and footnotes say."""
        units, currencies = {of_prices.unit}, {of_prices.currency}
        for line in lines:
            self._sizes.learn([cell for cell in line.cells if cell.column.meaning in LENGTHS])
        for column, text in (cell for line in lines[:: len(lines) // 50 + 1] for cell in line.cells):
            if column.meaning in (*_AMOUNTS, Meaning.UNIT, Meaning.CURRENCY):
                for each in (column.marks, marks_beside(text) or marks(text)):
                    units |= {each.unit, each.second_unit}
                    currencies.add(each.currency)
        is_in_feet = Unit.SQUARE_FOOT in units
        if is_in_feet and currencies <= {None, "$", "USD", "CAD"}:
            self._sizes.expect_inches()
        is_imperial = Unit.SQUARE_METRE not in units and (is_in_feet or self._sizes.usual_unit is LengthUnit.INCH)
        self._customs = Customs(of_prices, Unit.SQUARE_FOOT if is_imperial else Unit.SQUARE_METRE)

    def statement(self, line: SheetLine) -> Statement:
        said, sizes = Statement(notes=list(line.notes)), []
        for cell in line.cells:
            column, text = cell
            if column.meaning in _MAY_SAY_NOTHING and _says_nothing(text):
                continue
            if column.meaning in LENGTHS and not isinstance(text, Broken):
                sizes.append(cell)
                continue
            try:
                self._read(said, cell)
            except NotationError as error:
                is_vital = column.meaning in _VITAL and column.role is not Role.ROUGH
                if error.doubt or (is_vital and not (column.meaning in FIGURES and text in WORDS["no-figure"])):
                    raise cell.unreadable(error) from None
                _keep_as_odd(said, cell)
        piece_area = self._settle_figures(said)
        if sizes:
            found = self._sizes.read(sizes, piece_area)
            said.details |= found.millimetres
            said.notes += found.notes
            for cell in found.as_text:
                _keep(said, cell)
        if colour := line.under(Role.COLOUR):
            said.hints["name"] = _name_from(line.under(Role.RANGE), colour)
        return said

    def _settle_figures(self, said: Statement) -> float | None:
        """Returns the area of a piece, if they tell it."""
        found = settled(said.figures, said.units, self._customs)
        said.details = found.details | said.details
        said.cost, said.counted_in = found.cost, found.counted_in
        if found.quantity is not None:
            said.batch["quantity"] = found.quantity
        if unit := next(iter(said.units.values()), None):
            said.hints["unit"] = unit
        for cell in found.unused:
            _keep(said, cell)
        return found.piece_area

    def _read(self, said: Statement, cell: Cell) -> None:
        (column, text), meaning = cell, cell.column.meaning
        match meaning:
            case Meaning.IGNORE | Meaning.STRUCTURE:
                pass
            case _ if isinstance(text, Broken):
                raise NotationError(_why_broken(text))
            case Meaning.FIELD | Meaning.CATEGORY:
                _keep(said, cell)
                if column.role is Role.PIECE_AREA and marks_beside(text):
                    said.figures.append(self._figure(cell))
            case Meaning.SKU | Meaning.SKU_PART:
                if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
                    raise NotationError(
                        tr("Excel has shortened this code, so format the column as text and type it again")
                    )
                if meaning is Meaning.SKU_PART:
                    _keep(said, cell)
            case Meaning.NAME | Meaning.MATERIAL | Meaning.SUPPLIER | Meaning.FINISH | Meaning.CURRENCY:
                said.details.setdefault(meaning.value, str(one_line(text)))
            case Meaning.QUANTITY if text[0].isalpha() and text in WORDS["sold-out"]:
                said.batch["quantity"] = 0.0
            case _ if meaning in _AMOUNTS:
                said.figures.append(self._figure(cell))
            case Meaning.UNIT:
                said.units.setdefault(column.role, str(usual_unit(one_line(text))))
            case Meaning.SHADE | Meaning.CALIBRE:
                said.batch.setdefault(meaning.value, str(one_line(text)))
            case Meaning.LOCATION:
                said.batch["location"] = " / ".join(filter(None, (said.batch.get("location"), one_line(text))))
            case Meaning.COUNTED_ON:
                self._read_day(said, cell)
            case Meaning.DISCONTINUED:
                is_ended = text in WORDS["ended"] or (text not in WORDS["current"] and _is_yes(text))
                said.details.setdefault("discontinued", is_ended)
            case Meaning.TAX_INCLUDED:
                said.details["includes_tax"] = _is_yes(text)
            case Meaning.LEAD_TIME:
                _keep(said, cell)
                said.lead_days = _days(column.heading, text)
            case Meaning.PHOTOS if "." in text or len(text) < LONGEST_NAME:  # Odoo's are the files, in Base64.
                said.photos += mentions(text)

    def _read_day(self, said: Statement, cell: Cell) -> None:
        day = None if key(cell.text) == UNDATED else self._notation.date(cell.column.heading, cell.text)
        if day and day > date.today():
            said.notes.append(tr("{} is still to come, so it is not taken for the day of the count.").format(day))
        else:
            said.batch["counted_on"] = day

    def _figure(self, cell: Cell) -> Figure:
        number, beside = self._notation.number(cell.column.heading, cell.text)
        if beside.currency and cell.column.meaning not in MONEY:
            raise NotationError(tr("it is a sum of money"))
        if number < 0 and cell.column.meaning is not Meaning.QUANTITY:
            raise NotationError(tr("it is below zero"))
        return Figure(number, beside.completed_by(cell.column.marks), cell)


def _name_from(title: str, colour: str) -> str:
    """Of a title such as `DUNE - GLAZED PORCELAIN`, the range is the first part."""
    name = re.split(r" [-\u2013\u2014|] |: | \(", title)[0]
    return str(one_line(colour if plain(name) in plain(colour) else f"{name} {colour}"))


def _days(heading: str, text: str) -> int | None:
    """The longest wait that such text as `5`, `3-5 days` or `2 weeks` speaks of. `Week 12` is a date."""
    pattern = r"(?!week|wk|[ck]w)\D{0,12}(?:\d{1,3} ?(?:[-/]|to) ?)?(\d{1,3})(?:\.0)? ?(\D*)"
    if not (found := re.fullmatch(pattern, plain(text))):
        return None
    for span, days in _SPANS.items():
        if re.search(span, found[2] or plain(heading)):
            return ceil(int(found[1]) * days)
    return int(found[1])


def _is_yes(text: str) -> bool:
    if text not in WORDS["yes"] and text not in WORDS["no"]:
        raise NotationError(tr("it is neither yes nor no"))
    return text in WORDS["yes"]


def _says_nothing(text: str) -> bool:
    return not (text[0].isdigit() or text[0] == "[" or isinstance(text, Broken)) and text in WORDS["nothing"]


def _why_broken(text: Broken) -> str:
    if isinstance(text, MistakenDate):
        return tr("Excel has turned it into a date")
    if isinstance(text, Uncalculated):
        return tr("it is a formula with no saved result")
    return tr("it is a formula's error")


def _keep_as_odd(said: Statement, cell: Cell) -> None:
    if isinstance(cell.text, Broken):
        said.notes.append(tr("{cell} is left out: {cause}.").format(cell=cell.quoted, cause=_why_broken(cell.text)))
    else:
        _keep(said, cell)
        said.notes.append(tr("{} is kept as a field.").format(cell.quoted))


def _keep(said: Statement, cell: Cell) -> None:
    column, text = cell
    said.fields.setdefault(column.field_name, str(text))
    if column.role is Role.STATUS and (text in WORDS["ended"] or text in WORDS["current"]):
        said.status = column.field_name, text in WORDS["ended"]
    if column.meaning is Meaning.CATEGORY:
        paths = [re.split(r">|/", path.replace("\\,", ",")) for path in re.split(r"(?<!\\),", text)]
        narrowest = one_line(max(paths, key=len)[-1].strip())
        if narrowest not in WORDS["no-category"]:
            said.hints["material"] = narrowest
