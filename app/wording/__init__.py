"""Products and failures in words, the same in the window, on paper and on the command line."""

import logging
import sqlite3
import unicodedata
from collections import Counter
from datetime import date
from gettext import gettext as tr
from gettext import ngettext
from logging.handlers import RotatingFileHandler
from math import ceil
from pathlib import Path

from platformdirs import user_log_path

from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.studies.findings import StudyError
from descriptors.matching import UnavailableError
from descriptors.pictures.reading import UnreadablePictureError
from index.importing.photos import Status
from index.model.amounts import Amount, Cover, coverage
from index.model.errors import CatalogueError
from index.model.records import Batch, Details, Product, Unit
from index.store.history import Action, Entry


def joined(*parts: str | None, between: str = " · ") -> str:
    return between.join(part for part in parts if part)


def products(count: int) -> str:
    return ngettext("{:,} product", "{:,} products", count).format(count)


def photos(count: int) -> str:
    return ngettext("{:,} photo", "{:,} photos", count).format(count)


def defects(count: int) -> str:
    return ngettext("{:,} defect", "{:,} defects", count).format(count) if count else tr("No defects")


def files(count: int) -> str:
    return ngettext("{:,} file", "{:,} files", count).format(count)


def name_beside_sku(details: Details) -> str:
    """A product that came from a file's name has no name but its SKU, which need not be said twice."""
    return "" if details.name == details.sku else details.name


def sku_beside_name(details: Details) -> str:
    return "" if details.name == details.sku else details.sku


def sku_and_name(details: Details) -> str:
    return joined(details.sku, name_beside_sku(details), between=" ")


def millimetres(*sides: float) -> str:
    return " \N{MULTIPLICATION SIGN} ".join(f"{side:g}" for side in sides) + " mm"


def size(details: Details) -> str:
    return millimetres(details.width_mm, details.length_mm) if details.width_mm and details.length_mm else ""


def facts(details: Details) -> str:
    return joined(sku_beside_name(details), size(details), details.finish)


def provider(product: Product) -> str:
    return tr("From {}").format(product.provider) if product.provider else ""


def unit(name: str | None, count: float = 1) -> str:
    match name:
        case Unit.PIECE:
            return ngettext("piece", "pieces", 1 if count == 1 else max(2, ceil(count)))
        case Unit.BOX:
            return ngettext("box", "boxes", 1 if count == 1 else max(2, ceil(count)))
    return name or ""


def quantity(count: float, of: str | None) -> str:
    return joined(f"{round(count, 3):,.10g}", unit(of, count), between=" ")


def price(details: Details) -> str:
    if details.price is None:
        return ""
    figure, currency = f"{details.price:,f}", details.currency or ""
    is_sign = bool(currency) and unicodedata.category(currency[-1]) == "Sc"
    money = currency + figure if is_sign else joined(figure, currency, between=" ")
    return joined(money, unit(details.unit), between=" / ")


def stock(product: Product) -> str:
    if product.quantity is None:
        return ""
    if product.quantity <= 0:
        return tr("Out of stock")
    return tr("{} in stock").format(quantity(product.quantity, product.details.unit))


def day(when: date) -> str:
    return when.strftime(tr("%d %b %Y")).lstrip("0")


def batch(each: Batch, of: str | None) -> str:
    return joined(
        "" if each.quantity is None else quantity(each.quantity, of),
        each.shade and tr("shade {}").format(each.shade),
        each.calibre and tr("calibre {}").format(each.calibre),
        each.location,
        day(each.counted_on) if each.counted_on else "",
    )


def cover(product: Product, amount: Amount) -> str:
    found = coverage(product, amount)
    needed = quantity(found.needed, product.details.unit) if found.needed else quantity(amount.quantity, amount.unit)
    return {
        Cover.ONE_BATCH: tr("Shade {shade} covers {needed}") if found.shade else tr("One batch covers {needed}"),
        Cover.MIXED_BATCHES: tr("No one batch covers {needed}: shades would mix"),
        Cover.SHORT: tr("Not enough for {needed}"),
        Cover.UNCOUNTED: tr("Stock has not been counted"),
        Cover.UNCONVERTIBLE: _why_unconvertible(product.details, amount),
    }[found.cover].format(shade=found.shade, needed=needed)


def _why_unconvertible(details: Details, amount: Amount) -> str:
    if not details.unit:
        return tr("Cannot check {needed}: no unit")
    if details.unit not in list(Unit):
        return tr("Cannot check {needed} in its unit")
    if Unit.BOX in (details.unit, amount.unit) and not details.m2_per_box:
        return tr("Cannot check {needed}: no m² a box")
    return tr("Cannot check {needed}: no size")


def shade_warning() -> str:
    return tr("No screen or print can confirm a shade. Check it against a real sample.")


def change(entry: Entry) -> str:
    """To follow “Undo” or “Redo”."""
    return {
        Action.ADD: tr("adding {}"),
        Action.EDIT: tr("editing {}"),
        Action.EDIT_PHOTOS: tr("changing the photos of {}"),
        Action.MERGE: tr("merging {}"),
        Action.MAKE_BATCHES: tr("making batches of {}"),
        Action.REMOVE: tr("removing {}"),
        Action.BRING_BACK: tr("bringing back {}"),
        Action.MERGE_FILE: tr("the merged file's changes to {}"),
        Action.IMPORT_SHEET: tr("the sheet's changes to {}"),
    }[entry.action].format(entry.sku if entry.product_count == 1 else products(entry.product_count))


def import_summary(tally: Counter[Status]) -> str:
    duplicates, failures = tally[Status.DUPLICATE], tally[Status.FAILED]
    parts = (
        tr("{} added").format(photos(tally[Status.ADDED])),
        tr("{:,} already there").format(duplicates) if duplicates else "",
        tr("{} not readable").format(files(failures)) if failures else "",
    )
    return f"{joined(*parts, between=', ')}."


def log_path() -> Path:
    return user_log_path("swatchmatch", appauthor=False, ensure_exists=True) / "errors.log"


def foreseen(error: BaseException) -> str:
    """What went wrong, or nothing if it is a fault of the program's."""
    match error:
        case CatalogueError() | InspectionError() | StudyError() | UnavailableError():
            return str(error)
        case UnreadablePictureError():
            return tr("The photo cannot be used: {}.").format(error)
        case OSError(strerror=str(cause)):
            return f"{joined(cause, error.filename and str(error.filename), between=': ')}."
        case sqlite3.OperationalError():
            return tr("The catalogue cannot be used: {}.").format(error)
    return ""


def failure(error: BaseException) -> str:
    """What went wrong. An error that nobody foresaw also goes to the log, with its traceback."""
    if message := foreseen(error):
        return message
    handler = RotatingFileHandler(log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    handler.handle(
        logging.makeLogRecord({"msg": "Unexpected error", "exc_info": (type(error), error, error.__traceback__)})
    )
    handler.close()
    message = tr("Something unexpected went wrong ({kind}: {error}). The details are in {log}.")
    return message.format(kind=type(error).__name__, error=error, log=log_path())
