"""A summary, with the lines behind it."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.gui.widgets.dialog import Dialog, paragraph

MOST_LINES = 1000


class ReportDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, title: str, summary: str, lines: Sequence[str], confirm: str = ""
    ) -> None:
        super().__init__(parent, title, confirm)
        self.cancel.setText(tr("Close"))
        self.column.addWidget(paragraph(summary))
        more = [tr("And {:,} more.").format(len(lines) - MOST_LINES)] if len(lines) > MOST_LINES else []
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setPlainText("\n".join([*lines[:MOST_LINES], *more]))
        self.details.setAccessibleName(tr("Details"))
        if lines:
            self.column.addWidget(self.details, stretch=1)
            self.ask_for_size(720, 340)
