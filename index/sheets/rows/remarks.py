"""What the user should know of a sheet as a whole, before it is imported."""

from collections.abc import Iterator, Sequence
from gettext import gettext as tr
from gettext import ngettext

from index.model.errors import Doubt, SheetError
from index.model.units import marks
from index.sheets.meanings import looks
from index.sheets.meanings.headings import WORDS, Layout, Meaning, Role
from index.sheets.rows.lines import SheetLine
from index.sheets.tables.table import SheetTable

MOST_NAMED = 10


def on_columns(table: SheetTable) -> list[str]:
    """It refuses a sheet that has no SKUs, or that would plainly give products with nothing known of them."""
    columns, meanings = table.columns, {column.meaning for column in table.columns}
    can_make_codes = table.layout is not Layout.PLAIN and any(each.role in (Role.ID, Role.HANDLE) for each in columns)
    if not (can_make_codes or meanings & {Meaning.SKU, Meaning.SKU_PART} or table.layout is Layout.QUICKBOOKS):
        headings = ", ".join(column.heading[:40] for column in columns[:MOST_NAMED] if column.heading)
        raise SheetError(tr("No column is known to hold SKUs. The headings begin: {}.").format(headings), Doubt.COLUMNS)
    missed = list(_look_alikes(table))
    is_blind = not meanings & looks.SUGGESTIVE.keys() and not any(column.is_chosen for column in columns)
    if is_blind and len(missed) > 1:
        raise SheetError(" ".join([*missed, tr("Say what these columns hold.")]), Doubt.COLUMNS)
    guessed = [f"“{column.heading}”" for column in columns if column.is_guessed]
    message = tr("Judged by what they hold, and not by their headings: {}.")
    return [*missed, message.format(", ".join(guessed))] if guessed else missed


def on_rows(table: SheetTable, passed_over: Sequence[SheetLine]) -> Iterator[str]:
    if not table.rows:
        yield tr("The sheet has headings, but no rows.")
    if passed_over:
        count = len(passed_over)
        message = ngettext(
            "Row {} is passed over as a total or title.", "Rows {} are passed over as totals or titles.", count
        )
        yield message.format(numbers_of(passed_over))


def numbers_of(lines: Sequence[SheetLine]) -> str:
    return ", ".join(str(line.number) for line in lines[:MOST_NAMED]) + ("…" if lines[MOST_NAMED:] else "")


def said_of_tax(table: SheetTable, passed_over: Sequence[SheetLine]) -> bool | None:
    """Whether the prices include it, if a title or a footnote says so."""
    texts = (*table.preamble, *(cell.text for line in passed_over for cell in line.cells))
    said = {marks(text[:300]).includes_tax for text in texts if text in WORDS["price"]} - {None}
    return said.pop() if len(said) == 1 else None


def _look_alikes(table: SheetTable) -> Iterator[str]:
    messages = {
        Meaning.NAME: tr("No column is taken for the name, though {} could be it."),
        Meaning.PRICE: tr("No column is taken for the price, though {} could be it."),
        Meaning.QUANTITY: tr("No column is taken for the stock, though {} could be it."),
    }
    found = {column.meaning for column in table.columns}
    found |= {Meaning.NAME for column in table.columns if column.role is Role.COLOUR}
    samples = looks.samples([row.cells for row in table.rows], len(table.columns))
    for meaning, suits in looks.SUGGESTIVE.items():
        unused = zip(table.columns, samples, strict=True) if meaning not in found else ()
        alike = [
            f"“{column.heading}”"
            for column, sample in unused
            if (column.is_unknown and suits(column.heading, sample))
            or (meaning is Meaning.PRICE and column.role is Role.TRADE_PRICE and not column.is_chosen)
        ]
        if alike:
            yield messages[meaning].format(tr(" or ").join(alike[:3]))
