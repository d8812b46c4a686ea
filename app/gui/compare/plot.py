"""Two vectors drawn over one another, and beneath them the gap at each place."""

from collections.abc import Sequence
from gettext import gettext as tr
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.reports.comparison import figure
from descriptors.distances import Vector

MOST_AS_BARS = 80
AXIS_WIDTH = 64
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Series(NamedTuple):
    name: str
    values: Vector
    colour: QColor


class VectorPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(420, 260)
        self.setAccessibleName(tr("The photo's numbers against the product's"))
        self.places = np.arange(1)
        self.query = self.stock = np.zeros(1, np.float32)
        """The values at `places`."""
        self._name, self._colour = "", QColor()

    def show_vectors(self, query: Vector, stock: Vector, name: str, colour: QColor) -> None:
        # A long histogram is empty nearly everywhere, which would leave a few hairs to look at.
        used = np.flatnonzero((query != 0) | (stock != 0))
        self.places = used if len(query) > MOST_AS_BARS and len(used) else np.arange(len(query))
        self.query, self.stock, self._name, self._colour = query[self.places], stock[self.places], name, colour
        widest = int(np.abs(query - stock).argmax())
        text = tr("They differ most at number {place}: {query} against {stock}.")
        self.setAccessibleDescription(
            text.format(place=widest + 1, query=figure(float(query[widest])), stock=figure(float(stock[widest])))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, palette = self.fontMetrics().height(), self.palette()
        whole = QRectF(self.rect()).adjusted(AXIS_WIDTH, 2.5 * line, -20, -2 * line)
        above = whole.adjusted(0, 0, 0, -whole.height() / 5 - 3 * line)
        below = whole.adjusted(0, above.height() + 3 * line, 0, 0)
        query = _Series(tr("The photo"), self.query, palette.text().color())
        stock = _Series(self._name, self.stock, self._colour)
        gap = _Series(tr("The gap between them"), np.abs(self.query - self.stock), palette.placeholderText().color())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.base())
            for frame, series, steps in ((above, [query, stock], 7), (below, [gap], 3)):
                self._draw_key(painter, frame.topLeft() - QPointF(0, 1.6 * line), series)
                self._draw_series(painter, frame, series, steps)
            self._draw_places(painter, below)

    def _draw_key(self, painter: QPainter, corner: QPointF, series: Sequence[_Series]) -> None:
        metrics = self.fontMetrics()
        for name, _, colour in series:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, self.width() // 2)
            painter.fillRect(QRectF(corner.x(), corner.y() + metrics.height() / 2 - 5, 10, 10), colour)
            painter.setPen(self.palette().text().color())
            painter.drawText(corner + QPointF(16, metrics.ascent()), text)
            corner += QPointF(metrics.horizontalAdvance(text) + 36, 0)

    def _draw_series(self, painter: QPainter, frame: QRectF, series: Sequence[_Series], most_steps: int) -> None:
        numbers = np.concatenate([[0], *(each.values for each in series)])
        low, span = float(numbers.min()), max(float(np.ptp(numbers)), 1e-5) if numbers.any() else 1

        def y(value: float) -> float:
            return frame.bottom() - frame.height() * (value - low) / span

        step = _round_step(span, most_steps)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for tick in (times * step for times in range(ceil(low / step), floor((low + span) / step) + 1)):
            painter.setPen(self.palette().mid().color())
            painter.drawLine(QLineF(frame.left(), y(tick), frame.right(), y(tick)))
            painter.setPen(self.palette().placeholderText().color())
            painter.drawText(QRectF(0, y(tick) - 10, AXIS_WIDTH - 8, 20), RIGHT, figure(tick))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, (_, values, colour) in enumerate(series):
            tops = [QPointF(self._x(frame, slot), y(value)) for slot, value in enumerate(values.tolist())]
            if len(values) <= MOST_AS_BARS:
                width = min(40, 0.38 * frame.width() / len(values))
                for top in tops:
                    left = top.x() + (number - len(series) / 2) * width
                    painter.fillRect(QRectF(left, top.y(), width, y(0) - top.y()).normalized(), colour)
            else:
                # The line beneath is wider, to show where the two agree. Qt is slow to outline one long polyline.
                painter.setPen(QPen(colour, 0.6 + 0.8 * (len(series) - number)))
                painter.drawLines(list(map(QLineF, tops, tops[1:])))

    def _draw_places(self, painter: QPainter, frame: QRectF) -> None:
        step = ceil(_round_step(len(self.places), 15))
        painter.setPen(self.palette().placeholderText().color())
        for slot in range(step - 1, len(self.places), step):
            place = QRectF(self._x(frame, slot) - 30, frame.bottom() + 2, 60, 20)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(self.places[slot] + 1))

    def _x(self, frame: QRectF, slot: int) -> float:
        return frame.left() + (slot + 0.5) * frame.width() / len(self.places)


def _round_step(span: float, most_steps: int) -> float:
    """The least of 1, 2 and 5 times a power of ten that crosses `span` in so many steps."""
    power = 10.0 ** floor(log10(span / most_steps))
    return next((times * power for times in (1, 2, 5) if times * power * most_steps >= span), 10 * power)
