"""How an import went: first what needs a decision, then what became of every file."""

from collections.abc import Callable, Sequence
from gettext import gettext as tr

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QStackedWidget, QWidget

from app.gui.importing.doubts import FlaggedPhotos
from app.gui.importing.doubts_pane import FlaggedPane
from app.gui.importing.files_table import FilesTable
from app.gui.stock_pictures import StockPictures
from app.gui.widgets.actions import action, button_for
from app.gui.widgets.dialog import Dialog
from app.wording import deliveries
from index.importing.arrivals import Arrival, ArrivalStatus


class SummaryDialog(Dialog):
    take_back_wanted = Signal()

    def __init__(
        self, parent: QWidget, pictures: StockPictures, arrivals: Sequence[Arrival], doubts: Sequence[FlaggedPhotos]
    ) -> None:
        super().__init__(parent, tr("The latest import"))
        self.ask_for_size(1120, 680)
        self.heading.setText(deliveries.tally(arrivals))
        self._ways_back: list[Callable[[], object]] = []
        self.tabs = QButtonGroup(self)
        self.panes = QStackedWidget()
        self._bar = QHBoxLayout()
        for each in doubts:
            if each.doubts:
                self._add_tab(each.words.title, len(each.doubts), FlaggedPane(each, pictures))
                each.remedied.connect(self._offer_undo)
                each.failed.connect(self.complain)
        titles = {
            ArrivalStatus.FAILED: tr("Not added"),
            ArrivalStatus.REMOVED: tr("Of removed products"),
            ArrivalStatus.DUPLICATE: tr("Already there"),
            ArrivalStatus.ADDED: tr("Added"),
        }
        for status, title in titles.items():
            if some := [arrival for arrival in arrivals if arrival.status is status]:
                self._add_tab(title, len(some), FilesTable(title, some))
        self._bar.addStretch()
        self.column.addLayout(self._bar)
        self.column.addWidget(self.panes, stretch=1)

        self.take_back = button_for(action(self, tr("Undo the whole import"), self._take_back))
        self.undo = action(self, tr("Undo the last change"), self._undo, QKeySequence.StandardKey.Undo)
        self.undo.setEnabled(False)
        self.addAction(self.undo)
        self.undo_button = button_for(self.undo)
        self.foot.addWidget(self.take_back)
        self.foot.addWidget(self.undo_button)
        self.foot.addStretch()
        self.take_back.setVisible(has_changed_stock(arrivals))
        self.undo_button.setVisible(any(each.doubts for each in doubts))
        self.tabs.idClicked.connect(self.panes.setCurrentIndex)
        self.tabs.button(0).setChecked(True)
        self.tabs.button(0).setFocus()

    def _add_tab(self, title: str, count: int, pane: QWidget) -> None:
        tab = QPushButton(f"{title} ({count:,})", autoDefault=False)
        tab.setCheckable(True)
        self.tabs.addButton(tab, self.panes.addWidget(pane))
        self._bar.addWidget(tab)

    def _offer_undo(self, way_back: Callable[[], object]) -> None:
        self._ways_back.append(way_back)
        self.undo.setEnabled(True)
        self.complain("")

    def _undo(self) -> None:
        self._ways_back.pop()()
        self.undo.setEnabled(bool(self._ways_back))

    def _take_back(self) -> None:
        self.take_back_wanted.emit()
        self.accept()


def has_changed_stock(arrivals: Sequence[Arrival]) -> bool:
    return any(arrival.status is ArrivalStatus.ADDED or arrival.display_only for arrival in arrivals)
