"""What the user should know of a sheet as a whole, before it is imported."""

from collections.abc import Iterator, Sequence
from gettext import gettext as tr
from gettext import ngettext

from index.model.errors import Doubt, SheetError
from index.model.units import Marks, marks
from index.sheets.meanings import looks
from index.sheets.meanings.columns import Column
from index.sheets.meanings.headings import WORDS, Layout, Meaning, Role
from index.sheets.rows.lines import FIGURES, SheetLine
from index.sheets.tables.table import SheetTable

MOST_NAMED = 10


def on_columns(table: SheetTable) -> list[str]:
    """It refuses a sheet that has no SKUs, or that would plainly give products with nothing known of them."""
    columns, meanings = table.columns, {column.meaning for column in table.columns}
    can_make_codes = table.layout is not Layout.PLAIN and any(each.role in (Role.ID, Role.HANDLE) for each in columns)
    if not (can_make_codes or meanings & {Meaning.SKU, Meaning.SKU_PART} or table.layout is Layout.QUICKBOOKS):
        headings = ", ".join(column.heading[:40] for column in columns[:MOST_NAMED] if column.heading)
        raise SheetError(tr("No column is known to hold SKUs. The headings begin: {}.").format(headings), Doubt.COLUMNS)
    _check_shape(columns)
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
    named = (f"{line.number} ({line.worksheet})" if line.worksheet else str(line.number) for line in lines[:MOST_NAMED])
    return ", ".join(named) + ("…" if lines[MOST_NAMED:] else "")


def said_of_prices(table: SheetTable, passed_over: Sequence[SheetLine]) -> Marks:
    """The unit and the tax, as far as the titles and footnotes agree on them."""
    sentences = (cell.text for line in passed_over for cell in line.cells if cell.column.meaning not in FIGURES)
    said = [
        marks(text[:300])
        for text in (*table.preamble, *sentences)
        if text in WORDS["price"] and text not in WORDS["extras"]
    ]
    units, taxes = {each.unit for each in said if each.is_per_unit}, {each.includes_tax for each in said} - {None}
    return Marks(unit=units.pop() if len(units) == 1 else None, includes_tax=taxes.pop() if len(taxes) == 1 else None)


def _check_shape(columns: Sequence[Column]) -> None:
    again = [each.heading for each in columns if each.is_unknown and each.heading.endswith(" (2)")]
    for column in columns:
        if column.meaning is Meaning.SKU and column.is_guessed and looks.like_codes([column.heading]):
            raise SheetError(tr("The sheet begins with a product. Put a row of headings above it."))
        if column.meaning is Meaning.SKU and f"{column.heading} (2)" in again and again[1:]:
            raise SheetError(tr("The sheet has two tables side by side. Move the second below the first."))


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
