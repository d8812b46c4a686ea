"""A row of small pictures to choose from."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QSizePolicy

from app.gui.widgets.text import plain_tip
from app.reports.colours import SURROUND

BORDER = 4


class Strip(QListWidget):
    def __init__(self, accessible_name: str, side: int = 36) -> None:
        super().__init__()
        self.setObjectName("strip")
        self.setAccessibleName(accessible_name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setIconSize(QSize(side, side))
        self.setFixedHeight(side + 2 * BORDER)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self._make_room_to_scroll)

    def show_pictures(self, pictures: Sequence[tuple[str, QImage]]) -> None:
        """Each with its name."""
        self.clear()
        for row, (name, image) in enumerate(pictures):
            self.addItem(item := QListWidgetItem())
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setToolTip(plain_tip(name))
            item.setSizeHint(self.iconSize() + QSize(2 * BORDER, 2 * BORDER))
            self.set_picture(row, image)

    def set_picture(self, row: int, image: QImage) -> None:
        size = self.iconSize() * self.devicePixelRatioF()
        square = QPixmap(size)
        square.fill(SURROUND)
        if not image.isNull():
            middle = QRect(0, 0, side := min(image.width(), image.height()), side)
            middle.moveCenter(image.rect().center())
            smooth = Qt.TransformationMode.SmoothTransformation
            square = QPixmap.fromImage(image.copy(middle).scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
        icon = QIcon(square)
        icon.addPixmap(square, QIcon.Mode.Selected)  # Qt would tint it.
        self.item(row).setIcon(icon)

    def _make_room_to_scroll(self, least: int, most: int) -> None:
        bar = self.horizontalScrollBar().sizeHint().height() if most > least else 0
        self.setFixedHeight(self.iconSize().height() + 2 * BORDER + bar)
