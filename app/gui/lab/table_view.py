"""A study's table. A click on a heading sorts by it."""

from collections.abc import Sequence
from math import inf

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent

from app.gui.widgets.listing import Listing
from app.gui.widgets.text import plain_tip
from app.reports.studies.sections import ReportCell, ReportTable

MARGINS = 14
Row = Sequence[ReportCell]


class TableView(Listing[Row]):
    def __init__(self, name: str, table: ReportTable) -> None:
        super().__init__(name, table.headings, (), _cell)
        self._headings, self._rows = table
        self.setWordWrap(False)
        self.align_right([column for column in range(len(table.headings)) if table.has_figures(column)])
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(lambda: self.show_rows(self._rows))
        self.show_rows(table.rows)

    def show_rows(self, rows: Sequence[Row]) -> None:
        """The first click on a heading puts the largest figure, or the earliest word, at the top."""
        self._rows, header = rows, self.horizontalHeader()
        if (column := header.sortIndicatorSection()) >= 0:
            is_reversed = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
            rows = sorted(rows, key=lambda row: _rank(row[column]), reverse=is_reversed)
        self.show_items(rows)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Each column gets what it needs and a share of the rest. Qt's own hint adds a sort arrow to each."""
        needed = [
            max(self.sizeHintForColumn(column), self.fontMetrics().horizontalAdvance(heading) + MARGINS)
            for column, heading in enumerate(self._headings)
        ]
        for column, width in enumerate(needed):
            self.setColumnWidth(column, width + max(0, self.viewport().width() - sum(needed)) // len(needed))


def _rank(cell: ReportCell) -> tuple[float, str]:
    return inf if cell.value is None else -cell.value, cell.text.casefold()


def _cell(row: Row, column: int, role: int) -> object:
    cell = row[column]
    match role:
        case Qt.ItemDataRole.DisplayRole:
            return cell.text
        case Qt.ItemDataRole.ToolTipRole if cell.value is None:
            return plain_tip(cell.text)
        case Qt.ItemDataRole.FontRole if cell.is_marked:
            (font := QFont()).setBold(True)
            return font
    return None
