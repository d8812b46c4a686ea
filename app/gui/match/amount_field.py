"""How much the customer needs."""

from gettext import gettext as tr

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from app import wording
from app.gui.memory import recall, remember
from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label
from index.model.amounts import Amount
from index.model.records import Unit


class AmountField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.quantity = QLineEdit()
        # Two decimals at most, so that 1,200 cannot be typed and taken for 1.2.
        self.quantity.setValidator(QRegularExpressionValidator(QRegularExpression(r"[0-9]{0,6}([.,][0-9]{0,2})?")))
        self.quantity.setFixedWidth(72)
        self.quantity.setAccessibleName(tr("Amount needed"))
        self.unit = Choice(tr("Unit of the amount needed"))
        for unit in Unit:
            self.unit.addItem(wording.unit(unit, 2), unit.value)
        self.unit.setCurrentIndex(max(0, self.unit.findData(recall("match/unit", ""))))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label := Label(tr("&Amount needed")))
        label.setBuddy(self.quantity)
        layout.addWidget(self.quantity)
        layout.addWidget(self.unit)

        self.quantity.textChanged.connect(self.changed)
        self.unit.activated.connect(self.changed)
        self.unit.activated.connect(lambda: remember("match/unit", self.unit.currentData()))

    @property
    def amount(self) -> Amount | None:
        quantity = float("0" + self.quantity.text().replace(",", "."))
        return Amount(quantity, Unit(self.unit.currentData())) if quantity else None
