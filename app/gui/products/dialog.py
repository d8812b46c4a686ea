"""Asking for one product of the catalogue."""

from collections.abc import Callable
from gettext import gettext as tr

from PySide6.QtWidgets import QWidget

from app.gui.products.finder import ProductFinder
from app.gui.session import Session
from app.gui.widgets.dialog import Dialog
from index.model.errors import CatalogueError
from index.model.records import Product


class ProductDialog(Dialog):
    """`then` is given the product. If it refuses that with an error, the dialog stays open and says why."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        then: Callable[[Product], object],
        other_than: Product | None = None,
    ) -> None:
        super().__init__(parent, title, tr("Choose"))
        self._then = then
        self.finder = ProductFinder(session, other_than)
        self.column.addWidget(self.finder)
        self.ask_for_size(780, 640)
        self.finder.field.setFocus()
        self.finder.grid.opened.connect(self.accept)
        self.finder.grid.selection_changed.connect(lambda: self.complain(""))

    def accept(self) -> None:
        if not (product := self.finder.grid.only_selected()):
            self.complain(tr("Choose a product."))
            return
        try:
            self._then(product)
        except CatalogueError as error:
            self.complain(str(error))
        else:
            super().accept()
