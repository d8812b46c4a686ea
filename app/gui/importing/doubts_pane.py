"""Going through the photos that an import has pointed out, one click for each or one for all."""

from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QListView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from app import wording
from app.gui.importing.cells import HEIGHT, FileCell, paint_cell
from app.gui.importing.doubts import FlaggedPhotos
from app.gui.stock_pictures import StockPictures, StockView
from app.gui.widgets.listing import TOP_LEVEL, AnyIndex
from app.gui.widgets.text import Label, Line, primary_button

LIST_WIDTH = 270


class FlaggedPane(QWidget):
    def __init__(self, doubts: FlaggedPhotos, pictures: StockPictures) -> None:
        super().__init__()
        self.doubts = doubts
        words = doubts.words
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName(words.title)
        self.list.setFixedWidth(LIST_WIDTH)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(model := _FlaggedModel(doubts, self))
        self.list.setItemDelegate(_FlaggedPainter(model, pictures))
        self.views = StockView(pictures), StockView(pictures)
        self.captions = Line(), Line()
        self.reason = Label()
        self.reason.setWordWrap(True)
        self.remedy_one = primary_button(words.remedy_one)
        self.keep = QPushButton(words.keep)
        self.remedy_all = QPushButton()
        self._lay_out()

        self.remedy_one.clicked.connect(lambda: doubts.remedy([self._place]))
        self.keep.clicked.connect(lambda: doubts.keep(self._place))
        self.remedy_all.clicked.connect(lambda: doubts.remedy(doubts.undecided()))
        doubts.settled.connect(self._go_on)
        doubts.reopened.connect(self._go_to)
        pictures.arrived.connect(self.list.viewport().update)
        self.list.selectionModel().currentChanged.connect(self._show)
        self._go_on()

    @property
    def _place(self) -> int:
        return self.list.currentIndex().row()

    def _lay_out(self) -> None:
        pair = QGridLayout()
        for column in range(2 if self.doubts.doubts[0].other else 1):
            pair.addWidget(self.captions[column], 0, column)
            pair.addWidget(self.views[column], 1, column)
        buttons = QHBoxLayout()
        buttons.addWidget(self.remedy_one)
        buttons.addWidget(self.keep)
        buttons.addStretch()
        buttons.addWidget(self.remedy_all)
        close_look = QVBoxLayout()
        close_look.setSpacing(10)
        close_look.addLayout(pair, stretch=1)
        close_look.addWidget(self.reason)
        close_look.addLayout(buttons)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(14)
        layout.addWidget(self.list)
        layout.addLayout(close_look, stretch=1)

    def _go_to(self, place: int) -> None:
        self.list.setCurrentIndex(self.list.model().index(place, 0))
        self.list.viewport().update()
        self._show()

    def _show(self) -> None:
        doubt, left = self.doubts.doubts[self._place], len(self.doubts.undecided())
        titles = tr("New: {file} of {sku}"), tr("There before: {file} of {sku}")
        for face, view, caption, title in zip(
            (doubt.face, doubt.other), self.views, self.captions, titles, strict=True
        ):
            if face:
                caption.setText(title.format(file=face.photo.file_name, sku=face.sku))
                view.setAccessibleName(caption.text())
                view.show_photo(face.photo)
        self.reason.setText(doubt.reason)
        self.remedy_one.setEnabled(not self.doubts.decided.get(self._place))
        self.keep.setEnabled(self._place not in self.doubts.decided)
        self.remedy_all.setText(self.doubts.words.remedy_all.format(left))
        self.remedy_all.setVisible(left > 1)

    def _go_on(self) -> None:
        left = self.doubts.undecided()
        self._go_to(next((place for place in left if place >= self._place), left[0] if left else max(self._place, 0)))


class _FlaggedModel(QAbstractListModel):
    def __init__(self, doubts: FlaggedPhotos, parent: QObject) -> None:
        super().__init__(parent)
        self.doubts = doubts

    def rowCount(self, parent: AnyIndex = TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(self.doubts.doubts)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return wording.joined(*self.words(index.row())[:2]) if role == Qt.ItemDataRole.DisplayRole else None

    def words(self, place: int) -> FileCell:
        face, decision = self.doubts.doubts[place].face, self.doubts.decided.get(place)
        note = face.sku if decision is None else self.doubts.words.remedied if decision else tr("Kept")
        return FileCell(face.photo.file_name, note, is_marked=decision is not None, is_faded=bool(decision))


class _FlaggedPainter(QStyledItemDelegate):
    def __init__(self, model: _FlaggedModel, pictures: StockPictures) -> None:
        super().__init__(model)
        self._model = model
        self._pictures = pictures

    def sizeHint(self, option: QStyleOptionViewItem, index: AnyIndex) -> QSize:
        return QSize(0, HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        image = self._pictures.get(self._model.doubts.doubts[index.row()].face.photo)
        paint_cell(painter, option, self._model.words(index.row())._replace(image=image))
