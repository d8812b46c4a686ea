"""The boxes for a product's details."""

from collections.abc import Mapping
from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from app.gui.stock.boxes import MEASURE, PRICE, TEXT, UNIT, Box, touched
from app.gui.widgets.text import Label
from index.model.edits import MIXED
from index.model.filters import Choices
from index.model.records import Unit

COLUMNS = 4
SPANS = {"name": 3, "supplier": 2}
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
            "price": (tr("Price"), PRICE),
            "cost": (tr("Cost (private)"), PRICE),
            "currency": (tr("Currency"), TEXT),
            "unit": (tr("Unit"), UNIT),
        }
        self.boxes = {
            name: Box(label, kind, values.get(name), suggestions.get(name, ()))
            for name, (label, kind) in fields.items()
        }
        self._seen = STATES[values.get("discontinued", False)]
        self.discontinued = QCheckBox(tr("Discontinued"), tristate=self._seen == STATES[MIXED])
        self.discontinued.setCheckState(self._seen)

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        place = 0
        for name, box in self.boxes.items():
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
        return edits


def _labelled(box: Box) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setSpacing(2)
    layout.addWidget(Label(box.accessibleName(), role="quiet"))
    layout.addWidget(box)
    return layout
