"""A list of products of any length: all their ids, and the products themselves as they come into view."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as tr
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QStringListModel, Qt, Signal

from app import wording
from app.gui.session import Session
from app.gui.widgets.listing import AnyIndex
from app.gui.widgets.text import plain_tip
from app.gui.worker import Worker, as_task
from app.service import stock
from index.model.records import Product

Ids = NDArray[np.int64]
PAGE = 100
PRODUCTS_KEPT = 2000


class ProductModel(QStringListModel):
    """The strings are blank. They let Qt count the rows itself, which a view does once for each row."""

    arrived = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.ids: Ids = np.empty(0, np.int64)
        self._session = session
        self._loaded: OrderedDict[int, tuple[str, Product | None]] = OrderedDict()
        """Each with the catalogue's revision when it was asked for."""
        self._loader = Worker(self)
        self._is_loading = False
        session.changed.connect(self.arrived)

    def show(self, ids: Ids) -> None:
        self.ids = ids
        self.setStringList([""] * len(ids))

    def row_of(self, product_id: int | None) -> int | None:
        return next(map(int, np.flatnonzero(self.ids == product_id)), None) if product_id else None

    def product(self, row: int) -> Product | None:
        """Until it has loaded, None or the product as it last was. Ask again on `arrived`."""
        revision, product = self._loaded.get(int(self.ids[row]), (None, None))
        if revision != self._session.state.revision and not self._is_loading:
            self._is_loading = True
            ids = self.ids[max(0, row - PAGE // 2) : row + PAGE // 2].tolist()
            loading = as_task(partial(stock.products_with, self._session.shop, ids))
            keep = partial(self._keep, ids, self._session.state.revision)
            self._loader.run(loading, keep, partial(self._give_up, keep))
        return product

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.AccessibleTextRole, roles.ToolTipRole) or not (product := self.product(index.row())):
            return None
        details = product.details
        discontinued = tr("Discontinued") if details.discontinued else ""
        text = wording.joined(details.name, wording.facts(details), wording.availability(product), discontinued)
        return plain_tip(text) if role == roles.ToolTipRole else text

    def _keep(self, ids: Sequence[int], revision: str, found: dict[int, Product]) -> None:
        self._is_loading = False
        for each in ids:
            self._loaded[each] = revision, found.get(each)
            self._loaded.move_to_end(each)
        while len(self._loaded) > PRODUCTS_KEPT:
            self._loaded.popitem(last=False)
        self.arrived.emit()

    def _give_up(self, keep: Callable[[dict[int, Product]], None], problem: str) -> None:
        keep({})  # Or every repaint would ask, and fail, again.
        self._session.failed.emit(problem)
