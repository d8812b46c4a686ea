"""What takes the photo's place while Match looks for products like one of the shop's own."""

from gettext import gettext as tr

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from app import wording
from app.gui.stock_pictures import StockPictures, StockView
from app.gui.widgets.text import Line
from index.model.records import Product


class LikePanel(QWidget):
    def __init__(self, pictures: StockPictures) -> None:
        super().__init__()
        self._name = Line(role="title")
        self._facts = Line(role="quiet")
        self._view = StockView(pictures)
        self.back = QPushButton(tr("Back to the customer's photo"))

        foot = QHBoxLayout()
        foot.addWidget(self.back)
        foot.addWidget(self._facts, stretch=1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._name)
        layout.addWidget(self._view, stretch=1)
        layout.addLayout(foot)

    def show_product(self, product: Product) -> None:
        details = product.details
        self._name.setText(wording.sku_and_name(details))
        state = tr("Discontinued") if details.discontinued else ""
        self._facts.setText(wording.joined(state, wording.size(details), details.finish))
        self._view.show_photo(product.cover)
