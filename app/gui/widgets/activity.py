"""A worker's progress and time left, with a button to cancel it."""

from gettext import gettext as tr

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QSizePolicy, QWidget

from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.wording.pace import Pace
from descriptors.tasks import Progress


class Activity(QWidget):
    """Shows itself only while there is progress to report."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._pace = Pace()
        self.text = Label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(140)
        self.cancel = QPushButton(tr("Cancel"))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 0, 8, 0)
        layout.setSpacing(10)
        for widget in (self.text, self._bar, self.cancel):
            layout.addWidget(widget)

        worker.progressed.connect(self._show)
        worker.idle.connect(self.hide)
        self.cancel.clicked.connect(worker.cancel)
        self.cancel.clicked.connect(lambda: self.text.setText(tr("Stopping…")))
        self.hide()

    def _show(self, step: Progress) -> None:
        self.text.setText(self._pace.describe(step))
        self._bar.setRange(0, step.total)
        self._bar.setValue(step.done)
        self.show()
