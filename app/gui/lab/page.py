"""The Lab's place in the window. Few staff ever open it, so all that it holds is made when it is first shown."""

from functools import cached_property
from gettext import gettext as tr
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QShowEvent

from app.gui.page import Page
from app.gui.session import Session
from app.gui.widgets.files import local_paths
from app.gui.worker import Worker

if TYPE_CHECKING:
    from app.gui.lab.bench import StudyPanel


class LabPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Lab"), "lab")
        self._worker = Worker(self)
        self.long_work = [self._worker]

    @cached_property
    def bench(self) -> "StudyPanel":
        from app.gui.lab.bench import StudyPanel

        self.column.addWidget(bench := StudyPanel(self.session, self._worker))
        return bench

    def showEvent(self, event: QShowEvent) -> None:
        self.file_actions, self.edit_actions = self.bench.file_actions, self.bench.edit_actions

    def can_take(self, data: QMimeData) -> bool:
        return len(paths := local_paths(data)) == 1 and paths[0].is_dir()

    def take(self, data: QMimeData) -> None:
        self.bench.form.choose_folder(local_paths(data)[0])
