"""The rows that tell of products, with their cells beside their columns. Titles, footnotes and totals do not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr
from statistics import median, multimode
from typing import NamedTuple

from index.model.errors import NotationError, SheetError
from index.model.notation import marks_beside
from index.sheets.files.cells import CellPicture, one_line
from index.sheets.meanings.columns import Column
from index.sheets.meanings.headings import MONEY, WORDS, Layout, Meaning, Role
from index.sheets.tables.sections import SheetRow
from index.sheets.tables.table import SheetTable

LONGEST_QUOTE = 60
MOST_WORDS_IN_A_TITLE = 10
FIGURES = (*MONEY, Meaning.QUANTITY)
_RANGE = Column("Range", Meaning.FIELD, role=Role.RANGE)


class Cell(NamedTuple):
    column: Column
    text: str

    @property
    def quoted(self) -> str:
        return tr("“{text}” under {heading}").format(
            text=one_line(self.text[:LONGEST_QUOTE]), heading=self.column.heading
        )

    def unreadable(self, cause: NotationError) -> SheetError:
        return SheetError(tr("{cell} cannot be read: {cause}.").format(cell=self.quoted, cause=cause), cause.doubt)


@dataclass(slots=True)
class SheetLine:
    number: int
    cells: list[Cell]
    """The filled ones. Of two with one meaning, the first counts."""
    worksheet: str = ""
    pictures: Sequence[CellPicture] = ()
    notes: Sequence[str] = ()
    problem: str = ""

    def text(self, meaning: Meaning) -> str:
        for column, text in self.cells:
            if column.meaning is meaning:
                return text
        return ""

    def under(self, role: Role) -> str:
        for column, text in self.cells:
            if column.role is role:
                return text
        return ""

    @property
    def code(self) -> str:
        """Its SKU, with any other parts of it."""
        parts = [text for column, text in self.cells if column.meaning is Meaning.SKU_PART]
        return "-".join(filter(None, (self.text(Meaning.SKU), *parts))) if parts else self.text(Meaning.SKU)


@dataclass
class Sorted:
    products: list[SheetLine] = field(default_factory=list)
    passed_over: list[SheetLine] = field(default_factory=list)


def lines_of(table: SheetTable) -> Iterator[SheetLine]:
    usual_length = min(multimode(len(row.cells) for row in table.rows), default=0)
    for row in table.rows:
        line = SheetLine(row.number, _cells(row, table.columns), row.worksheet, row.pictures)
        if len(row.cells) > usual_length or any(row.cells[len(table.columns) :]):
            line.problem = tr("It has more cells than headings. Put quotes round any text with a separator in it.")
        yield line


def sort_out(lines: Sequence[SheetLine], table: SheetTable) -> Sorted:
    """If titles part the products into sections, each gives the range of those below it."""
    habits, found = _Habits(lines, table), Sorted()
    titles: dict[int, str] = {}
    """By the place of the first product below each."""
    for place, line in enumerate(lines):
        if line.problem or not (_is_total(line, lines[place + 1 : place + 2]) or habits.is_prose(line)):
            found.products.append(line)
            continue
        found.passed_over.append(line)
        if title := _title(line):
            titles[len(found.products)] = title
    titles.pop(len(found.products), None)
    if len(titles) > 1 and not any(column.role is Role.RANGE for column in table.columns):
        title, worksheet = "", ""
        for place, line in enumerate(found.products):
            title, worksheet = titles.get(place, title if line.worksheet == worksheet else ""), line.worksheet
            line.cells += [Cell(_RANGE, title)] if title else []
    return found


def _cells(row: SheetRow, columns: Sequence[Column]) -> list[Cell]:
    own = [Cell(column, text) for column, text in zip(columns, row.cells, strict=False) if text]
    shared = (Cell(columns[at], text) for at, text in row.covered.items() if text and at < len(columns))
    # A quantity that spans two rows is one quantity.
    return own + [cell for cell in shared if cell.column.meaning is not Meaning.QUANTITY] if row.covered else own


class _Habits:
    """What this sheet's products look like, so that other rows stand out."""

    def __init__(self, lines: Sequence[SheetLine], table: SheetTable) -> None:
        sure = [line for line in lines[:: len(lines) // 200 + 1] if line.code and _has_figure(line)]
        self._has_plain_codes = 2 * sum(_is_plain_code(line.code) for line in sure) > len(sure)
        self._is_wide = sum(1 for column in table.columns if column.heading) > 2
        # A web shop's further rows have only a few cells, such as a handle and a photo.
        is_list = sure and table.layout is Layout.PLAIN
        self._few_cells = max(1, median(len(line.cells) for line in sure) / 2) if is_list else 1

    def is_prose(self, line: SheetLine) -> bool:
        """A title or a footnote has few cells, and no code or figure among them."""
        if not self._is_wide or len(line.cells) > self._few_cells or _is_plain_code(line.code):
            return False
        return len(line.cells) == 1 or (not _has_figure(line) and (self._has_plain_codes or not line.code))


def _is_plain_code(text: str) -> bool:
    return " " not in text and any(map(str.isdigit, text))


def _has_figure(line: SheetLine) -> bool:
    return any(column.meaning in FIGURES and marks_beside(text) for column, text in line.cells)


def _is_total(line: SheetLine, following: Sequence[SheetLine]) -> bool:
    """It says so, or it has only sums and ends the list or a section."""
    if words := line.text(Meaning.SKU).split():
        is_called_so = words[0] in WORDS["total"] or words[-1] in WORDS["total"]
        return is_called_so and not (line.text(Meaning.NAME) or _is_plain_code(line.code))
    if any(
        (words := text.split()) and (words[0] in WORDS["total"] or text in WORDS["total"]) for _, text in line.cells[:3]
    ):
        return not line.under(Role.HANDLE) and not line.under(Role.TYPE)
    return all(marks_beside(text) for _, text in line.cells) and not any(map(_has_figure, following))


def _title(line: SheetLine) -> str:
    """A footnote is a sentence, and a title is not."""
    text = one_line(line.cells[0].text).rstrip(":") if line.cells and not _has_figure(line) else ""
    words = re.findall(r"[^\W\d_]+", text)
    small = sum(word.islower() for word in words)
    is_title = (
        text not in WORDS["no-range"] and 0 < len(words) <= MOST_WORDS_IN_A_TITLE and small <= max(2, len(words) // 3)
    )
    return (
        str(text) if is_title and text[0].isalnum() and not re.search(r"[.!]$|^notes?\b", text, re.IGNORECASE) else ""
    )
