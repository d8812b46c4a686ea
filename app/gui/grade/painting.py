"""Painting a lot's heading, and a piece."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionViewItem

from app.gui.widgets.picture_view import draw_on_surround
from app.gui.widgets.text import write_line
from app.reports.colours import SURROUND

HEIGHT = 144
HEADING_WIDTH = 270
PIECE_WIDTH = 110
SWATCH_WIDTH = 64
INSET = 8
MOUNT = 3


class Heading(NamedTuple):
    name: str
    facts: Sequence[str]
    colour: QColor | None = None

    def height(self, metrics: QFontMetrics) -> int:
        return (1 + sum(map(bool, self.facts))) * metrics.height() + 3 * INSET


def paint_heading(painter: QPainter, option: QStyleOptionViewItem, heading: Heading) -> None:
    palette = QApplication.palette()
    painter.save()
    room = _card(painter, option)
    swatch = QRectF(room.x(), room.y(), SWATCH_WIDTH, room.height())
    if heading.colour is None:
        painter.setPen(QPen(palette.placeholderText(), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(swatch.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    else:
        painter.fillRect(swatch, SURROUND)
        painter.fillRect(swatch.adjusted(MOUNT, MOUNT, -MOUNT, -MOUNT), heading.colour)
    room.adjust(SWATCH_WIDTH + 12, 2, 0, 0)
    strong = QFont(option.font)
    strong.setWeight(QFont.Weight.DemiBold)
    strong.setPointSizeF(1.15 * strong.pointSizeF())
    write_line(painter, room, heading.name, strong, palette.text())
    for fact in filter(None, heading.facts):
        write_line(painter, room, fact, option.font, palette.placeholderText())
    painter.restore()


def paint_piece(painter: QPainter, option: QStyleOptionViewItem, image: QImage, name: str, note: str) -> None:
    palette = QApplication.palette()
    painter.save()
    room = _card(painter, option)
    frame = room.adjusted(0, 0, 0, -2 * option.fontMetrics.height() - 2)
    # Its middle fills the frame: a shade is easier to judge on a large patch than on the whole of a long plank.
    middle = QRectF(QPointF(), frame.size().scaled(image.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio))
    middle.moveCenter(QRectF(image.rect()).center())
    painter.fillRect(frame, SURROUND)
    draw_on_surround(painter, frame.adjusted(MOUNT, MOUNT, -MOUNT, -MOUNT), image.copy(middle.toRect()))
    room.setTop(frame.bottom() + 4)
    write_line(painter, room, name, option.font, palette.text())
    write_line(painter, room, note, option.font, palette.placeholderText())
    painter.restore()


def _card(painter: QPainter, option: QStyleOptionViewItem) -> QRectF:
    """Shows selection and focus. Returns the room inside."""
    palette = QApplication.palette()
    is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
    has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(palette.highlight(), 1) if has_focus else Qt.PenStyle.NoPen)
    painter.setBrush(palette.alternateBase() if is_selected else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -3.5), 6, 6)
    return QRectF(option.rect).adjusted(INSET, INSET, -INSET, -INSET)
