"""Asking which product some files belong to."""

from gettext import gettext as tr
from itertools import chain, islice

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from app.gui.widgets.dialog import Dialog
from app.gui.widgets.text import Label
from index.importing.plan import PhotoPlan
from index.model.text import fold

MOST_OFFERED = 50


class SkuDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, confirm: str, plan: PhotoPlan, sku: str = "") -> None:
        super().__init__(parent, title, confirm)
        self.setMinimumWidth(440)
        self._plan = plan
        self._planned = {fold(group.sku): group.sku for group in plan.groups}
        self._own = fold(sku)
        self.field = QLineEdit(sku, placeholderText=tr("SKU"))
        self.field.setAccessibleName(tr("SKU"))
        self.field.selectAll()
        self._offers = QStringListModel(self)
        completer = QCompleter(self._offers, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.field.setCompleter(completer)
        self.meaning = Label(role="quiet")
        self.column.addWidget(self.field)
        self.column.addWidget(self.meaning)
        self.field.textChanged.connect(self._explain)
        self.field.textEdited.connect(self._offer)
        self.field.setFocus()
        self._explain()

    @property
    def sku(self) -> str:
        return self.field.text().strip()

    def _offer(self) -> None:
        """Only a few: there may be 100,000."""
        typed = fold(self.sku)
        known = chain(self._planned.items(), self._plan.in_stock.items())
        fitting = (sku for key, sku in known if typed and typed in key and typed != key)
        self._offers.setStringList(list(dict.fromkeys(islice(fitting, MOST_OFFERED))))

    def _explain(self) -> None:
        key = fold(self.sku)
        self.confirm.setEnabled(bool(key))
        if not key:
            self.meaning.setText(tr("Type a new SKU, or one that a product has."))
        elif key in self._plan.in_stock:
            self.meaning.setText(tr("They will join a product that is in the catalogue."))
        elif key in self._planned and key != self._own:
            self.meaning.setText(tr("They will join another product of this delivery."))
        else:
            self.meaning.setText(tr("They will make a new product."))
