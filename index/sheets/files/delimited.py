"""Reading the cells of a CSV file."""

import csv
import locale
import os
from collections.abc import Iterator
from gettext import gettext as tr
from io import StringIO
from math import inf

from descriptors.tasks import Progress, Task
from index.sheets.errors import Doubt, SheetError
from index.sheets.files import cells, limits
from index.sheets.files.cells import Grid
from index.sheets.header import Header, find_header

SEPARATORS = ",;\t|"
UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
# Excel's plain "CSV" is in the code page of the Windows that saved it.
CODE_PAGE = locale.getencoding() if os.name == "nt" else "cp1252"
ROWS_IN_EXCEL = 2**20
MOST_CHAOS = 0.3
CHARACTERS_SEARCHED = 100_000

csv.field_size_limit(limits.MOST_BYTES)


def read_delimited(data: bytes, encoding: str | None) -> Task[Grid]:
    from charset_normalizer import from_bytes

    # Left to choose among all code pages, it takes the è of a short Western sheet for a Baltic or Polish letter.
    readings = from_bytes(data, cp_isolation=[encoding] if encoding else [*UNICODE, CODE_PAGE], threshold=inf)
    decoded = min(readings, key=lambda reading: reading.encoding not in UNICODE, default=None)
    if decoded is None or not (encoding or decoded.encoding in UNICODE or decoded.chaos < MOST_CHAOS):
        message = tr("The file's letters make no sense in {}. Save it as “CSV UTF-8”, or say which encoding it has.")
        raise SheetError(message.format(encoding or CODE_PAGE), Doubt.ENCODING)
    text = str(decoded)
    separator = max(SEPARATORS, key=lambda separator: _header_under(separator, text)[:-1])
    rows: list[list[str]] = []
    width = 0
    try:
        for row in _rows(text, separator, strict=True):
            # Excel writes separators for cells that were once used, as far as the sheet's last row or column.
            used = len(row)
            while used and not row[used - 1]:
                used -= 1
            rows.append(row[: max(used, limits.MOST_COLUMNS)] if used else [])
            width = max(width, used)
            if used or len(rows) > ROWS_IN_EXCEL:
                limits.check_extent(len(rows), width)
            if len(rows) % limits.ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Reading the sheet"))
    except csv.Error as error:
        message = tr("Row {} has a quotation mark that is not closed, or text after one. Mend it and try again.")
        raise SheetError(message.format(len(rows) + 1)) from error
    return Grid(rows, encoding="" if decoded.encoding in UNICODE else decoded.encoding)


def _header_under(separator: str, text: str) -> Header:
    return find_header(_rows(text[:CHARACTERS_SEARCHED], separator, strict=False))


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = StringIO(text, newline="")
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        yield list(map(cells.read, row)) if any(row) else []
