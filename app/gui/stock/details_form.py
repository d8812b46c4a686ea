"""The boxes for a product's details."""

from collections.abc import Mapping
from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from app.gui.stock.boxes import MEASURE, PRICE, TEXT, UNIT, Box, touched
from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label
from index.model.edits import MIXED
from index.model.filters import Choices
from index.model.records import Unit

COLUMNS = 5
SPANS = {"name": 2}
STATES = {False: Qt.CheckState.Unchecked, True: Qt.CheckState.Checked, MIXED: Qt.CheckState.PartiallyChecked}


class DetailsForm(QWidget):
    def __init__(self, values: Mapping[str, Any], choices: Choices) -> None:
        super().__init__()
        suggestions = {
            "material": choices.materials,
            "supplier": choices.suppliers,
            "finish": choices.finishes,
            "currency": choices.currencies,
            "unit": tuple(unit.value for unit in Unit),
        }
        fields = {
            "sku": (tr("SKU"), TEXT),
            "name": (tr("Name"), TEXT),
            "material": (tr("Material"), TEXT),
            "supplier": (tr("Supplier"), TEXT),
            "finish": (tr("Finish"), TEXT),
            "width_mm": (tr("Width in mm"), MEASURE),
            "length_mm": (tr("Length in mm"), MEASURE),
            "thickness_mm": (tr("Thickness in mm"), MEASURE),
            "m2_per_box": (tr("m² a box"), MEASURE),
            "pieces_per_box": (tr("Pieces a box"), MEASURE),
            "unit": (tr("Unit"), UNIT),
            "price": (tr("Price"), PRICE),
            "cost": (tr("Cost (private)"), PRICE),
            "currency": (tr("Currency"), TEXT),
        }
        self.boxes = {
            name: Box(label, kind, values.get(name), suggestions.get(name, ()))
            for name, (label, kind) in fields.items()
        }
        self.tax = Choice(tr("Tax"))
        self._taxes: dict[object, str] = {
            None: tr("Not known"),
            True: tr("In the price"),
            False: tr("On top of the price"),
        }
        self._seen_tax = values.get("includes_tax")
        self._taxes |= {MIXED: tr("Mixed")} if self._seen_tax is MIXED else {}
        self.tax.addItems(list(self._taxes.values()))
        self.tax.setCurrentText(self._taxes[self._seen_tax])
        self._seen = STATES[values.get("discontinued", False)]
        self.discontinued = QCheckBox(tr("Discontinued"), tristate=self._seen == STATES[MIXED])
        self.discontinued.setCheckState(self._seen)

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        place = 0
        for name, box in (*self.boxes.items(), ("includes_tax", self.tax)):
            span = SPANS.get(name, 1)
            grid.addLayout(_labelled(box), *divmod(place, COLUMNS), 1, span)
            grid.setColumnStretch(place % COLUMNS, 1)
            place += span
        self.discontinued.setMinimumHeight(self.boxes["unit"].sizeHint().height())
        grid.addWidget(self.discontinued, *divmod(place, COLUMNS), Qt.AlignmentFlag.AlignBottom)
        self.boxes["unit"].setToolTip(
            tr("What the price, cost and quantities count. Changing it converts none of them.")
        )

    def edits(self) -> dict[str, Any]:
        edits = touched(self.boxes)
        if (state := self.discontinued.checkState()) != self._seen:
            edits["discontinued"] = state == Qt.CheckState.Checked
        if (tax := list(self._taxes)[self.tax.currentIndex()]) is not self._seen_tax:
            edits["includes_tax"] = tax
        return edits


def _labelled(box: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setSpacing(2)
    layout.addWidget(Label(box.accessibleName(), role="quiet"))
    layout.addWidget(box)
    return layout
