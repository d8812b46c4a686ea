"""Asking whether photos that share a name, but look unlike, are one product."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QPushButton

from app.gui.widgets.text import Label
from app.wording import deliveries
from index.importing.plan import PhotoPlan, Unlike


class UnlikeBar(QFrame):
    answered = Signal()

    def __init__(self, plan: PhotoPlan) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._plan = plan
        self.waiting: Sequence[Unlike] = plan.unlike
        self.question = Label()
        self.question.setWordWrap(True)
        self.for_all = QCheckBox()
        self.together = QPushButton(tr("Keep together"), autoDefault=False)
        self.apart = QPushButton(tr("Keep apart"), autoDefault=False)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 8, 6)
        layout.addWidget(self.question, stretch=1)
        for control in (self.for_all, self.together, self.apart):
            layout.addWidget(control)
        self.together.clicked.connect(lambda: self._answer(together=True))
        self.apart.clicked.connect(lambda: self._answer(together=False))

    def ask(self) -> None:
        self.question.setText(tr("{} Are they one product?").format(deliveries.unlike(self.waiting[0])))
        self.for_all.setText(tr("The same for all {:,}").format(len(self.waiting)))
        self.for_all.setVisible(len(self.waiting) > 1)

    def _answer(self, *, together: bool) -> None:
        count = len(self.waiting) if self.for_all.isChecked() else 1
        if together:  # They are apart already, and staff may have moved some since.
            self._plan.settle(self.waiting[:count], together=True)
        self.waiting = self.waiting[count:]
        self.answered.emit()
