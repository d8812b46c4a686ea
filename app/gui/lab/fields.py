"""The fields of the Lab's forms."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QSpinBox, QWidget

from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label


class LabelledFields(QFormLayout):
    """Each field is level with its label."""

    def add(self, text: str, field: QWidget, holder: QLayout | None = None) -> None:
        """`holder` has the field, with something beside it."""
        label = Label(text)
        label.setBuddy(field)
        label.setToolTip(field.toolTip())
        field.ensurePolished()
        label.setMinimumHeight(field.sizeHint().height())
        self.addRow(label, holder or field)


class NumberBox(QSpinBox):
    def __init__(self, name: str, least: int, most: int, tip: str) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setAccessibleName(name)
        self.setToolTip(tip)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # So that typing replaces the word that stands for zero. The click that gave the focus is still to come.
        QTimer.singleShot(0, self, self.selectAll)


def choice_of(name: str, entries: dict[str, str], tip: str = "") -> Choice:
    """`entries` gives each value its words."""
    box = Choice(name)
    box.setToolTip(tip)
    box.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, text in entries.items():
        box.addItem(text, value)
    return box
