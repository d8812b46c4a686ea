"""Reading the tables of a web page, which many programs save under the name of an Excel file. Nothing is fetched."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from gettext import gettext as tr
from html.parser import HTMLParser

from descriptors.tasks import Progress, Task
from index.model.errors import SheetError
from index.sheets.files import limits
from index.sheets.files.cells import Grid
from index.sheets.files.number_formats import format_showing, shown
from index.sheets.files.survey import Merge, Survey

CHARACTERS_AT_ONCE = 200_000
MOST_NESTED = 50
_BREAKS = {"br", "p", "div", "li", "h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_UNSHOWN = {"script", "style", "title", "xml", "comment"}
_HIDING = re.compile(r"display\s*:\s*none", re.IGNORECASE)


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    taken_until: dict[int, int] = field(default_factory=dict)
    """By column, the first row that no cell from above reaches into."""
    cell: tuple[int, list[str]] | None = None
    """The column and the words of the one that is open."""
    number: str = ""
    """That cell's value before it was rounded, which Excel and LibreOffice give."""
    is_in_row: bool = False

    def start_row(self, *, is_hidden: bool = False) -> None:
        self.end_cell()
        if is_hidden:
            self.hidden.add(len(self.rows))
        self.rows.append([])
        self.is_in_row = True

    def start_cell(self, rows: int, columns: int, number: str = "") -> None:
        self.end_cell()
        if not self.is_in_row:
            self.start_row()
        row, texts = len(self.rows) - 1, self.rows[-1]
        while self.taken_until.get(len(texts), 0) > row:
            texts.append("")
        self.cell, self.number = (len(texts), []), number
        if rows > 1 or columns > 1:
            self.merges.append(Merge(row, len(texts), rows, columns))
            self.taken_until |= dict.fromkeys(range(len(texts), len(texts) + columns), row + rows)
        texts += [""] * columns
        limits.check_extent(row + 1, self.cell[0] + 1)

    def end_cell(self) -> None:
        if self.cell:
            text = "\n".join(_lines(self.cell[1]))
            self.rows[-1][self.cell[0]] = _unrounded(text, self.number) if self.number else text
            self.cell = None

    def end_row(self) -> None:
        self.end_cell()
        self.is_in_row = False


class _Page(HTMLParser):
    """Its tables one below the other, and a row for each line of the text around them."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.survey = Survey()
        self.has_table = False
        self._open: list[_Table] = []
        self._words: list[str] = []
        self._unshown = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in ("td", "th") and self._open:
            spans = _span(given.get("rowspan"), limits.MOST_ROWS), _span(given.get("colspan"), limits.MOST_COLUMNS)
            self._open[-1].start_cell(*spans, given.get("x:num") or given.get("sdval") or "")
        elif tag == "tr" and self._open:
            self._open[-1].start_row(is_hidden="hidden" in given or bool(_HIDING.search(given.get("style") or "")))
        elif tag == "table":
            if self._open and (not self._open[-1].cell or len(self._open) == MOST_NESTED):
                self._end_table()
            self._open.append(_Table())
            self.has_table = True
        elif tag in _BREAKS:
            self._write("\n")
        elif tag in _UNSHOWN:
            self._unshown = self._unshown or tag

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th") and self._open:
            self._open[-1].end_cell()
        elif tag == "tr" and self._open:
            self._open[-1].end_row()
        elif tag == "table" and self._open:
            self._end_table()
        elif tag in _BREAKS:
            self._write("\n")
        elif tag == self._unshown:
            self._unshown = ""

    def handle_data(self, data: str) -> None:
        if not self._unshown:
            self._write(data.replace("\n", " "))

    def close(self) -> None:
        super().close()
        while self._open:
            self._end_table()
        self._end_text()

    def _write(self, text: str) -> None:
        (cell[1] if self._open and (cell := self._open[-1].cell) else self._words).append(text)

    def _end_text(self) -> None:
        self.rows += ([line] for line in _lines(self._words))
        self._words = []

    def _end_table(self) -> None:
        (table := self._open.pop()).end_row()
        # A small table inside a cell only arranges that cell's text. A larger one is what the outer table frames.
        if self._open and (len(table.rows) < 2 or max(map(len, table.rows)) < 2 or self._is_within_list()):
            self._write("\n".join(" ".join(texts) for texts in table.rows))
            return
        for depth, frame in enumerate(self._open):
            frame.end_row()
            self._add(frame)
            self._open[depth] = _Table()
            self._open[depth].start_cell(1, 1)
        self._add(table)

    def _add(self, table: _Table) -> None:
        self._end_text()
        if not any(map(any, table.rows)):
            return
        top = len(self.rows)
        self.survey.hidden |= {top + row for row in table.hidden}
        for row, column, rows, columns in table.merges:
            self.survey.merges.append(Merge(top + row, column, min(rows, len(table.rows) - row), columns))
        self.rows += table.rows
        limits.check_extent(len(self.rows), 1)

    def _is_within_list(self) -> bool:
        outer = self._open[-1].rows
        return len(outer) > 1 and sum(map(bool, outer[-2])) > 2


def read_web_page(text: str) -> Task[Grid]:
    page = _Page()
    try:
        for start in range(0, len(text), CHARACTERS_AT_ONCE):
            page.feed(text[start : start + CHARACTERS_AT_ONCE])
            yield Progress(tr("Reading the sheet"))
        page.close()
    except AssertionError as error:  # How the parser refuses a declaration.
        raise SheetError(tr("The file is a damaged web page. Save it again as .xlsx or CSV.")) from error
    if not page.has_table and re.search("<frameset", text, re.IGNORECASE):
        message = tr(
            "The file is only the frame of a workbook that was saved as a web page, and its cells are in a folder "
            "beside it. Open it in Excel and save it as .xlsx, or ask for that."
        )
        raise SheetError(message)
    if not page.has_table:
        raise SheetError(tr("The file is a web page with no table. Download the list again, as .xlsx or CSV."))
    return (yield from page.survey.grid(page.rows))


def _unrounded(text: str, number: str) -> str:
    with suppress(ValueError):
        if code := format_showing(float(number), text):
            return shown(float(number), code)
    return text


def _lines(words: list[str]) -> list[str]:
    return [line for part in "".join(words).split("\n") if (line := " ".join(part.split()))]


def _span(text: str | None, most: int) -> int:
    digits = re.match(r"\s*([1-9][0-9]{0,6})", text) if text else None
    return min(int(digits[1]), most) if digits else 1
