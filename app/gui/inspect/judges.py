"""The top of Inspect: what the photos are judged by."""

from enum import IntEnum
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from app import wording
from app.gui.inspect.bench import LazyInspector
from app.gui.products.dialog import ProductDialog
from app.gui.session import Session
from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label, link_button
from app.gui.worker import Worker, as_task
from app.service import inspection, saved
from index.model.records import Product, SavedItem, SavedKind

WIDEST = 380


class Way(IntEnum):
    """The first rows of the list. The saved inspectors follow."""

    ITSELF = 0
    PRODUCT = 1
    STROKES = 2
    SAVED = 3


class InspectorChoice(QWidget):
    chosen = Signal(object)
    """A `LazyInspector`, or None for the strokes."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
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
        self._lister.failed.connect(session.failed)
        self._show()

    def list_saved(self) -> None:
        self._lister.replace(as_task(partial(saved.listed, self._session.shop, SavedKind.INSPECTOR)), self._take_saved)

    def choose_itself(self) -> None:
        self._choose(Way.ITSELF, LazyInspector(partial(inspection.against_photos, ())))

    def choose_strokes(self) -> None:
        self._choose(Way.STROKES, None)

    def choose_saved(self, name: str) -> None:
        if name not in self._names:
            self._names.append(name)
            self.choice.addItem(_trained(name))
        self._choose(Way.SAVED, LazyInspector(partial(inspection.saved_inspector, self._session.shop, name)), name)
        self.list_saved()

    def _choose_product(self, product: Product) -> None:
        self._choose(Way.PRODUCT, LazyInspector(partial(inspection.against_product, self._session.shop, product)))
        self.choice.setItemText(Way.PRODUCT, tr("Stock photos of {}").format(wording.sku_and_name(product.details)))

    def _choose(self, way: Way, judge: LazyInspector | None, name: str = "") -> None:
        self.way, self.name = way, name
        self.choice.setItemText(Way.PRODUCT, _any_product())
        self._show()
        self.chosen.emit(judge)

    def _take_row(self, row: int) -> None:
        if row == Way.PRODUCT:
            self._show()  # As it was, should nothing be chosen.
            ProductDialog(self._session, self, tr("Which product is it?"), self._choose_product).open()
        elif row >= Way.SAVED:
            self.choose_saved(self._names[row - Way.SAVED])
        elif row != self.way:
            self.choose_itself() if row == Way.ITSELF else self.choose_strokes()

    def _take_saved(self, items: list[SavedItem]) -> None:
        if (names := sorted((item.name for item in items), key=str.casefold)) != self._names:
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
