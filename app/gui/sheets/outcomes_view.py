"""What a sheet does to each product, with whatever needs a look at the top."""

from collections.abc import Sequence
from enum import IntEnum
from gettext import gettext as tr
from pathlib import PurePath

from PySide6.QtCore import Qt, QTimer

from app.gui import theme
from app.gui.sheets.thumbnails import Thumbnails
from app.gui.widgets.listing import Listing
from app.gui.widgets.text import plain_tip
from app.wording import sheets as sheet_wording
from index.sheets.plan import RowOutcome, RowStatus

WIDTHS = (46, 100, 260, 175)
ROOM_FOR_WORKSHEET = 60
PADDING = 7
LONGEST_TEXT = 1000
MOST_IN_TIP = 20
Role = Qt.ItemDataRole


class Shown(IntEnum):
    ROW = 0
    SKU = 1
    EFFECT = 2
    REMARKS = 3
    PHOTOS = 4


def most_pressing_first(outcomes: Sequence[RowOutcome]) -> list[RowOutcome]:
    def pressure(outcome: RowOutcome) -> tuple[float, bool, bool, bool, bool]:
        return (
            -abs(outcome.jump or 0),
            not outcome.error,
            not (outcome.notes or outcome.flagged),
            not outcome.missing_photos,
            outcome.status is RowStatus.UNCHANGED,
        )

    return sorted(sorted(outcomes, key=lambda outcome: outcome.position), key=pressure)


class OutcomesView(Listing[RowOutcome]):
    def __init__(self) -> None:
        headings = tr("Row"), tr("SKU"), tr("Effect"), tr("Remarks"), tr("Photos")
        super().__init__(tr("What happens to each product"), headings, WIDTHS, self._cell)
        self._warning = theme.icon("warning")
        self.thumbnails = Thumbnails(self)
        self.thumbnails.arrived.connect(self.viewport().update)
        self.setColumnHidden(Shown.PHOTOS, True)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + PADDING + 1)
        self._fitter = QTimer(self, singleShot=True)
        self._fitter.timeout.connect(self._fit_visible_rows)
        header = self.horizontalHeader()
        for moved in (self.model().modelReset, self.verticalScrollBar().valueChanged, header.sectionResized):
            moved.connect(lambda: self._fitter.start())

    def show_outcomes(self, outcomes: Sequence[RowOutcome], *, with_photos: bool = False) -> None:
        self.setColumnHidden(Shown.PHOTOS, not with_photos)
        self.setColumnWidth(Shown.EFFECT, WIDTHS[Shown.EFFECT] + (0 if with_photos else WIDTHS[Shown.SKU]))
        has_worksheets = any(outcome.worksheet for outcome in outcomes)
        self.setColumnWidth(Shown.ROW, WIDTHS[Shown.ROW] + ROOM_FOR_WORKSHEET * has_worksheets)
        self.show_items(outcomes)

    def _fit_visible_rows(self) -> None:
        """A remark is never cut short, and of 100,000 rows only those in sight are measured."""
        row = max(self.rowAt(0), 0)
        while row < self.model().rowCount() and self.rowViewportPosition(row) < self.height():
            self.setRowHeight(row, self.sizeHintForRow(row) + PADDING)
            row += 1

    def _cell(self, outcome: RowOutcome, column: int, role: int) -> object:
        match role, column:
            case Role.DisplayRole, _:
                return _text(outcome, Shown(column))[:LONGEST_TEXT]
            case Role.DecorationRole, Shown.EFFECT if outcome.error or outcome.jump:
                return self._warning
            case Role.DecorationRole, Shown.PHOTOS:
                return self.thumbnails.strip(outcome.new_photos, self.devicePixelRatio())
            case Role.ToolTipRole, Shown.PHOTOS:
                paths = (str(photo.known_as) for photo in outcome.new_photos[:MOST_IN_TIP])
                return plain_tip("\n".join(paths))
        return None


def _text(outcome: RowOutcome, column: Shown) -> str:
    match column:
        case Shown.ROW:
            return sheet_wording.row(outcome)
        case Shown.SKU:
            return outcome.sku
        case Shown.EFFECT:
            return sheet_wording.effect(outcome)
        case Shown.REMARKS:
            return sheet_wording.remarks(outcome)
    folders = (PurePath(photo.place).name or tr("the workbook") for photo in outcome.new_photos)
    return sheet_wording.some_of(list(dict.fromkeys(folders)))
