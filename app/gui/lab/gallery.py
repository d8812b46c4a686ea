"""Small pictures with captions, in rows. Only those in sight are decoded."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from app.gui.widgets.listing import AnyIndex
from app.gui.widgets.picture_view import draw_on_surround
from app.gui.widgets.text import plain_tip
from app.reports.drawing import as_image
from app.reports.studies.sections import Captioned
from descriptors.analysis.studies.thumbnails import pixels_of

SIDE, MARGIN, CAPTION_LINES = 200, 6, 2


class Gallery(QListWidget):
    def __init__(self, name: str, side: int = SIDE) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self._tile = _Tile(self, side)
        self.setItemDelegate(self._tile)

    def show_pictures(self, pictures: Sequence[Captioned]) -> None:
        self.clear()
        self._tile.pictures = pictures
        for picture in pictures:
            QListWidgetItem(picture.caption, self).setToolTip(plain_tip(picture.caption))


class _Tile(QStyledItemDelegate):
    def __init__(self, gallery: Gallery, side: int) -> None:
        super().__init__(gallery)
        self.pictures: Sequence[Captioned] = ()
        self._side = side

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return QSize(self._side + 2 * MARGIN, self._side + 3 * MARGIN + CAPTION_LINES * option.fontMetrics.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        caption, thumbnail = self.pictures[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.alternateBase())
        frame = QRectF(option.rect.left() + MARGIN, option.rect.top() + MARGIN, self._side, self._side)
        draw_on_surround(painter, frame, as_image(pixels_of(thumbnail)))
        metrics, palette = option.fontMetrics, option.palette
        for number, line in enumerate(caption.split("\n")[:CAPTION_LINES]):
            painter.setPen((palette.placeholderText() if number else palette.text()).color())
            place = QRectF(
                frame.left(), frame.bottom() + MARGIN + number * metrics.height(), self._side, metrics.height()
            )
            painter.drawText(place, metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, self._side))
