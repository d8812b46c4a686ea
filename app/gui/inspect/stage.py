"""The middle of Inspect: the current photo, and the tools that mark it and paint on it."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup, QImage
from PySide6.QtWidgets import QHBoxLayout, QSlider, QVBoxLayout, QWidget

from app.gui.inspect.bench import InspectedPhoto, InspectionQueue
from app.gui.inspect.easel import Easel
from app.gui.inspect.view import SurfaceView
from app.gui.widgets.actions import action, button_for
from app.gui.widgets.marking_tools import shape_tools, tool_action
from app.gui.widgets.text import Label, Line
from app.gui.worker import Worker, as_task
from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.inspection.paint import Stroke, unpainted
from descriptors.analysis.inspection.teaching import SOUND, UNPAINTED, PaintedPhoto
from descriptors.pictures.picture import Pixels, on_neutral_grey
from descriptors.pictures.reading import read_picture
from descriptors.pictures.selection import Selection, Shape

SETTLE_MS = 350
BRUSH_THOUSANDTHS = 4, 20, 120
"""The least, first and greatest width, of the photo's."""


class Stage(QWidget):
    refused = Signal(str)

    def __init__(self, bench: InspectionQueue, easel: Easel) -> None:
        super().__init__()
        self._bench, self._easel = bench, easel
        self._label, self._is_painting = SOUND, False
        self._unpainted: PaintedPhoto | None = None
        self._marked: tuple[InspectedPhoto, Selection | None] | None = None
        self._reader = Worker(self)
        self._settle = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self.view = SurfaceView()
        self.view.setAccessibleName(tr("The surface"))
        self.hint = Line(role="quiet")
        self.shapes = shape_tools(self, self._take_shape)
        self.brush = tool_action(self, tr("Brus&h"), "brush", lambda: self._take_brush(self._label), "Ctrl+U")
        self.eraser = tool_action(self, tr("&Eraser"), "eraser", partial(self._take_brush, UNPAINTED), "Ctrl+E")
        self.clear = action(self, tr("C&lear the region"), self._clear_region, "Ctrl+L")
        self.to_all = action(self, tr("Use this region on &all the photos"), self._mark_all)
        self.tools = [self.brush, self.eraser, *self.shapes.values()]
        self.buttons = {each: button_for(each) for each in self.tools}
        self.buttons[self.to_all] = button_for(self.to_all, tr("Use on all photos"), "link")
        self.buttons[self.clear] = button_for(self.clear, tr("Clear region"), "link")
        self.brush_size = QSlider(Qt.Orientation.Horizontal)
        self.brush_size.setRange(BRUSH_THOUSANDTHS[0], BRUSH_THOUSANDTHS[2])
        self.brush_size.setAccessibleName(tr("Brush size"))
        self._size_label = Label(tr("Size"), role="quiet")
        self._lay_out()

        group = QActionGroup(self)
        for each in self.tools:
            group.addAction(each)
        self.brush_size.valueChanged.connect(self._resize_brush)
        self.brush_size.setValue(BRUSH_THOUSANDTHS[1])
        self.view.marked.connect(self._note_region)
        self.view.stroked.connect(self._paint)
        self._settle.timeout.connect(self._pass_region_on)
        self._reader.failed.connect(lambda: self._show_photo(None))  # The inspection meets it too, and says why.
        bench.turned.connect(self._turn)
        easel.changed.connect(self._show_strokes)
        self.allow_painting(False)

    def allow_painting(self, is_allowed: bool) -> None:
        self._is_painting = is_allowed
        for each in (self.brush, self.eraser):
            each.setEnabled(is_allowed)
        for widget in (self.buttons[self.brush], self.buttons[self.eraser], self._size_label, self.brush_size):
            widget.setVisible(is_allowed)
        self._take_brush(self._label) if is_allowed else self._show_shape(Shape.BOX)
        self._show_strokes()

    def dip(self, label: int) -> None:
        self._label = label
        if self._is_painting:
            self._take_brush(label)

    def _lay_out(self) -> None:
        tools, notes = QHBoxLayout(), QHBoxLayout()
        tools.setSpacing(4)
        for widget in (self.buttons[self.brush], self.buttons[self.eraser], self._size_label, self.brush_size):
            tools.addWidget(widget)
        self._size_label.setContentsMargins(8, 0, 2, 0)
        self.brush_size.setMaximumWidth(120)
        tools.addStretch()
        for each in self.shapes.values():
            tools.addWidget(self.buttons[each])
        notes.addWidget(self.hint, stretch=1)
        notes.addStrut(self.buttons[self.clear].sizeHint().height() + 2)  # Or the photo would move under a drag.
        for each in (self.to_all, self.clear):
            notes.addWidget(self.buttons[each])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.view, stretch=1)
        layout.addLayout(tools)
        layout.addLayout(notes)

    def _turn(self) -> None:
        self._pass_region_on()
        self._reader.cancel()
        self._show_photo(None)
        if piece := self._bench.current:
            self.view.selection = piece.selection
            self._reader.run(as_task(partial(_read, piece.source)), self._show_photo)
        self._show_strokes()
        self._offer_region_actions()

    def _show_photo(self, read: tuple[Pixels, PaintedPhoto] | None) -> None:
        self.view.image, self._unpainted = QImage(), read and read[1]
        self.view.show_pixels(read[0]) if read else self.view.update()

    def _show_strokes(self) -> None:
        piece = self._bench.current
        example = self._easel.painting.examples.get(piece) if piece and self._is_painting else None
        self.view.show_strokes(example.labels if example else None)

    def _take_brush(self, label: int) -> None:
        self.view.brush = label
        (self.eraser if label == UNPAINTED else self.brush).setChecked(True)
        self.hint.setText(tr("Drag to paint. By keyboard: arrows move the brush, and paint with Shift."))

    def _resize_brush(self, thousandths: int) -> None:
        self.view.brush_width = thousandths / 1000
        self.view.update()

    def _paint(self, stroke: Stroke) -> None:
        if self._bench.current and self._unpainted:
            try:
                self._easel.paint(self._bench.current, self._unpainted, stroke)
            except InspectionError as error:
                self.refused.emit(str(error))

    def _show_shape(self, shape: Shape) -> None:
        self.view.tool, self.view.brush = shape, None
        self.shapes[shape].setChecked(True)
        self.hint.setText(tr("Mark the piece to keep the bench around it out of the inspection."))
        self._offer_region_actions()

    def _take_shape(self, shape: Shape) -> None:
        self._show_shape(shape)
        marked = self.view.selection
        if shape is Shape.CORNERS and not (marked and marked.shape is shape):
            is_box = marked and marked.shape is Shape.BOX
            self.view.selection = Selection(shape, (marked if marked and is_box else _MOST_OF_IT).points)
            self._note_region()
        self.view.setFocus()

    def _note_region(self) -> None:
        if self._bench.current:
            self._marked = self._bench.current, self.view.selection
            self._settle.start()
            self.view.show_findings(None, ())
        self._offer_region_actions()

    def _pass_region_on(self) -> None:
        if self._marked:
            (piece, selection), self._marked = self._marked, None
            self._bench.mark([piece], selection)

    def _clear_region(self) -> None:
        self.view.selection = None
        self._note_region()

    def _mark_all(self) -> None:
        self._bench.mark(self._bench.pieces, self.view.selection)

    def _offer_region_actions(self) -> None:
        is_marked = self.view.selection is not None
        for each, is_useful in (self.clear, is_marked), (self.to_all, is_marked and len(self._bench.pieces) > 1):
            each.setEnabled(is_useful)
            self.buttons[each].setVisible(is_useful)


_MOST_OF_IT = Selection.box((0.15, 0.15), (0.85, 0.85))


def _read(source: Path | bytes) -> tuple[Pixels, PaintedPhoto]:
    picture = read_picture(source, trim=False)
    return on_neutral_grey(picture), unpainted(picture)
