"""Someone at the window, who clicks, drops and reads."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

PATIENCE_MS = 120_000


class Staff:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def click(self, widget, at=None):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or QPoint(8, widget.height() // 2))

    def drop(self, *files):
        """Returns the action that the page accepted, if any."""
        data = QMimeData()
        data.setUrls([QUrl(file) if isinstance(file, str) else QUrl.fromLocalFile(file) for file in files])
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(50, 50), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
            QApplication.sendEvent(self.window.pages.currentWidget(), event)
            if not event.isAccepted():
                return None
        return event.dropAction()

    def sees(self, text):
        return any(text in label.text() and label.isVisible() for label in self.window.findChildren(QLabel))

    def waits_to_see(self, text):
        self.wait(lambda: self.sees(text))

    def dialog(self):
        self.wait(QApplication.activeModalWidget)
        return QApplication.activeModalWidget()

    def cards(self):
        return [card.name.text() for card in self.window.match.results.cards if card.isVisible()]

    def products(self):
        return [product.details.sku for product in self.window.stock.grid.stock.products]
