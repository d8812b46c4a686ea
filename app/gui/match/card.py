"""One matching product."""

from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout

from app import wording
from app.gui.widgets.picture_view import PictureView
from app.gui.widgets.text import Label, Line
from descriptors.picture import Pixels
from index.answers import Match


class Card(QFrame):
    def __init__(self, rank: int) -> None:
        super().__init__()
        self.setObjectName("card")
        # Fewer than four matches leave gaps rather than grow.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.picture = PictureView()
        self.name = Line(role="strong")
        self.facts = Line(role="quiet")
        self.stock = Line()

        caption = QGridLayout()
        caption.setContentsMargins(4, 0, 4, 0)
        caption.setHorizontalSpacing(8)
        caption.setVerticalSpacing(0)
        caption.addWidget(Label(str(rank), role="badge"), 0, 0)
        for row, line in enumerate((self.name, self.facts, self.stock)):
            caption.addWidget(line, row, 1)
        caption.setColumnStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        layout.addWidget(self.picture, stretch=1)
        layout.addLayout(caption)

    def show_match(self, match: Match, pixels: Pixels) -> None:
        details = match.product.details
        sku = wording.sku_beside_name(details)
        self.picture.show_pixels(pixels, match.outline)
        self.name.setText(details.name)
        self.facts.setText(wording.joined(sku, wording.size(details), details.finish) or match.photo.file_name)
        self.stock.setText(wording.joined(wording.stock(match.product), wording.price(details)))
        self.stock.setVisible(bool(self.stock.text()))
        self.setAccessibleName(wording.joined(details.name, self.facts.text(), self.stock.text(), between=", "))
        self.show()
