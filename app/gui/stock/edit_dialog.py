"""Editing a new product, one product, or several at once."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QScrollArea, QVBoxLayout, QWidget

from app import wording
from app.gui.changes import ChangeDialog, Changes
from app.gui.stock.boxes import MistypedError, touched
from app.gui.stock.details_form import DetailsForm
from app.gui.stock.rows import BatchRows, FieldRows
from app.gui.widgets.style import restyle
from app.gui.widgets.text import Label
from app.gui.worker import as_task
from app.service import stock
from index.model.edits import Common, Edit
from index.model.records import Product


class _Editor(ChangeDialog):
    def __init__(
        self, changes: Changes, page: QWidget, title: str, values: Mapping[str, Any], batches: BatchRows
    ) -> None:
        super().__init__(changes, page, title, tr("Save"))
        self.details = DetailsForm(values, changes.session.state.choices)
        self.batches = batches
        self.fields = FieldRows(values.get("fields", {}))

        form = QVBoxLayout(content := QWidget())
        form.setContentsMargins(0, 0, 4, 0)
        for part in (self.details, self.batches, self.fields):
            form.addWidget(part)
        form.addStretch()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(content)
        self.column.addWidget(self._scroll)
        self.ask_for_size(820, 640)
        self.details.boxes["sku"].setFocus()

        for rows in (self.batches, self.fields):
            # Once the layout has made room for the new row.
            rows.add_button.clicked.connect(lambda: QTimer.singleShot(50, self, self._show_focus))

    def write(self, edit: Edit) -> None:
        raise NotImplementedError

    def typed(self) -> Edit:
        return Edit(details=self.details.edits(), batches=self.batches.edits(), fields=self.fields.edits())

    def submit(self) -> None:
        try:
            self.write(self.typed())
        except MistypedError as mistake:
            self.complain(str(mistake))
            mistake.box.setFocus()
            restyle(mistake.box, "wrong")
            self._show_focus()

    def _show_focus(self) -> None:
        if focus := QApplication.focusWidget():
            self._scroll.ensureWidgetVisible(focus)


class NewProductDialog(_Editor):
    def __init__(self, changes: Changes, page: QWidget, created: Callable[[int], object]) -> None:
        super().__init__(changes, page, tr("New product"), {}, BatchRows(tr("Batches")))
        self._created = created
        self.batches.add(None, self.batches.blank_boxes())

    def write(self, edit: Edit) -> None:
        self.save(as_task(partial(stock.create, self.shop, edit, self.who)), self._created)


class EditDialog(_Editor):
    def __init__(self, changes: Changes, page: QWidget, product: Product) -> None:
        values = asdict(product.details) | {"name": wording.name_beside_sku(product.details)}
        title = tr("Edit {}").format(wording.sku_and_name(product.details))
        super().__init__(changes, page, title, values, BatchRows(tr("Batches"), product.batches))
        self._id = product.id
        if not product.batches:
            self.batches.add(None, self.batches.blank_boxes())
        self.details.boxes["name"].setFocus()

    def write(self, edit: Edit) -> None:
        self.save(stock.edit(self.shop, [self._id], edit, self.who))


class EditSeveralDialog(_Editor):
    def __init__(self, changes: Changes, page: QWidget, common: Common) -> None:
        self._count = wording.products(len(common.ids))
        values = {**common.details, "sku": None, "fields": common.fields}
        super().__init__(changes, page, tr("Edit {}").format(self._count), values, BatchRows(tr("Every batch")))
        self._ids = common.ids
        self.every_batch = self.batches.stand_for_all(common.every_batch)
        self.details.boxes["sku"].setEnabled(False)
        self.details.boxes["sku"].setPlaceholderText(tr("Each keeps its own"))
        self.details.boxes["material"].setFocus()
        self.column.insertWidget(0, Label(tr("Only what you change here is changed, in all of them."), role="quiet"))

    def typed(self) -> Edit:
        return Edit(details=self.details.edits(), every_batch=touched(self.every_batch), fields=self.fields.edits())

    def write(self, edit: Edit) -> None:
        message = tr("Edited {}.").format(self._count)
        self.save(stock.edit(self.shop, self._ids, edit, self.who), partial(self.changes.tell, message))
