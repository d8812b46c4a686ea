"""All that a sheet says, gathered by SKU."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr
from math import isclose
from typing import Any, NamedTuple, TypeVar

from descriptors.tasks import Progress, Task
from index.model.errors import SheetError
from index.model.records import Batch
from index.model.text import fold
from index.sheets.files.cells import CellPicture, one_line
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.meanings.headings import Meaning, Role
from index.sheets.rows import remarks
from index.sheets.rows.figures import Figure
from index.sheets.rows.lines import SheetLine, lines_of
from index.sheets.rows.mentions import Mention
from index.sheets.rows.namesakes import doubt_of_one_product
from index.sheets.rows.shops import standing_alone
from index.sheets.rows.titles import sort_out
from index.sheets.rows.values import UNDATED, Interpreter, Statement
from index.sheets.tables.table import SheetTable

Item = TypeVar("Item")
MOST_NOTES = 10


class Count(NamedTuple):
    """A row's part in the stock."""

    batch: Batch
    unit: str | None = None
    """If the row tells what the quantity counts."""
    is_undated: bool = False
    """The row says that the quantity has no date, rather than not giving one."""
    line: str = ""
    """What tells it from another that is just the same, such as a slab's number."""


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
    pictures: Sequence[CellPicture] = ()
    cost: Figure | None = None
    lead_days: int | None = None
    status: tuple[str, bool] | None = None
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
    notes = [*table.notes, *remarks.on_columns(table)]
    rows = sort_out((yield from _collected(lines_of(table))), table)
    lines = yield from _collected(standing_alone(rows.products, table, notes))
    for count, line in enumerate(lines, start=1):
        interpreter.learn_notation(line)
        if count % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Reading the sheet"))
    interpreter.learn_units(lines, remarks.said_of_prices(table, rows.passed_over))

    contents = Contents({}, [], [*notes, *remarks.on_rows(table, rows.passed_over)])
    firsts: dict[str, SheetLine] = {}
    shared: dict[str, BadRow] = {}
    for count, line in enumerate(lines, start=1):
        code = fold(sku := str(one_line(line.code)))
        try:
            if line.problem or not code:
                raise SheetError(line.problem or tr("It has no SKU."))
            said = interpreter.statement(line)
        except SheetError as error:
            contents.bad_rows.append(BadRow(line.number, sku, error.with_traceback(None), line.worksheet))
            # It may be another batch of the product above.
            if contents.entries and not (sku or line.text(Meaning.NAME)) and line.text(Meaning.QUANTITY):
                next(reversed(contents.entries.values())).has_bad_row = True
            continue
        _discount_what_was_exported(line, said)
        if (first := firsts.setdefault(code, line)) is line:
            contents.entries[code] = SheetEntry(sku, line.number, line.worksheet)
        elif code not in shared and (doubt := doubt_of_one_product(first, line)):
            shared[code] = BadRow(first.number, sku, doubt, first.worksheet)
        _gather(contents.entries[code], line, said)
        if count % ROWS_BETWEEN_REPORTS == 0:
            yield Progress(tr("Checking rows"), count, len(lines))
    for code, bad_row in shared.items():
        del contents.entries[code]
        contents.bad_rows.append(bad_row)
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
    if (followed := line.under(Role.FOLLOWED_PRICE)) and followed == line.text(Meaning.PRICE):
        said.hints["price"] = said.details.pop("price")
    if exported := re.fullmatch(r"\d+: (-?\d+\.\d+) at (.+)", line.under(Role.BATCH_LINE)):
        is_recounted = not isclose(float(exported[1]), said.batch.get("quantity", 0), abs_tol=1e-6)
        if is_recounted and exported[2] == str(said.batch.get("counted_on") or UNDATED):
            said.batch.pop("counted_on", None)


def _gather(entry: SheetEntry, line: SheetLine, said: Statement) -> None:
    entry.notes += [note for note in said.notes if note not in entry.notes[-MOST_NOTES:]]
    items = {column.field_name: text for column, text in line.cells if column.role is Role.ITEM}
    for heading in items.keys() & entry.fields.keys() & said.fields.keys():
        if (item := said.fields.pop(heading)) != entry.fields[heading] and len(entry.fields[heading]) < 1000:
            entry.fields[heading] += f", {item}"
    for known, given in ((entry.details, said.details), (entry.fields, said.fields)):
        for name, value in given.items():
            if (first := known.setdefault(name, value)) != value:
                message = tr("Row {row} says “{value}” where an earlier row says “{first}”, which is kept.")
                entry.notes.append(message.format(row=line.number, value=value, first=first))
    entry.cost, entry.status = entry.cost or said.cost, entry.status or said.status
    entry.lead_days = said.lead_days if entry.lead_days is None else entry.lead_days
    entry.hints = said.hints | entry.hints
    entry.photos.update(dict.fromkeys(said.photos))
    if line.pictures:
        entry.pictures = [*entry.pictures, *line.pictures]
    exported_as = line.under(Role.BATCH_LINE)
    if exported_as or said.batch.keys() - {"counted_on"}:
        is_undated = said.batch.get("counted_on", True) is None
        count = Count(Batch(**said.batch), said.counted_in, is_undated, str(exported_as or " ".join(items.values())))
        if count in entry.counts:
            message = tr("Row {row} repeats the stock of row {first}, which is counted once.")
            entry.notes.append(message.format(row=line.number, first=entry.counts[count]))
        entry.counts.setdefault(count, line.number)
