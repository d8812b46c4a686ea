"""Whether two rows with one code are batches of one product."""

import re
from difflib import get_close_matches
from gettext import gettext as tr

from index.model.errors import Doubt, SheetError
from index.model.text import plain
from index.sheets.files.cells import one_line
from index.sheets.meanings.headings import LENGTHS, OF_A_BATCH, Meaning, Role
from index.sheets.rows.lines import SheetLine


def doubt_of_one_product(first: SheetLine, line: SheetLine) -> SheetError | None:
    rows = {"first": first.number, "row": line.number}
    one, other = _descriptions(first, line)
    if one != other and _are_different(first, line):
        message = tr("Rows {first} and {row} give this code to different products, “{one}” and “{other}”.")
        return SheetError(message.format(**rows, one=one, other=other), Doubt.SHARED_CODE)
    if first.text(Meaning.QUANTITY) and _stock(first) == _stock(line):
        mine = {column: text for column, text in first.cells if column.is_unknown}
        if heading := next((column.heading for column, text in line.cells if mine.get(column, text) != text), None):
            message = tr(
                "Rows {first} and {row} have the same stock, and differ under {heading}. "
                "Make that column the location if they are two lots, or else have it ignored."
            )
            return SheetError(message.format(**rows, heading=heading))
    return None


def _are_different(first: SheetLine, line: SheetLine) -> bool:
    """Each says something that the other does not, or one says more and has another price."""
    labels = _words(" ".join(map(_labels, (first, line))))
    mine, theirs = (_words(each) - labels for each in _descriptions(first, line))
    lacking = _lacks_any(mine, theirs), _lacks_any(theirs, mine)
    prices = {first.text(Meaning.PRICE), line.text(Meaning.PRICE)} - {""}
    return all(lacking) or bool(any(lacking) and mine and theirs and len(prices) > 1)


def _descriptions(*lines: SheetLine) -> list[str]:
    """With the sizes that both give. Each slab or lot may have sides of its own."""
    is_cut_to_size = any(line.under(Role.ITEM) or line.text(Meaning.SHADE) for line in lines)
    lengths = [Meaning.THICKNESS] if is_cut_to_size else LENGTHS
    given = [meaning for meaning in lengths if all(line.text(meaning)[:1].isdigit() for line in lines)]

    def described(line: SheetLine) -> str:
        told = line.text(Meaning.NAME), line.under(Role.COLOUR), line.text(Meaning.FINISH)
        return one_line(" ".join(filter(None, (*told, "x".join(map(line.text, given)))))[:200])

    return list(map(described, lines))


def _labels(line: SheetLine) -> str:
    return " ".join((line.under(Role.ITEM), *map(line.text, (Meaning.SHADE, Meaning.CALIBRE, Meaning.LOCATION))))


def _stock(line: SheetLine) -> list[str]:
    return [
        text
        for column, text in line.cells
        if column.meaning in OF_A_BATCH or column.role in (Role.ITEM, Role.BATCH_LINE)
    ]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+|\d+(?:x\d+)*", plain(text).replace(" x ", "x")))


def _lacks_any(words: set[str], others: set[str]) -> bool:
    """A word that is misspelt is not lacking."""
    return any(not (word.isalpha() and get_close_matches(word, words, 1, 0.8)) for word in others - words)
