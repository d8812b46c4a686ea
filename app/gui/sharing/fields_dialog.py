"""Ticking the fields that customers and other shops may see."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from app import wording
from app.gui.session import Session
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.worker import Worker, as_task
from app.service import stock
from index.model.records import FieldUse

LONGEST_EXAMPLE = 40


class FieldsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Public fields"), tr("Save"))
        self._session = session
        self.items: dict[FieldUse, QListWidgetItem] = {}
        self.list = QListWidget()
        self.list.setAccessibleName(self.windowTitle())
        self._advice = paragraph(
            tr("A ticked field shows in the close look and in the range that you share. The rest are for staff.")
        )
        self.column.addWidget(self._advice)
        self.column.addWidget(self.list, stretch=1)
        self.ask_for_size(620, 460)
        Worker(self).run(as_task(partial(stock.fields_in_use, session.shop)), self._show, self.complain)

    def accept(self) -> None:
        ticked = {use: item.checkState() == Qt.CheckState.Checked for use, item in self.items.items()}
        if changed := {use.heading: is_public for use, is_public in ticked.items() if is_public != use.is_public}:
            self._session.edit(partial(stock.mark_fields, self._session.shop, changed))
        super().accept()

    def _show(self, fields: list[FieldUse]) -> None:
        if not fields:
            self._advice.setText(
                tr("No product has a field of your own yet. A sheet's other columns become such fields.")
            )
        for use in fields:
            example = tr("such as “{}”").format(" ".join(use.example.split())[:LONGEST_EXAMPLE])
            item = self.items[use] = QListWidgetItem(
                wording.joined(use.heading, example, wording.products(use.products)), self.list
            )
            item.setCheckState(Qt.CheckState.Checked if use.is_public else Qt.CheckState.Unchecked)
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 12))
