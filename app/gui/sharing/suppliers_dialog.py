"""The suppliers and branches, and the mark-up on each one's prices."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from app import wording
from app.gui.session import Session
from app.gui.widgets.actions import action, button_for
from app.gui.widgets.dialog import Dialog, ask, paragraph
from app.gui.widgets.listing import Listing
from app.gui.widgets.text import Label
from app.gui.worker import Worker, as_task
from app.service import sharing
from index.model.records import Provider
from index.model.typed import typed_percent


class SuppliersDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Suppliers and mark-ups"))
        self._session = session
        self._listed: list[tuple[Provider, int]] = []
        self._reader, self._writer = Worker(self), Worker(self)
        self.list = Listing(self.windowTitle(), (tr("Name"), tr("Offers"), tr("Mark-up")), (300, 160), _cell)
        self.percent = QLineEdit(placeholderText=tr("None"))
        self.percent.setAccessibleName(tr("Mark-up in percent"))
        self.percent.setFixedWidth(90)
        self.apply = button_for(action(self, tr("Set the mark-up"), self._set_mark_up), role="primary")
        self.forget = button_for(action(self, tr("Forget them…"), self._ask_to_forget))
        self._advice = paragraph("")
        row = QHBoxLayout()
        for widget in (Label(tr("Mark-up in percent")), self.percent, self.apply):
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(self.forget)
        self.column.addWidget(self._advice)
        self.column.addWidget(self.list, stretch=1)
        self.column.addLayout(row)
        self.ask_for_size(680, 460)

        self.apply.setDefault(True)
        self.list.selectionModel().currentRowChanged.connect(self._show_chosen)
        session.changed.connect(self._read)
        self._read()

    @property
    def _chosen(self) -> Provider:
        return self._listed[max(self.list.currentIndex().row(), 0)][0]

    def _read(self) -> None:
        self._reader.replace(as_task(partial(sharing.suppliers, self._session.shop)), self._show)

    def _show(self, listed: list[tuple[Provider, int]]) -> None:
        if listed != self._listed:
            row, self._listed = max(self.list.currentIndex().row(), 0), listed
            self.list.show_items(listed)
            self.list.selectRow(min(row, len(listed) - 1))
        for widget in (self.percent, self.apply, self.forget):
            widget.setEnabled(bool(listed))
        self._advice.setText(
            tr("With a mark-up, a product that you have not priced sells at their price plus so much, and follows it.")
            if listed
            else tr("There are none yet. Import a supplier's price list on Stock, or merge another shop's range.")
        )

    def _show_chosen(self) -> None:
        mark_up = self._chosen.mark_up if self._listed else None
        self.percent.setText("" if mark_up is None else str(mark_up).replace(".", self.locale().decimalPoint()))

    def _set_mark_up(self) -> None:
        def apply(name: str, typed: str, point: str) -> None:
            sharing.set_mark_up(session.shop, name, typed_percent(typed, point) if typed else None, session.who)

        session, typed = self._session, self.percent.text().strip()
        self.complain("")
        self._writer.run(
            as_task(partial(apply, self._chosen.name, typed, self.locale().decimalPoint())),
            lambda _: session.look_for_changes(),
            self.complain,
        )

    def _ask_to_forget(self) -> None:
        session, name = self._session, self._chosen.name
        message = tr("Their figures go, and so do the products that are only theirs. The Edit menu can undo it.")
        forget = partial(session.edit, partial(sharing.forget_supplier, session.shop, name, session.who))
        ask(self, tr("Forget {}?").format(name), message, tr("Forget"), forget)


def _cell(item: tuple[Provider, int], column: int, role: int) -> str | None:
    provider, count = item
    texts = provider.name, wording.products(count), "" if provider.mark_up is None else f"{provider.mark_up}%"
    return texts[column] if role == Qt.ItemDataRole.DisplayRole else None
