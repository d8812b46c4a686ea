"""Merging two products: which of the two stays."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as tr

from PySide6.QtWidgets import QButtonGroup, QFrame, QHBoxLayout, QRadioButton, QSizePolicy, QVBoxLayout, QWidget

from app import wording
from app.gui.changes import ChangeDialog, Changes
from app.gui.stock.facts import Facts
from app.gui.stock_pictures import StockPictures, StockView
from app.gui.widgets.actions import literal
from app.gui.widgets.text import Label
from app.gui.worker import as_task
from app.service import stock
from index.model.changes import HistoryEntry
from index.model.errors import CatalogueError
from index.model.records import Product


class MergeDialog(ChangeDialog):
    def __init__(
        self, changes: Changes, page: QWidget, pair: tuple[Product, Product], made: Callable[[int], object]
    ) -> None:
        super().__init__(changes, page, tr("Merge two products"), tr("Merge"))
        self._pair = pair
        self._made = made
        self.keep = [QRadioButton(tr("Keep {}").format(literal(product.details.sku))) for product in pair]
        self._outcome = _Card(changes.session.pictures, Label(tr("After merging")), "banner")
        advice = tr("The one that you keep gets the other's photos and batches, and whatever details it lacks.")

        self.column.addWidget(Label(advice, role="quiet"))
        self.column.addLayout(row := QHBoxLayout(), stretch=1)
        group = QButtonGroup(self)
        for button, product in zip(self.keep, pair, strict=True):
            group.addButton(button)
            row.addWidget(card := _Card(changes.session.pictures, button, "panel"), stretch=1)
            card.show_product(product)
        row.addWidget(Label("→", role="title"))
        row.addWidget(self._outcome, stretch=1)
        self.ask_for_size(940, 580)

        group.buttonToggled.connect(self._preview)
        self.keep[0].setChecked(True)
        self.keep[0].setFocus()

    def submit(self) -> None:
        staying, going = self._in_order()

        def tell(entry: HistoryEntry | None) -> None:
            message = tr("Merged {going} into {staying}.").format(going=going.details.sku, staying=staying.details.sku)
            self.changes.tell(message, entry)
            self._made(staying.id)

        self.save(as_task(partial(stock.merge, self.shop, staying.id, going.id, self.who)), tell)

    def _in_order(self) -> tuple[Product, Product]:
        return self._pair if self.keep[0].isChecked() else (self._pair[1], self._pair[0])

    def _preview(self) -> None:
        try:
            outcome, problem = stock.merge_outcome(self.shop, *self._in_order()), ""
        except CatalogueError as error:
            outcome, problem = None, str(error)
        self._outcome.show_product(outcome)
        self.complain(problem)
        self.confirm.setEnabled(outcome is not None)


class _Card(QFrame):
    def __init__(self, pictures: StockPictures, heading: QWidget, style: str) -> None:
        super().__init__()
        self.setObjectName(style)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading.setFixedHeight(heading.fontMetrics().height() + 8)
        self._view = StockView(pictures)
        self._count = Label(role="quiet")
        self._facts = Facts()
        layout = QVBoxLayout(self)
        layout.addWidget(heading)
        layout.addWidget(self._view, stretch=1)
        layout.addWidget(self._count)
        layout.addWidget(self._facts, stretch=1)

    def show_product(self, product: Product | None) -> None:
        self._view.show_photo(product.cover if product else None)
        self._count.setText(wording.photos(len(product.photos)) if product else "")
        self._facts.show_product(product)
