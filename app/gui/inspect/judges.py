"""The top of Inspect: what the photos are judged by."""

from enum import IntEnum
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from app import wording
from app.gui.inspect.bench import Judge
from app.gui.products.dialog import ProductDialog
from app.gui.session import Desk
from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label, link_button
from app.gui.worker import Worker, as_task
from descriptors.analysis.inspection.trained import Trained, train
from descriptors.analysis.inspection.untrained import untrained
from descriptors.tasks import Task
from index.inspection import Inspectors, against_product
from index.model.records import Product
from index.store.saved_items import Work

WIDEST = 380


class Way(IntEnum):
    """The first rows of the list. The saved inspectors follow."""

    ITSELF = 0
    PRODUCT = 1
    STROKES = 2
    SAVED = 3


class Judges(QWidget):
    chosen = Signal(object)
    """A `Judge`, or None for the strokes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.saved = Inspectors(desk.catalogue)
        self.way = Way.ITSELF
        self.name = ""
        """Of the saved inspector, while one is chosen."""
        self._names: list[str] = []
        self._lister = Worker(self)
        self.choice = Choice(tr("Judge by"))
        self.choice.setMaximumWidth(WIDEST)
        self.choice.addItems([tr("The rest of the surface"), _any_product(), tr("Strokes that I paint")])
        self.change = link_button(tr("Change its strokes"))
        self.remove = link_button(tr("Remove it"))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (Label(tr("Judge by")), self.choice, self.change, self.remove):
            layout.addWidget(widget)

        self.choice.activated.connect(self._take_row)
        self._lister.failed.connect(desk.failed)
        self._show()

    def list_saved(self) -> None:
        self._lister.replace(as_task(self.saved.listed), self._take_works)

    def choose_itself(self) -> None:
        self._choose(Way.ITSELF, Judge(untrained))

    def choose_strokes(self) -> None:
        self._choose(Way.STROKES, None)

    def choose_saved(self, name: str) -> None:
        if name not in self._names:
            self._names.append(name)
            self.choice.addItem(_trained(name))
        self._choose(Way.SAVED, Judge(partial(self._load, name)), name)
        self.list_saved()

    def _load(self, name: str) -> Task[Trained]:
        return (yield from train(self.saved.teaching(name)))

    def _choose_product(self, product: Product) -> None:
        self._choose(Way.PRODUCT, Judge(partial(against_product, self._desk.catalogue, product)))
        self.choice.setItemText(Way.PRODUCT, tr("Stock photos of {}").format(wording.sku_and_name(product.details)))

    def _choose(self, way: Way, judge: Judge | None, name: str = "") -> None:
        self.way, self.name = way, name
        self.choice.setItemText(Way.PRODUCT, _any_product())
        self._show()
        self.chosen.emit(judge)

    def _take_row(self, row: int) -> None:
        if row == Way.PRODUCT:
            self._show()  # As it was, should nothing be chosen.
            ProductDialog(self._desk, self, tr("Which product is it?"), self._choose_product).open()
        elif row >= Way.SAVED:
            self.choose_saved(self._names[row - Way.SAVED])
        elif row != self.way:
            self.choose_itself() if row == Way.ITSELF else self.choose_strokes()

    def _take_works(self, works: list[Work]) -> None:
        if (names := sorted((work.name for work in works), key=str.casefold)) != self._names:
            for _ in self._names:
                self.choice.removeItem(Way.SAVED)
            self._names = names
            self.choice.addItems([_trained(name) for name in names])
            self.choose_itself() if self.name and self.name not in names else self._show()

    def _show(self) -> None:
        self.choice.setCurrentIndex(self.way + (self._names.index(self.name) if self.name else 0))
        for button in (self.change, self.remove):
            button.setVisible(self.way is Way.SAVED)


def _any_product() -> str:
    return tr("A product's stock photos…")


def _trained(name: str) -> str:
    return tr("Trained: {}").format(name)
