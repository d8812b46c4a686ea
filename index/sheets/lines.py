"""Rows that each stand alone, with their cells beside their columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from gettext import gettext as tr
from statistics import multimode
from typing import NamedTuple

from index.sheets.columns import Column
from index.sheets.headings import Meaning, key
from index.sheets.table import SheetTable

_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal", "totaux"}


class Cell(NamedTuple):
    column: Column
    text: str


@dataclass(slots=True)
class SheetLine:
    number: int
    cells: list[Cell]
    """The filled ones. Of two with one meaning, the first counts."""
    worksheet: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""

    def text(self, meaning: Meaning) -> str:
        return next((text for column, text in self.cells if column.meaning is meaning), "")

    def under(self, *keys: str) -> str:
        """The text under any of these headings, whatever meaning the column has been given."""
        return next((text for column, text in self.cells if key(column.heading) in keys), "")


def lines_of(table: SheetTable, passed_over: list[int]) -> Iterator[SheetLine]:
    """Totals and lines of prose are left out, and their numbers put in `passed_over`."""
    columns = table.columns
    is_wide = sum(1 for column in columns if column.heading) > 2
    usual_length = min(multimode(len(row.cells) for row in table.rows), default=0)
    for number, texts, worksheet, covered, _ in table.rows:
        cells = [Cell(column, text) for column, text in zip(columns, texts, strict=False) if text]
        # A quantity that spans two rows is one quantity.
        shared = (Cell(columns[at], text) for at, text in covered.items() if text and at < len(columns))
        cells += [cell for cell in shared if cell.column.meaning is not Meaning.QUANTITY]
        line = SheetLine(number, cells, worksheet)
        if len(texts) > usual_length or any(texts[len(columns) :]):
            line.problem = tr("It has more cells than headings. Put quotes round any text with a separator in it.")
        if not line.problem and (_is_total(line) or (is_wide and _is_prose(line))):
            passed_over.append(number)
        else:
            yield line


def _is_total(line: SheetLine) -> bool:
    if words := line.text(Meaning.SKU).split():
        return not line.text(Meaning.NAME) and bool({key(words[0]), key(words[-1])} & _TOTALS)
    return any(key(text) in _TOTALS for _, text in line.cells)


def _is_prose(line: SheetLine) -> bool:
    """A section's title or a footnote: one cell, which does not look like a code."""
    if len(line.cells) != 1:
        return False
    column, text = line.cells[0]
    return column.meaning is not Meaning.SKU or " " in text or not any(map(str.isdigit, text))
