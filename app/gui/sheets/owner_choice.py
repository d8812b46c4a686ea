"""Asking whose sheet it is."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCompleter, QHBoxLayout, QLineEdit, QRadioButton, QWidget

from app.gui.widgets.text import Label
from index.model.text import NAME_LETTERS


class OwnerChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ours = QRadioButton(tr("&Our own stock and prices"))
        self.theirs = QRadioButton(tr("A &supplier's list, from"))
        self.name = QLineEdit(placeholderText=tr("Their name"), maxLength=NAME_LETTERS)
        self.name.setAccessibleName(tr("The supplier's name"))
        self.name.setFixedWidth(240)
        self._question = Label(tr("Whose sheet is this?"), "strong")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for widget in (self._question, self.ours, self.theirs, self.name):
            row.addWidget(widget)
        row.addStretch()
        self.ours.clicked.connect(self.changed)
        self.theirs.clicked.connect(self.changed)
        self.theirs.clicked.connect(lambda: self.name.setFocus())
        self.name.textEdited.connect(lambda: self.theirs.setChecked(True))
        self.name.textChanged.connect(lambda: self.changed.emit())

    @property
    def answer(self) -> str | None:
        """The supplier's name, nothing for our own, or None while it is open."""
        return "" if self.ours.isChecked() else (self.theirs.isChecked() and self.name.text().strip()) or None

    def suggest(self, names: Sequence[str]) -> None:
        completer = QCompleter(list(names), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.name.setCompleter(completer)

    def take(self, answer: str | None) -> None:
        """An earlier answer, unless staff have given one meanwhile."""
        if answer is not None and self.answer is None:
            with QSignalBlocker(self):
                (self.theirs if answer else self.ours).setChecked(True)
                self.name.setText(answer)
