"""Asking for a name."""

from collections.abc import Callable
from gettext import gettext as tr

from PySide6.QtWidgets import QLineEdit, QWidget

from app.gui.widgets.dialog import Dialog
from descriptors.analysis.inspection import InspectionError
from index.model.errors import CatalogueError

LONGEST = 60


class NameDialog(Dialog):
    """`use` is given the name. If it refuses that with an error, the dialog stays open and says why."""

    def __init__(self, parent: QWidget, title: str, confirm: str, name: str, use: Callable[[str], object]) -> None:
        super().__init__(parent, title, confirm)
        self.setMinimumWidth(420)
        self._use = use
        self.field = QLineEdit(name, maxLength=max(LONGEST, len(name)))
        self.field.setAccessibleName(tr("Name"))
        self.field.selectAll()
        self.column.addWidget(self.field)
        self.field.setFocus()

    def accept(self) -> None:
        try:
            self._use(self.field.text().strip())
        except (CatalogueError, InspectionError) as error:
            self.complain(str(error))
        else:
            super().accept()
