"""A cell's text: tidied on the way in, and on the way out guarded so that it comes back as it is and never runs."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field


class Broken(str):
    """What a formula that failed has left behind."""


class Uncalculated(Broken):
    """A formula whose result was not saved with it."""


class MistakenDate(Broken):
    """A date where none belongs: Excel makes one of `3/8` or `12-24` as it is typed."""


class WorkbookDate(str):
    """A workbook's date, as year, month and day."""


@dataclass(frozen=True)
class CellPicture:
    name: str
    """A file name, with the ending of its format. One picture has one name, on however many rows it stands."""
    read: Callable[[], bytes]
    """Raises `SheetError` if the picture is too large, or the workbook has changed."""


@dataclass(frozen=True)
class Grid:
    """A worksheet's cells before any has a meaning. Rows and columns count from zero."""

    rows: list[list[str]]
    merged: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row and column, the text of the cell above that covers this one."""
    spans: dict[tuple[int, int], int] = field(default_factory=dict)
    """How many columns each merged cell takes."""
    hidden: dict[int, list[str]] = field(default_factory=dict)
    """The filled rows that do not show. They are empty in `rows`."""
    is_filtered: bool = False
    pictures: dict[int, list[CellPicture]] = field(default_factory=dict)
    uncalculated: int = 0
    """How many formulas have no result."""
    encoding: str = ""
    """Of a text file that is not Unicode."""
    worksheet: str = ""
    worksheets: tuple[str, ...] = ()
    lacks_formats: bool = False


TEXTS_SHARED = 4096
"""Most cells repeat a recent one, and then need neither time nor memory of their own."""

_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!", "#NV", "#WERT!", "#BEZUG!"}
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff]")
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u2009": " ", "\u202f": " ", "\r": "\n"})
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_FORMULA = r"""['" ]*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
_STARTS_FORMULA = re.compile(_FORMULA)
# Where lists are separated by semicolons, Excel cuts a comma-separated file at these, inside quotes too.
_INNER_FORMULA = re.compile(rf"(?<=[;\t\r\n])(?={_FORMULA})")
_INNER_GUARD = re.compile(rf"(?<=[;\t\r\n])'(?={_FORMULA})")


def read(text: str) -> str:
    if "'" in text:
        text = _INNER_GUARD.sub("", text)
        # Shopify also guards codes of digits, so that Excel keeps their zeros.
        if text[0] == "'" and (_needs_guard(text[1:]) or text[1:].isdigit()):
            return text[1:]
    text = _tidy(text)
    if text[:1] == "=" and (kept := _KEPT_AS_TEXT.fullmatch(text)):
        return kept[1].strip()
    return Broken(text) if text in _ERRORS else text


def guarded(text: str) -> str:
    """For a CSV file. `read` gives the text back."""
    return _INNER_FORMULA.sub("'", f"'{text}" if _needs_guard(text) else text)


def guarded_in_workbook(text: str) -> str:
    """A workbook's text cell never runs, so it needs a guard only if `read` would change it."""
    return text if (back := read(text)) == text and not isinstance(back, Broken) else guarded(text)


def one_line(text: str) -> str:
    return " ".join(text.split()) if "\n" in text or "\t" in text else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    looks_guarded = bare != text and bare.isdigit()
    return bool(_STARTS_FORMULA.match(bare)) or _tidy(bare) != bare or bare in _ERRORS or looks_guarded


def _tidy(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text).replace("\r\n", "\n").translate(_ODD_SPACES))
    return text.strip()
