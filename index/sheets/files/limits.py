"""How large a sheet may be. A catalogue of 100,000 products fits."""

from gettext import gettext as tr

from index.model.errors import SheetError

MOST_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 300_000_000
MOST_BYTES_WITH_PICTURES = 2_000_000_000
MOST_PICTURE_BYTES = 100_000_000
MOST_PICTURES = 50_000
MOST_ROWS = 250_000
MOST_COLUMNS = 500
MOST_CELLS = 6_000_000
ROWS_BETWEEN_REPORTS = 1000


def check_file_size(size: int, *, with_pictures: bool = False) -> None:
    if size > (most := MOST_BYTES_WITH_PICTURES if with_pictures else MOST_BYTES):
        raise SheetError(tr("The file is larger than {:,} MB. Split it into smaller ones.").format(most // 10**6))


def check_pictures(count: int) -> None:
    if count > MOST_PICTURES:
        raise SheetError(tr("The workbook has more than {:,} pictures. Split it.").format(MOST_PICTURES))


def check_cells_in_all(cells: int) -> None:
    if cells > MOST_CELLS:
        message = tr("The worksheets have more than {:,} cells in all. Save them in several files.")
        raise SheetError(message.format(MOST_CELLS))


def check_unpacked_size(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        message = tr("The workbook unpacks to more than {} MB. Save its stock in smaller files.")
        raise SheetError(message.format(MOST_UNPACKED_BYTES // 10**6))


def check_extent(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        message = tr(
            "The sheet reaches row {row:,} and column {column:,}, and the limit is {rows:,} rows, {columns:,} columns "
            "and {cells:,} cells. Delete any stray cells, or split it."
        )
        raise SheetError(
            message.format(row=rows, column=columns, rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)
        )
