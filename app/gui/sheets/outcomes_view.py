"""What a sheet does to each product, with whatever needs a look at the top."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon

from app.gui import theme
from app.gui.widgets.listing import Listing
from app.wording import sheets as sheet_wording
from index.sheets.plan import RowOutcome, RowStatus

WIDTHS = (64, 140, 380)
PADDING = 7
EFFECT_COLUMN = 2
LONGEST_REMARK = 1000


def most_pressing_first(outcomes: Sequence[RowOutcome]) -> list[RowOutcome]:
    def pressure(outcome: RowOutcome) -> tuple[bool, bool, bool, bool, int]:
        is_unchanged = outcome.status is RowStatus.UNCHANGED
        return (
            not outcome.error,
            not (outcome.notes or outcome.flagged),
            not outcome.missing_photos,
            is_unchanged,
            outcome.row,
        )

    return sorted(outcomes, key=pressure)


class OutcomesView(Listing[RowOutcome]):
    def __init__(self) -> None:
        headings = tr("Row"), tr("SKU"), tr("Effect"), tr("Remarks")
        super().__init__(tr("What happens to each product"), headings, WIDTHS, partial(_cell, theme.icon("warning")))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + PADDING + 1)
        self._fitter = QTimer(self, singleShot=True)
        self._fitter.timeout.connect(self._fit_visible_rows)
        header = self.horizontalHeader()
        for moved in (self.model().modelReset, self.verticalScrollBar().valueChanged, header.sectionResized):
            moved.connect(lambda: self._fitter.start())

    def _fit_visible_rows(self) -> None:
        """A remark is never cut short, and of 100,000 rows only those in sight are measured."""
        row = max(self.rowAt(0), 0)
        while row < self.model().rowCount() and self.rowViewportPosition(row) < self.height():
            self.setRowHeight(row, self.sizeHintForRow(row) + PADDING)
            row += 1


def _cell(warning: QIcon, outcome: RowOutcome, column: int, role: int) -> str | QIcon | None:
    if role == Qt.ItemDataRole.DisplayRole:
        texts = (str(outcome.row), outcome.sku, sheet_wording.effect(outcome), sheet_wording.remarks(outcome))
        return texts[column][:LONGEST_REMARK]
    if role == Qt.ItemDataRole.DecorationRole and outcome.error and column == EFFECT_COLUMN:
        return warning
    return None
