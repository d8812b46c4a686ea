"""Products and failures in words, the same in the window and on the command line."""

import logging
import sqlite3
from collections import Counter
from logging.handlers import RotatingFileHandler

from platformdirs import user_log_path

from descriptors.matching import UnavailableError, Verdict
from descriptors.reading import UnreadablePictureError
from index.answers import Answer
from index.errors import CatalogueError
from index.importing import Status
from index.records import Details, Product


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def name_beside_sku(details: Details) -> str:
    """A product that came from a file's name has no name but its SKU, which need not be said twice."""
    return "" if details.name == details.sku else details.name


def sku_beside_name(details: Details) -> str:
    return "" if details.name == details.sku else details.sku


def size(details: Details) -> str:
    if details.width_mm is None or details.length_mm is None:
        return ""
    return f"{details.width_mm:g} \N{MULTIPLICATION SIGN} {details.length_mm:g} mm"


def price(details: Details) -> str:
    if details.price is None:
        return ""
    return joined(joined(f"{details.price:,}", details.currency, between=" "), details.unit, between=" / ")


def stock(product: Product) -> str:
    if product.quantity is None:
        return ""
    if product.quantity <= 0:
        return "Out of stock"
    return joined(f"{product.quantity:,.10g}", product.details.unit, "in stock", between=" ")


def verdict(answer: Answer) -> str:
    """Empty for a descriptor that gives none."""
    if not answer.matches or answer.verdict is None:
        return ""
    best = answer.matches[0].product.details
    name = joined(best.sku, name_beside_sku(best), between=" ")
    return {
        Verdict.SAME_PRINT: f"Same print found: {name}",
        Verdict.LIKELY: f"Likely match: {name}",
        Verdict.NOTHING_CLOSE: "Nothing close. These are the nearest alternatives",
    }[answer.verdict]


def import_summary(tally: Counter[Status]) -> str:
    duplicates, failures = tally[Status.DUPLICATE], tally[Status.FAILED]
    parts = (
        f"{counted(tally[Status.ADDED], 'photo')} added",
        f"{duplicates:,} already there" if duplicates else "",
        f"{counted(failures, 'file')} not readable" if failures else "",
    )
    return f"{joined(*parts, between=', ')}."


def joined(*parts: str | None, between: str = " · ") -> str:
    return between.join(part for part in parts if part)


def failure(error: Exception) -> str:
    """What went wrong. An error that nobody foresaw also goes to the log, with its traceback."""
    match error:
        case CatalogueError() | UnavailableError():
            return str(error)
        case UnreadablePictureError():
            return f"The photo cannot be used: {error}."
        case OSError(strerror=str(cause)):
            return f"{joined(cause, error.filename and str(error.filename), between=': ')}."
        case sqlite3.OperationalError():
            return f"The catalogue cannot be used: {error}."
    log = user_log_path("swatchmatch", appauthor=False, ensure_exists=True) / "errors.log"
    handler = RotatingFileHandler(log, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    handler.handle(
        logging.makeLogRecord({"msg": "Unexpected error", "exc_info": (type(error), error, error.__traceback__)})
    )
    handler.close()
    return f"Something unexpected went wrong ({type(error).__name__}: {error}). The details are in {log}."
