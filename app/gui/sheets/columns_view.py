"""A sheet's first rows, each column under a list that gives it its meaning."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from app.gui.widgets.choice import Choice
from app.gui.widgets.style import restyle
from app.gui.widgets.text import plain_tip
from app.wording import columns as column_wording
from index.model.units import LengthUnit
from index.sheets.files.cells import one_line
from index.sheets.meanings.columns import Column, Remapping
from index.sheets.meanings.headings import LENGTHS, Meaning
from index.sheets.tables.table import SheetTable

ROWS_SHOWN = 3
LONGEST_TEXT = 200
WIDEST = 200
MARGIN = 10
ROOM_BESIDE_TEXT = 38
LISTS_AT_ONCE = 8
USUAL_UNITS = (LengthUnit.MILLIMETRE, LengthUnit.CENTIMETRE, LengthUnit.INCH)


class ColumnsView(QTableWidget):
    remapped = Signal(object)
    filled = Signal()
    """Every column has its list."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The sheet's first rows"))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.lists: list[MeaningList] = []
        self._columns: Sequence[Column] = ()
        self._filler = QTimer(self, singleShot=True)
        self._filler.timeout.connect(self._add_some_lists)

    def show_table(self, table: SheetTable) -> None:
        rows = table.rows[:ROWS_SHOWN]
        self.setRowCount(0)
        self.lists = []
        self.setRowCount(1 + len(rows))
        self.setColumnCount(len(table.columns))
        self.setVerticalHeaderLabels(["", *(str(row.number) for row in rows)])
        self.setRowHeight(0, self.fontMetrics().height() + 18)
        for position, column in enumerate(table.columns):
            self.setHorizontalHeaderItem(position, _item(column.heading))
            self.setColumnHidden(position, not column.heading)
            for line, row in enumerate(rows, start=1):
                self.setItem(line, position, _item(row.cells[position]))
        bars = self.horizontalHeader().sizeHint().height() + self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(bars + self.verticalHeader().length() + 2 * self.frameWidth())
        self._columns = table.columns
        self._add_some_lists()

    def show_meanings(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        for position, each in enumerate(self.lists):
            if each.column != columns[position]:
                self._show_meaning(position)

    def _add_some_lists(self) -> None:
        """A shop's export has scores of columns, and making all their lists at once would stall the window."""
        for position in range(len(self.lists), len(self._columns))[:LISTS_AT_ONCE]:
            self.lists.append(meanings := MeaningList(self._columns[position]))
            self.setCellWidget(0, position, meanings)
            self.setTabOrder(self.lists[-2] if position else self, meanings)
            meanings.activated.connect(partial(self._remap, meanings))
            self._show_meaning(position)
        if len(self.lists) < len(self._columns):
            self._filler.start()
        else:
            self.filled.emit()

    def _show_meaning(self, position: int) -> None:
        column, meanings = self._columns[position], self.lists[position]
        meanings.show_column(column)
        is_ignored = column.meaning is Meaning.IGNORE
        for line in range(1, self.rowCount()):
            if item := self.item(line, position):
                item.setFlags(Qt.ItemFlag.NoItemFlags if is_ignored else Qt.ItemFlag.ItemIsEnabled)
        wanted = max(self.sizeHintForColumn(position), self.horizontalHeader().sectionSizeHint(position))
        least = self.fontMetrics().horizontalAdvance(meanings.currentText()) + ROOM_BESIDE_TEXT
        self.setColumnWidth(position, max(least, min(wanted + MARGIN, WIDEST)))

    def _remap(self, meanings: "MeaningList", index: int) -> None:
        self.remapped.emit(Remapping(meanings.column.heading, *meanings.offered[index]))


class MeaningList(Choice):
    def __init__(self, column: Column) -> None:
        super().__init__(tr("Meaning of {}").format(column.heading))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._can_link = column.meaning is Meaning.STRUCTURE
        self.column = column
        self.offered: list[tuple[Meaning, LengthUnit | None]] = []

    def show_column(self, column: Column) -> None:
        self.column = column
        present = (column.meaning, column.marks.length if column.meaning in LENGTHS else None)
        labels = column_wording.meanings()
        self.offered = [
            (meaning, unit)
            for meaning in labels
            if meaning is not Meaning.STRUCTURE or self._can_link
            for unit in (dict.fromkeys((column.marks.length, *USUAL_UNITS)) if meaning in LENGTHS else [None])
        ]
        self.clear()
        self.addItems([f"{labels[meaning]} ({unit})" if unit else labels[meaning] for meaning, unit in self.offered])
        self.setCurrentIndex(self.offered.index(present))
        restyle(self, "" if column.meaning in (Meaning.FIELD, Meaning.IGNORE, Meaning.STRUCTURE) else "active")

    def sizeHint(self) -> QSize:
        return QSize()  # Its column is as wide as the present meaning, not the longest.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling along the columns must not change their meanings.


def _item(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(one_line(text[:LONGEST_TEXT]))
    item.setToolTip(plain_tip(text[:LONGEST_TEXT]))
    return item
