"""The confusion matrix, beside the pictures of the chosen cell."""

from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QHeaderView, QTableView, QVBoxLayout

from app.gui.lab.gallery import Gallery
from app.gui.lab.section_view import Tab
from app.gui.widgets.choice import Choice
from app.gui.widgets.listing import TOP_LEVEL, AnyIndex
from app.gui.widgets.text import Line, plain_tip
from app.reports.studies.accuracy import score_names
from app.reports.studies.confusion import Confusion, Place
from descriptors.analysis.studies.findings import Accuracy

CELL, LONGEST_NAME, PICTURE_SIDE, GALLERY_WIDTH = 34, 110, 160, 364
CASES_LISTED, CLASSES_IN_SIGHT = 200, 10
RIGHT, WRONG = (40, 160, 150), (230, 80, 60)
Role = Qt.ItemDataRole


class ConfusionView(Tab):
    def __init__(self, found: Accuracy) -> None:
        super().__init__()
        self._found = found

    def fill(self) -> None:
        scores = self._found["scores"]
        self.score = Choice(tr("Descriptor"))
        self.score.addItems(score_names(self._found))
        self.score.setCurrentIndex(max(range(len(scores)), key=lambda each: scores[each]["accuracy"]))
        self.confused_first = QCheckBox(tr("&Most confused first"))
        self.confused_first.setChecked(len(self._found["classes"]) > CLASSES_IN_SIGHT)
        self.matrix = QTableView()
        self.matrix.setAccessibleName(tr("Confusion matrix"))
        self.matrix.setHorizontalHeader(_UprightHeader(Qt.Orientation.Horizontal))
        self.matrix.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.matrix.setTabKeyNavigation(False)
        self.matrix.setObjectName("matrix")
        self.matrix.setModel(cells := _Cells(self))
        self._cells = cells
        for header in (self.matrix.horizontalHeader(), self.matrix.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setDefaultSectionSize(CELL)
        self.matrix.verticalHeader().setMaximumWidth(LONGEST_NAME + 20)
        self.matrix.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.heading = Line(role="price")
        self.gallery = Gallery(tr("The cell's pictures"), PICTURE_SIDE)
        self.gallery.setFixedWidth(GALLERY_WIDTH)

        top = self.add_choices(self.score)
        top.insertWidget(1, self.confused_first)
        self.column.addLayout(sides := QHBoxLayout(), stretch=1)
        sides.addWidget(self.matrix, stretch=1)
        sides.addLayout(beside := QVBoxLayout())
        beside.addWidget(self.heading)
        beside.addWidget(self.gallery)
        self.explain(tr("Each row is a true class and each column what it was taken for, in percent. Click a cell."))

        self.score.currentIndexChanged.connect(self._show_score)
        self.confused_first.toggled.connect(self._show_score)
        self.matrix.selectionModel().currentChanged.connect(self._show_cell)
        self._show_score()

    def _show_score(self) -> None:
        confusion = Confusion(self._found, self._found["scores"][self.score.currentIndex()])
        order = confusion.most_confused() if self.confused_first.isChecked() else list(range(len(confusion.classes)))
        self._cells.show(confusion, order)
        true, told = next(iter(confusion.mistakes()), min(confusion.cases))
        self.matrix.setCurrentIndex(self._cells.index(order.index(true), order.index(told)))

    def _show_cell(self, index: QModelIndex) -> None:
        if (confusion := self._cells.confusion) and index.isValid():
            self.heading.setText(confusion.title(place := self._cells.place(index)))
            cases = confusion.cases.get(place, [])[:CASES_LISTED]
            self.gallery.show_pictures([each for case in cases for each in case.pictures])


class _Cells(QAbstractTableModel):
    confusion: Confusion | None = None
    _order: tuple[int, ...] = ()

    def show(self, confusion: Confusion, order: list[int]) -> None:
        self.beginResetModel()
        self.confusion, self._order = confusion, tuple(order)
        self.endResetModel()

    def place(self, index: AnyIndex) -> Place:
        return self._order[index.row()], self._order[index.column()]

    def rowCount(self, parent: AnyIndex = TOP_LEVEL) -> int:
        return len(self._order)

    def columnCount(self, parent: AnyIndex = TOP_LEVEL) -> int:
        return len(self._order)

    def data(self, index: AnyIndex, role: int = Role.DisplayRole) -> Any:
        if not self.confusion or (place := self.place(index)) not in self.confusion.cases:
            return None
        match role:
            case Role.DisplayRole:
                return self.confusion.text(place)
            case Role.BackgroundRole:
                return QColor(*(RIGHT if place[0] == place[1] else WRONG), int(40 + self.confusion.percent(place)))
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Role.ToolTipRole:
                return plain_tip(self.confusion.title(place))
            case Role.AccessibleTextRole:
                return self.confusion.title(place)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if not self.confusion or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        name = self.confusion.classes[self._order[section]]
        return name if role == Role.DisplayRole else plain_tip(name)


class _UprightHeader(QHeaderView):
    """Names run upwards, since the columns are narrow."""

    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(CELL, min(LONGEST_NAME, self.fontMetrics().horizontalAdvance(self._name(section))) + 14)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        painter.fillRect(rect, self.palette().window())
        painter.translate(rect.bottomLeft())
        painter.rotate(-90)
        painter.setPen(self.palette().placeholderText().color())
        name = self.fontMetrics().elidedText(self._name(section), Qt.TextElideMode.ElideRight, rect.height() - 10)
        painter.drawText(QRect(6, 0, rect.height(), rect.width()), Qt.AlignmentFlag.AlignVCenter, name)

    def _name(self, section: int) -> str:
        return str(self.model().headerData(section, self.orientation()))
