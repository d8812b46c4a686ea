"""Painting an item as a small picture, a name and a note."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionViewItem

from app.gui.widgets.picture_view import draw_on_surround
from app.gui.widgets.text import write_line

HEIGHT = 68
GAP = 3
PADDING = 4
FADED = 0.35


class FileCell(NamedTuple):
    name: str
    note: str = ""
    image: QImage | None = None
    """Without one, the name is a heading."""
    is_marked: bool = False
    """The note stands out."""
    is_faded: bool = False


def paint_cell(painter: QPainter, option: QStyleOptionViewItem, cell: FileCell) -> None:
    palette = QApplication.palette()
    card = QRectF(option.rect).adjusted(GAP + 0.5, GAP + 0.5, -GAP - 0.5, -GAP - 0.5)
    is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
    has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(palette.highlight(), 1) if has_focus else Qt.PenStyle.NoPen)
    painter.setBrush(palette.alternateBase() if is_selected else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(card, 6, 6)

    room = QRectF(option.rect.adjusted(*[GAP + PADDING] * 2, *[-GAP - PADDING] * 2))
    if cell.image is not None:
        painter.setOpacity(FADED if cell.is_faded else 1)
        draw_on_surround(painter, QRectF(room.x(), room.y(), room.height(), room.height()), cell.image)
        painter.setOpacity(1)
        room.setLeft(room.left() + room.height() + PADDING)
    room.setLeft(room.left() + PADDING)
    _write(painter, option.font, room, cell)
    painter.restore()


def _write(painter: QPainter, font: QFont, room: QRectF, cell: FileCell) -> None:
    palette, metrics, width = QApplication.palette(), QFontMetrics(font), int(room.width())
    ink = palette.placeholderText() if cell.is_faded else palette.text()
    lines = [(part, cell.image is None, ink) for part in _on_two_lines(cell.name, metrics, width)]
    if cell.note:
        lines.append((cell.note, cell.is_marked, palette.highlight() if cell.is_marked else palette.placeholderText()))
    line = QRectF(room.x(), room.center().y() - len(lines) * metrics.height() / 2, width, metrics.height())
    for text, is_strong, brush in lines:
        weighted = QFont(font)
        weighted.setWeight(QFont.Weight.DemiBold if is_strong else QFont.Weight.Normal)
        write_line(painter, line, text, weighted, brush)


def _on_two_lines(name: str, metrics: QFontMetrics, width: int) -> list[str]:
    """If it needs them. Files' names seldom have spaces, so any mark between words is a place to break."""
    if (short := metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)) == name:
        return [name]
    fitting = len(short) - 1
    end = 1 + max(name.rfind(mark, fitting // 2, fitting) for mark in " _-") or fitting
    return [name[:end], name[end:]]
