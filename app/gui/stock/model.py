"""The products, with thumbnails that load as they scroll into view."""

from collections import OrderedDict, deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QImage

from app.gui.widgets.picture_view import as_image
from app.gui.worker import Worker, as_task
from index.records import Original, Product
from index.thumbnails import SMALL, Thumbnails

AnyIndex = QModelIndex | QPersistentModelIndex
TOP_LEVEL = QModelIndex()
THUMBNAILS_KEPT = 300


class ProductModel(QAbstractListModel):
    thumbnail_arrived = Signal()

    def __init__(self, thumbnails: Thumbnails, parent: QObject) -> None:
        super().__init__(parent)
        self.products: Sequence[Product] = []
        self._thumbnails = thumbnails
        self._loaded: OrderedDict[Original, QImage] = OrderedDict()
        self._wanted: deque[Original] = deque(maxlen=THUMBNAILS_KEPT // 2)
        self._loader = Worker(self)
        self._loader.idle.connect(self._load_next)

    def show(self, products: Sequence[Product]) -> None:
        self.beginResetModel()
        self.products = products
        self.endResetModel()

    def rowCount(self, parent: AnyIndex = TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(self.products)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.products[index.row()].details.name if role == Qt.ItemDataRole.DisplayRole else None

    def thumbnail(self, product: Product) -> QImage:
        """A null image until it has loaded."""
        if not product.photos:
            return QImage()
        original = product.photos[0].original
        if original in self._loaded:
            self._loaded.move_to_end(original)
        elif original not in self._wanted:
            self._wanted.append(original)
            self._load_next()
        return self._loaded.get(original, QImage())

    def _load_next(self) -> None:
        if self._wanted and not self._loader.is_busy:
            # The latest wish first: earlier ones may have scrolled away.
            original = self._wanted.pop()
            self._loaded[original] = QImage()
            self._loader.run(as_task(partial(self._load, original)), partial(self._keep, original))

    def _load(self, original: Original) -> QImage:
        return as_image(self._thumbnails.get(original, SMALL))

    def _keep(self, original: Original, image: QImage) -> None:
        self._loaded[original] = image
        while len(self._loaded) > THUMBNAILS_KEPT:
            self._loaded.popitem(last=False)
        self.thumbnail_arrived.emit()
