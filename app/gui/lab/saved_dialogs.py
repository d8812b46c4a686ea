"""Saving a study under a name, and finding it again."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from app import wording
from app.gui.lab.fields import Rows
from app.gui.session import Desk
from app.gui.widgets.dialog import MESSAGE_WIDTH, Dialog, ask
from app.gui.widgets.listing import Listing
from app.gui.widgets.text import Label
from app.reports.studies import outline
from index.store.database import plain
from index.store.saved_items import Work
from index.studies.study import Study, named, save, saved_studies


class SaveDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, study: Study, then: Callable[[Study], object]) -> None:
        super().__init__(parent, tr("Save the study"), tr("Save"))
        self._desk = desk
        self._study = study
        self._then = then
        self.name = QLineEdit(outline.title(study))
        self.name.selectAll()
        self.name.setMinimumWidth(MESSAGE_WIDTH)
        self.tags = QLineEdit(", ".join(study["tags"]), placeholderText=tr("Such as: granite, new supplier"))
        self.column.addLayout(form := Rows())
        for label, field in ((tr("&Name"), self.name), (tr("&Tags"), self.tags)):
            field.setAccessibleName(label.replace("&", ""))
            form.add(label, field)
        self.name.textChanged.connect(lambda text: self.confirm.setEnabled(bool(text.strip())))
        self.name.setFocus()

    def accept(self) -> None:
        study = named(self._study, self.name.text(), [self.tags.text()])
        if saved_studies(self._desk.catalogue).has(study["name"]):
            message = tr("There is a study called “{}” already.").format(study["name"])
            ask(self, tr("Replace it?"), message, tr("Replace"), partial(self._save, study, replace=True))
        else:
            self._save(study, replace=False)

    def _save(self, study: Study, *, replace: bool) -> None:
        self.setEnabled(False)
        saving = partial(save, self._desk.catalogue, study, replace=replace)
        self._desk.edit(saving, lambda _: self._finish(study), self._fail)

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def _finish(self, study: Study) -> None:
        self._then(study)
        super().accept()

    def _fail(self, message: str) -> None:
        self.setEnabled(True)
        self.complain(message)


class OpenDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, then: Callable[[str], object]) -> None:
        super().__init__(parent, tr("Saved studies"), tr("Open"))
        self._desk = desk
        self._saved = saved_studies(desk.catalogue)
        self._removed: list[str] = []
        self.search = QLineEdit(placeholderText=tr("Search names and tags"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self._listed: list[Work] = []
        self.list = Listing(tr("Saved studies"), (tr("Name"), tr("Tags"), tr("Saved")), (320, 190), _cell)
        self.list.setWordWrap(False)
        self._none = Label(tr("No study has been saved in this catalogue."), role="quiet")
        self.remove, self.bring_back = (QPushButton(text, autoDefault=False) for text in (tr("Remove"), tr("Undo")))
        for widget in (self.search, self.list, self._none):
            self.column.addWidget(widget)
        self.foot.addWidget(self.remove)
        self.foot.addWidget(self.bring_back)
        self.foot.addStretch()
        self.ask_for_size(700, 460)

        self.search.textChanged.connect(self._refresh)
        self.list.doubleClicked.connect(self.accept)
        self.remove.clicked.connect(self._remove)
        self.bring_back.clicked.connect(lambda: desk.edit(partial(self._saved.bring_back, self._removed.pop())))
        self.accepted.connect(lambda: then(self._chosen()))
        desk.changed.connect(self._refresh)
        self._refresh()
        self.search.setFocus()

    def _refresh(self) -> None:
        works, words = self._saved.listed(), plain(self.search.text()).split()
        self._listed = [work for work in works if all(w in plain(" ".join([work.name, *work.tags])) for w in words)]
        self.list.show_items(self._listed)
        self.list.selectRow(0)
        self._none.setVisible(not works)
        self.bring_back.setVisible(bool(self._removed))
        for button in (self.confirm, self.remove):
            button.setEnabled(bool(self._listed))

    def _chosen(self) -> str:
        return self._listed[self.list.currentIndex().row()].name

    def _remove(self) -> None:
        self._removed.append(name := self._chosen())
        self._desk.edit(partial(self._saved.remove, name))


def _cell(work: Work, column: int, role: int) -> str | None:
    texts = work.name, ", ".join(work.tags), wording.day(work.saved_at)
    return texts[column] if role == Qt.ItemDataRole.DisplayRole else None
