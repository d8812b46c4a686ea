"""Plots in the theme's colours, drawn off the interface thread at the size that they are shown in."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr
from io import BytesIO

import numpy as np
from PIL import Image
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.gui.worker import Worker, as_task
from app.reports.drawing import as_image, fitted
from app.reports.studies.plots import Ink, drawn
from app.reports.studies.sections import Plot

SETTLED_MS = 100
REDRAWN_ON = (QEvent.Type.Resize, QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange)


class PlotView(QWidget):
    def __init__(self, name: str, drawer: Worker) -> None:
        super().__init__()
        self.image = QImage()
        self._plots: Sequence[Plot] = ()
        self._drawer = drawer
        self._when_settled = QTimer(self, interval=SETTLED_MS, singleShot=True)
        self._when_settled.timeout.connect(self._draw)
        self.setAccessibleName(name)
        self.setMinimumSize(320, 240)

    def show_plots(self, plots: Sequence[Plot]) -> None:
        self._plots = plots
        self._when_settled.start()

    def event(self, event: QEvent) -> bool:
        if event.type() in REDRAWN_ON and self._plots:
            self._when_settled.start()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            if self.image.isNull():
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Drawing…"))
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(fitted(self.image, QRectF(self.rect())), self.image)

    def _draw(self) -> None:
        palette = self.palette()
        ink = Ink(*(brush.color().name() for brush in (palette.text(), palette.mid(), palette.base())))
        size = self.width(), self.height()
        self._drawer.run(as_task(partial(_image, self._plots, size, ink, self.devicePixelRatioF())), self._take)

    def _take(self, image: QImage) -> None:
        self.image = image
        self.update()


def _image(plots: Sequence[Plot], size: tuple[int, int], ink: Ink, sharpness: float) -> QImage:
    return as_image(np.asarray(Image.open(BytesIO(drawn(plots, size, ink, "png", sharpness))).convert("RGB")))
