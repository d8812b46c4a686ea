"""Telling a list's titles, footnotes and totals from its products, and what a title says of those below it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from index.model.notation import marks_beside
from index.model.text import fold
from index.model.units import marks
from index.sheets.files.cells import one_line
from index.sheets.meanings.columns import Column
from index.sheets.meanings.headings import WORDS, Layout, Meaning, Role, key
from index.sheets.rows.lines import FIGURES, Cell, SheetLine
from index.sheets.tables.table import SheetTable

MOST_WORDS_IN_A_TITLE = 10
LINES_SAMPLED = 500
_RANGE = Column("Range", Meaning.FIELD, role=Role.RANGE)
_PLACE = Column("Worksheet", Meaning.LOCATION)


@dataclass
class Sorted:
    products: list[SheetLine] = field(default_factory=list)
    passed_over: list[SheetLine] = field(default_factory=list)


def sort_out(lines: list[SheetLine], table: SheetTable) -> Sorted:
    roles = {column.role for column in table.columns}
    if Role.BATCH_LINE in roles:  # Our own export has nothing but products.
        return Sorted(lines)
    habits, found = _Habits(lines, table), Sorted()
    above: defaultdict[int, list[SheetLine]] = defaultdict(list)
    """By the place of the first product below them."""
    for place, line in enumerate(lines):
        if line.problem or not (_is_total(line, lines[place + 1 : place + 2]) or habits.is_prose(line)):
            found.products.append(line)
        else:
            found.passed_over.append(line)
            above[len(found.products)].append(line)
    sections = {place: titles for place, some in above.items() if (titles := list(filter(_title, some)))}
    sections.pop(len(found.products), None)
    _apply_titles(found.products, sections, names_range=len(sections) > 1 and Role.RANGE not in roles)
    if len(table.worksheets_read) > 1 and Meaning.LOCATION not in (column.meaning for column in table.columns):
        _place_by_worksheet(found.products)
    return found


def _apply_titles(products: Sequence[SheetLine], sections: dict[int, list[SheetLine]], *, names_range: bool) -> None:
    """A title names the range, and may restate the price's unit above its column."""
    title = None
    for place, line in enumerate(products):
        title = sections[place][-1] if place in sections else title
        if not title or title.worksheet != line.worksheet:
            continue
        if (restated := marks(title.text(Meaning.PRICE))).is_per_unit:
            line.cells = [_priced_by(cell, restated.unit) for cell in line.cells]
        if names_range:
            line.cells.append(Cell(_RANGE, _title(title)))


def _priced_by(cell: Cell, unit: str | None) -> Cell:
    column = cell.column
    return (
        Cell(replace(column, marks=column.marks._replace(unit=unit)), cell.text)
        if column.meaning is Meaning.PRICE
        else cell
    )


def _place_by_worksheet(products: Sequence[SheetLine]) -> None:
    """Worksheets that count the same products are places."""
    counts = [line for line in products if line.text(Meaning.QUANTITY)]
    first_on: dict[str, str] = {}
    if 4 * sum(first_on.setdefault(fold(line.code), line.worksheet) != line.worksheet for line in counts) > len(counts):
        for line in counts:
            line.cells.append(Cell(_PLACE, line.worksheet))


class _Habits:
    """What this sheet's products look like, so that other rows stand out."""

    def __init__(self, lines: Sequence[SheetLine], table: SheetTable) -> None:
        sure = [line.code for line in lines[:: len(lines) // LINES_SAMPLED + 1] if line.code and _has_figure(line)]
        self._shapes = {(_shape(code), len(code) + more) for code in sure for more in (-1, 0, 1)}
        self._has_plain_codes = 2 * sum(map(_is_plain_code, sure)) > len(sure)
        self._is_wide = sum(1 for column in table.columns if column.heading) > 2
        # A web shop's further rows have only a few cells, such as a handle and a photo.
        self._is_list = bool(sure) and table.layout is Layout.PLAIN

    def is_prose(self, line: SheetLine) -> bool:
        """A title or a footnote has no figure, and nothing like the others' codes."""
        code = line.code
        if len(line.cells) == 1 and self._is_wide:
            return (_shape(code), len(code)) not in self._shapes if self._has_plain_codes else not _is_plain_code(code)
        has_price_or_photo = (
            line.text(Meaning.PRICE) in WORDS["no-figure"] or line.text(Meaning.PHOTOS) or line.pictures
        )
        if not self._is_list or _is_plain_code(code) or _has_figure(line) or has_price_or_photo:
            return False
        return self._has_plain_codes if code else len(line.cells) <= 2


def _shape(code: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", code[:100]))


def _is_plain_code(text: str) -> bool:
    return " " not in text and any(map(str.isdigit, text))


def _has_figure(line: SheetLine) -> bool:
    return any(column.meaning in FIGURES and marks_beside(text) for column, text in line.cells)


def _is_total(line: SheetLine, following: Sequence[SheetLine]) -> bool:
    """It says so, or it has only sums and ends the list or a section."""
    if _is_plain_code(line.code) or line.under(Role.HANDLE) or line.under(Role.TYPE):
        return False
    if words := line.code.split():
        is_called_so = words[0] in WORDS["total"] or words[-1] in WORDS["total"]
        # With a name beside it, "Total White" is a product.
        return is_called_so and (not line.text(Meaning.NAME) or key(line.code).endswith("total"))
    if any(text in WORDS["total"] for _, text in line.cells[:3]):
        return True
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
