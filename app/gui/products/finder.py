"""Finding one other product, in a dialog."""

from gettext import gettext as tr

from PySide6.QtWidgets import QListView, QVBoxLayout, QWidget

from app.gui.products.grid import ProductGrid
from app.gui.products.lister import Lister, ListRequest
from app.gui.products.model import Ids
from app.gui.products.search_bar import SearchField
from app.gui.session import Session
from app.gui.widgets.text import Label
from index.model.filters import Filter
from index.model.records import Product


class ProductFinder(QWidget):
    def __init__(self, session: Session, other_than: Product | None = None) -> None:
        super().__init__()
        self._left_out = other_than.id if other_than else None
        self.field = SearchField()
        self.grid = ProductGrid(session)
        self.grid.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self._nothing = Label(role="quiet")
        self._nothing.setText(
            tr("No other product has those words.") if other_than else tr("No product has those words.")
        )
        self._lister = Lister(session, self)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.field, self._nothing, self.grid):
            layout.addWidget(widget)
        self._nothing.hide()

        self.field.textChanged.connect(lambda text: self._lister.ask(ListRequest(Filter(text=text))))
        self.field.left.connect(self.grid.enter)
        self.grid.typed.connect(self.field.start_with)
        self._lister.listed.connect(self._show)
        self._lister.refresh()

    @property
    def chosen(self) -> int | None:
        return next(iter(self.grid.selected_ids()), None)

    def _show(self, ids: Ids, is_new: bool) -> None:
        self.grid.show_ids(others := ids[ids != self._left_out], is_new)
        self._nothing.setVisible(not len(others))
