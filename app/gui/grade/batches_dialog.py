"""Making the lots a product's batches, with what that does to its stock shown first."""

from functools import partial
from gettext import gettext as tr
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLineEdit, QRadioButton, QScrollArea, QWidget

from app import wording
from app.gui.changes import ChangeDialog, Changes
from app.gui.widgets.text import Label, Line
from app.service.grading import make_batches
from app.wording import grading as words
from index.grading.batches import Counting, Intake, intakes_for, usual_counting, with_lots
from index.grading.sorting import Sorting
from index.model.errors import CatalogueError
from index.model.records import Product
from index.model.text import fold
from index.model.typed import typed_number

FIELD_WIDTH = 120
ROW_HEIGHT = 38


class Fields(NamedTuple):
    shade: QLineEdit
    quantity: QLineEdit
    outcome: Line


class BatchesDialog(ChangeDialog):
    def __init__(self, changes: Changes, page: QWidget, product: Product, sorting: Sorting) -> None:
        title = tr("Make batches of {}").format(wording.sku_and_name(product.details))
        super().__init__(changes, page, title, tr("Make batches"))
        self._product = product
        self._proposed = intakes_for(product, sorting)
        self._point = self.locale().decimalPoint()
        self.rows = [self._fields(lot.name, each) for lot, each in zip(sorting.filled, self._proposed, strict=True)]
        self.countings = {
            Counting.KEEP: QRadioButton(tr("&Leave the quantities in stock as they are")),
            Counting.ADD: QRadioButton(tr("This is &new stock: add it")),
            Counting.SPLIT: QRadioButton(tr("It is &counted already: take it from the stock that has no shade")),
        }
        self.stock = Label(role="strong")
        note = tr("A few pictures of each lot are kept, to grade the next delivery against. Match does not use them.")
        if sorting.set_aside:
            note = wording.joined(note, tr("Pieces that are set aside are left out."), between=" ")
        for widget in (self._table(sorting), *self.countings.values(), self.stock, advice := Label(note, "quiet")):
            self.column.addWidget(widget)
        advice.setWordWrap(True)
        self.ask_for_size(700, 310 + ROW_HEIGHT * len(self.rows))
        self.countings[usual_counting(product, self._proposed)].setChecked(True)
        self.rows[0].shade.setFocus()

        for button in self.countings.values():
            button.toggled.connect(self._preview)
        self._preview()

    def submit(self) -> None:
        message = tr("The lots are now batches of {}.").format(self._product.details.sku)
        making = make_batches(self.shop, self._product.id, self._intakes(), self._counting, self.who)
        self.save(making, partial(self.changes.tell, message))

    @property
    def _counting(self) -> Counting:
        return next(counting for counting, button in self.countings.items() if button.isChecked())

    def _fields(self, lot: str, intake: Intake) -> Fields:
        amount = "" if intake.quantity is None else f"{round(intake.quantity, 6):.10g}".replace(".", self._point)
        fields = Fields(QLineEdit(intake.shade), QLineEdit(amount), Line(role="quiet"))
        for field, name in ((fields.shade, tr("Shade of lot {}")), (fields.quantity, tr("Quantity of lot {}"))):
            field.setAccessibleName(name.format(lot))
            field.setFixedWidth(FIELD_WIDTH)
            field.textChanged.connect(self._preview)
        return fields

    def _table(self, sorting: Sorting) -> QScrollArea:
        grid = QGridLayout(table := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        quantity = wording.joined(tr("Quantity"), wording.unit(self._product.details.unit, 2), between=", ")
        for column, heading in enumerate((tr("Lot"), tr("Shade"), quantity)):
            grid.addWidget(Label(heading, "quiet"), 0, column)
        for row, (lot, fields) in enumerate(zip(sorting.filled, self.rows, strict=True), start=1):
            for column, widget in enumerate((Line(wording.joined(lot.name, words.pieces(len(lot.members)))), *fields)):
                grid.addWidget(widget, row, column)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(3, 3)
        grid.setRowStretch(len(self.rows) + 1, 1)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(table)
        return area

    def _intakes(self) -> list[Intake]:
        def quantity(text: str) -> float | None:
            return float(typed_number(text, self._point)) if text and self._counting is not Counting.KEEP else None

        return [
            intake._replace(shade=fields.shade.text().strip(), quantity=quantity(fields.quantity.text().strip()))
            for intake, fields in zip(self._proposed, self.rows, strict=True)
        ]

    def _preview(self) -> None:
        known = {fold(batch.shade) for batch in self._product.batches if batch.shade}
        for fields in self.rows:
            fields.quantity.setEnabled(self._counting is not Counting.KEEP)
            joins = fold(fields.shade.text()) in known
            fields.outcome.setText(tr("Joins the batch of that shade") if joins else tr("A new batch"))
        try:
            after = with_lots(self._product, self._intakes(), self._counting)
            stock, problem = words.stock_change(self._product, after), ""
        except CatalogueError as error:
            stock, problem = "", str(error)
        self.stock.setText(stock)
        self.complain(problem)
        self.confirm.setEnabled(not problem)
