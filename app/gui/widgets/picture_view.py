"""Showing pixels. Qt decodes no files here: it is handed only what `read_picture` has read."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.gui.theme import SURROUND
from descriptors.matching import Outline
from descriptors.pictures.picture import Pixels


def as_image(pixels: Pixels) -> QImage:
    height, width = pixels.shape[:2]
    borrowed = QImage(np.ascontiguousarray(pixels).data, width, height, 3 * width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32)


def fitted(image: QImage, frame: QRectF) -> QRectF:
    place = QRectF(frame.topLeft(), QSizeF(image.size()).scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(frame.center())
    return place


def point_in(place: QRectF, shares: tuple[float, float]) -> QPointF:
    return place.topLeft() + QPointF(shares[0] * place.width(), shares[1] * place.height())


def draw_outline(
    painter: QPainter, place: QRectF, outline: Outline, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    # White on black shows on any material.
    thin = style is not Qt.PenStyle.SolidLine
    for pen in (QPen(QColor(0, 0, 0, 150), 2 if thin else 4), QPen(QColor("white"), 1.2 if thin else 2, style)):
        painter.setPen(pen)
        painter.drawPolygon([point_in(place, corner) for corner in outline])


def draw_on_surround(painter: QPainter, frame: QRectF, image: QImage) -> QRectF:
    """The whole image, as large as fits, on neutral grey. Returns where it lies."""
    painter.fillRect(frame, SURROUND)
    if image.isNull():
        return frame
    place = fitted(image, frame)
    # Scaling first averages all the pixels; the painter would sample a few, and make fine grain coarse.
    size = (place.size() * painter.device().devicePixelRatioF()).toSize()
    smooth = image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(place.toRect(), smooth)
    return place


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.outline: Outline | None = None
        self.setMinimumSize(120, 80)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_pixels(self, pixels: Pixels, outline: Outline | None = None) -> None:
        self.image, self.outline = as_image(pixels), outline
        self.update()

    def image_to_paint(self) -> QImage:
        return self.image

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            place = draw_on_surround(painter, QRectF(self.rect()), image := self.image_to_paint())
            if self.outline and not image.isNull():
                draw_outline(painter, place, self.outline)
