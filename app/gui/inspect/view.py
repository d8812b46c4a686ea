"""A photo with its heat map, outlines and strokes, on which a region is marked or a stroke is painted."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF

from app.gui.widgets.marking_view import ARROWS, KEY_STEP, MarkingView
from app.reports.drawing import draw_outline, point_in
from app.reports.overlay import HEAT
from descriptors.analysis.inspection.defects import Defect, ScoreMap
from descriptors.analysis.inspection.paint import COLOURS, Stroke
from descriptors.analysis.inspection.teaching import PAINTS, UNPAINTED
from descriptors.pictures.picture import Pixels
from descriptors.pictures.selection import Point

PAINT_OPACITY = 130
STROKES = np.column_stack([COLOURS, [0] + [PAINT_OPACITY] * (len(COLOURS) - 1)]).astype(np.uint8)
BADGE = 20
MOST_NUMBERED = 30


class SurfaceView(MarkingView):
    stroked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.brush: int | None = None
        """The label that a drag paints. With none, a drag marks the region."""
        self.brush_width = 0.02
        """A share of the photo's width."""
        self.shows_heat = True
        self.chosen: int | None = None
        self._score_map: ScoreMap | None = None
        self._defects: Sequence[Defect] = ()
        self._heat = self._strokes = QImage()
        self._wet: list[Point] = []
        self._tip: Point | None = None

    def show_findings(self, score_map: ScoreMap | None, defects: Sequence[Defect]) -> None:
        if score_map and score_map is not self._score_map:
            self._heat = _layer(HEAT[score_map.score])
        self._score_map, self._defects = score_map, defects
        self.update()

    def show_strokes(self, labels: Pixels | None) -> None:
        self._strokes = QImage() if labels is None else _layer(STROKES[labels])
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.brush is None:
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton and self.place().contains(event.position()):
            self._wet = [self._point_at(event.position())]
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.brush is None or self.image.isNull():
            super().mouseMoveEvent(event)
            return
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._tip = self._point_at(event.position())
        if self._wet:
            self._wet.append(self._tip)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._wet:
            points, self._wet = self._wet, []
            self._paint(*points)
        super().mouseReleaseEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._tip = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tip = Qt.Key(event.key()), self._tip or (0.5, 0.5)
        if self.image.isNull():
            event.ignore()
        elif self.brush is None:
            super().keyPressEvent(event)
        elif key in ARROWS:
            x, y = np.clip(tip + KEY_STEP * np.array(ARROWS[key]), 0, 1).tolist()
            self._tip = x, y
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._paint(tip, self._tip)
            self.update()
        elif key == Qt.Key.Key_Space:
            self._paint(tip)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.image.isNull():
            return
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            if self._score_map and self.shows_heat:
                self._draw_heat(painter, self._score_map)
            painter.drawImage(self.place(), self._strokes)
            if self._score_map:
                self._draw_defects(painter, self._score_map.photo_size)
            if self.brush is not None:
                self._draw_brush(painter, self.brush)

    def _paint(self, *points: Point) -> None:
        if self.brush is not None:
            self.stroked.emit(Stroke(self.brush, self.brush_width, points))

    def _draw_heat(self, painter: QPainter, score_map: ScoreMap) -> None:
        (width, height), (x, y, across, down) = score_map.photo_size, score_map.place
        start, end = (point_in(self.place(), (a / width, b / height)) for a, b in ((x, y), (x + across, y + down)))
        painter.drawImage(QRectF(start, end), self._heat)

    def _draw_defects(self, painter: QPainter, photo_size: tuple[int, int]) -> None:
        place, (width, height) = self.place(), photo_size
        outlines = [tuple((x / width, y / height) for x, y in defect.outline) for defect in self._defects]
        for outline in outlines:
            draw_outline(painter, place, outline)
        for number, outline in enumerate(outlines):
            if number == self.chosen:
                painter.setPen(QPen(QColor("cyan"), 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPolygon([point_in(place, corner) for corner in outline])
            if number < MOST_NUMBERED or number == self.chosen:
                top = point_in(place, min(outline, key=lambda corner: corner[1]))
                _draw_badge(painter, QPointF(top.x(), max(top.y() - BADGE * 0.7, BADGE / 2)), number + 1)

    def _draw_brush(self, painter: QPainter, label: int) -> None:
        place, colour = self.place(), QColor("white" if label == UNPAINTED else PAINTS[label])
        width = self.brush_width * place.width()
        colour.setAlpha(PAINT_OPACITY)
        painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF([point_in(place, point) for point in self._wet]))
        if self._tip:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ring, line in (("black", 3), ("white", 1)):
                painter.setPen(QPen(QColor(ring), line))
                painter.drawEllipse(point_in(place, self._tip), width / 2, width / 2)


def _draw_badge(painter: QPainter, centre: QPointF, number: int) -> None:
    (badge := QRectF(0, 0, BADGE, BADGE)).moveCenter(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(0, 0, 0, 190))
    painter.drawEllipse(badge)
    painter.setPen(QColor("white"))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))


def _layer(colours: Pixels) -> QImage:
    height, width = colours.shape[:2]
    borrowed = QImage(np.ascontiguousarray(colours).data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
    return borrowed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
