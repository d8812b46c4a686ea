"""Printing or saving the matches for the customer to take away."""

from collections.abc import Callable
from datetime import date
from gettext import gettext as tr

from PySide6.QtCore import QObject
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from app.gui.match.finder import Found
from app.gui.widgets.banner import Banner
from app.gui.widgets.files import choose_where_to_save
from app.gui.worker import Worker, as_task
from app.reports.handout import Handout, print_handout, save_handout
from app.service.shop import Shop
from app.wording import matches as match_wording
from descriptors.matching import SHOWN
from index.model.amounts import Amount
from index.model.records import LARGE, Product


def handout_of(found: Found, amount: Amount | None, shop: Shop) -> Handout:
    subject = found.request.subject
    return Handout(
        found.asked_with(shop)[0],
        found.headline,
        [(match, shop.thumbnail(match.photo.original, LARGE)) for match in found.answer.matches[:SHOWN]],
        amount,
        subject.details.name if isinstance(subject, Product) else tr("Your photo"),
        match_wording.particulars(found.answer),
    )


class HandingOut(QObject):
    """`prepare` notes what is on show, and returns the slower work of loading its pictures."""

    def __init__(self, prepare: Callable[[], Callable[[], Handout]], page: QWidget) -> None:
        super().__init__(page)
        self._prepare, self._page = prepare, page
        self.banner = Banner()
        self._worker = Worker(self)
        self._worker.failed.connect(self.banner.say)

    def save(self) -> None:
        handout, name = self._prepare(), tr("Matches {}").format(date.today())
        if path := choose_where_to_save(self._page, tr("Save for the customer"), name, {".pdf": "PDF"}):
            saved = tr("Saved {}.").format(path)
            self._worker.run(as_task(lambda: save_handout(handout(), path)), lambda _: self.banner.say(saved))

    def print(self) -> None:
        self._worker.run(as_task(self._prepare()), self._ask_for_printer)

    def _ask_for_printer(self, handout: Handout) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self._page)
        dialog.deleteLater()
        if dialog.exec():
            print_handout(handout, printer)
