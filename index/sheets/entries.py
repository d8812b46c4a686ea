"""All that a sheet says, gathered by SKU."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr
from gettext import ngettext
from math import isclose
from typing import Any, NamedTuple, TypeVar

from descriptors.tasks import Progress, Task
from index.model.errors import Doubt, SheetError
from index.model.notation import WorkbookNumber
from index.model.records import Batch
from index.model.text import fold
from index.sheets.columns import Layout
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.headings import BATCH_LINE, FOLLOWED_PRICE, Meaning, key
from index.sheets.lines import SheetLine, lines_of
from index.sheets.mentions import Mention
from index.sheets.shops import standing_alone
from index.sheets.table import SheetTable
from index.sheets.values import UNDATED, Interpreter, StatedCost, Statement

Item = TypeVar("Item")
MOST_NAMED = 10


class Count(NamedTuple):
    """A row's part in the stock."""

    batch: Batch
    unit: str | None = None
    """If the quantity names one of its own."""
    is_undated: bool = False
    """The row says that the quantity has no date, rather than not giving one."""
    line: str = ""


@dataclass(slots=True)
class SheetEntry:
    sku: str
    row: int
    """Its first."""
    worksheet: str = ""
    details: dict[str, Any] = field(default_factory=dict)
    hints: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    counts: dict[Count, int] = field(default_factory=dict)
    """With the row of each."""
    photos: dict[Mention, None] = field(default_factory=dict)
    cost: StatedCost | None = None
    lead_days: int | None = None
    has_bad_row: bool = False
    """Another row of its SKU failed, so the counts may not be all."""
    notes: list[str] = field(default_factory=list)


class BadRow(NamedTuple):
    row: int
    sku: str
    error: SheetError
    worksheet: str = ""


class Contents(NamedTuple):
    entries: dict[str, SheetEntry]
    """By folded SKU."""
    bad_rows: list[BadRow]
    notes: list[str]


def contents_of(table: SheetTable, interpreter: Interpreter) -> Task[Contents]:
    if table.layout is not Layout.SHOPIFY and not any(column.meaning is Meaning.SKU for column in table.columns):
        headings = ", ".join(column.heading[:40] for column in table.columns[:MOST_NAMED] if column.heading)
        raise SheetError(tr("No column is known to hold SKUs. The headings begin: {}.").format(headings), Doubt.COLUMNS)
    passed_over: list[int] = []
    rows = yield from _collected(lines_of(table, passed_over))
    lines = yield from _collected(standing_alone(rows, table.layout))
    for count, line in enumerate(lines, start=1):
        interpreter.learn_notation(line)
        if count % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    interpreter.learn_size_unit(lines)

    contents = Contents({}, [], _notes(table, lines, passed_over))
    for count, line in enumerate(lines, start=1):
        sku = line.text(Meaning.SKU)
        try:
            if line.problem or not fold(sku):
                raise SheetError(line.problem or tr("It has no SKU."))
            said = interpreter.statement(line)
            sku = said.details.pop("sku")
            _discount_what_was_exported(line, said)
            _gather(contents.entries.setdefault(fold(sku), SheetEntry(sku, line.number, line.worksheet)), line, said)
        except SheetError as error:
            contents.bad_rows.append(BadRow(line.number, str(sku), error.with_traceback(None), line.worksheet))
            # It may be another batch of the product above.
            if contents.entries and not (sku or line.text(Meaning.NAME)) and line.text(Meaning.QUANTITY):
                next(reversed(contents.entries.values())).has_bad_row = True
        if count % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Checking rows"), count, len(lines))
    for bad_row in contents.bad_rows:
        if entry := contents.entries.get(fold(bad_row.sku)):
            entry.has_bad_row = True
    return contents


def _collected(lines: Iterator[Item]) -> Task[list[Item]]:
    found = []
    for line in lines:
        found.append(line)
        if len(found) % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    return found


def _discount_what_was_exported(line: SheetLine, said: Statement) -> None:
    """Cells of our own export that staff have left as they were are not their word."""
    if (followed := line.under(key(FOLLOWED_PRICE))) and followed == line.text(Meaning.PRICE):
        said.hints["price"] = said.details.pop("price")
    if exported := re.fullmatch(r"\d+: (-?\d+\.\d+) at (.+)", line.under(key(BATCH_LINE))):
        is_recounted = not isclose(float(exported[1]), said.batch.get("quantity", 0), abs_tol=1e-6)
        if is_recounted and exported[2] == str(said.batch.get("counted_on") or UNDATED):
            said.batch.pop("counted_on", None)


def _gather(entry: SheetEntry, line: SheetLine, said: Statement) -> None:
    entry.notes += [note for note in said.notes if note not in entry.notes[-MOST_NAMED:]]
    for known, given in ((entry.details, said.details), (entry.fields, said.fields)):
        for name, value in given.items():
            if (first := known.setdefault(name, value)) != value:
                message = tr("Row {row} says “{value}” where an earlier row says “{first}”, which is kept.")
                entry.notes.append(message.format(row=line.number, value=value, first=first))
    entry.cost = entry.cost or said.cost
    entry.lead_days = said.lead_days if entry.lead_days is None else entry.lead_days
    entry.hints = said.hints | entry.hints
    entry.photos.update(dict.fromkeys(said.photos))
    number = line.under(key(BATCH_LINE))
    if number or said.batch.keys() - {"counted_on"}:
        is_undated = said.batch.get("counted_on", True) is None
        count = Count(Batch(**said.batch), said.counted_in, is_undated, str(number))
        if (first := entry.counts.setdefault(count, line.number)) != line.number:
            message = tr("Row {row} repeats the stock of row {first}, which is counted once.")
            entry.notes.append(message.format(row=line.number, first=first))


def _notes(table: SheetTable, lines: Sequence[SheetLine], passed_over: Sequence[int]) -> list[str]:
    grid, notes = table.grid, []
    if not table.rows:
        notes.append(tr("The sheet has headings, but no rows."))
    if grid.encoding:
        notes.append(tr("The file is not Unicode, and was read as {}. Check its accents.").format(grid.encoding))
    if len(grid.worksheets) > 1:
        notes.append(tr("Only the worksheet “{}” is read.").format(grid.worksheet))
    codes = (line.text(meaning) for line in lines for meaning in (Meaning.SKU, Meaning.SHADE))
    if grid.lacks_formats and any(isinstance(code, WorkbookNumber) for code in codes):
        notes.append(tr("Some codes are numbers. If a format gives them leading zeros, save the file as .xlsx."))
    if passed_over:
        numbers = ", ".join(map(str, passed_over[:MOST_NAMED])) + ("…" if passed_over[MOST_NAMED:] else "")
        message = ngettext(
            "Row {} is passed over as a total or title.",
            "Rows {} are passed over as totals or titles.",
            len(passed_over),
        )
        notes.append(message.format(numbers))
    return notes
