"""Saving a study under a name, and finding it again."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from app import wording
from app.gui.lab.fields import LabelledFields
from app.gui.session import Session
from app.gui.widgets.dialog import MESSAGE_WIDTH, Dialog, ask
from app.gui.widgets.listing import Listing
from app.gui.widgets.text import Label
from app.reports.studies import outline
from app.service import saved
from app.service.studies import save_study
from index.model.errors import NameTakenError
from index.model.records import SavedItem, SavedKind
from index.model.text import plain
from index.studies.study import Study, named


class SaveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, study: Study, then: Callable[[Study], object]) -> None:
        super().__init__(parent, tr("Save the study"), tr("Save"))
        self._session = session
        self._study = study
        self._then = then
        self.name = QLineEdit(outline.title(study))
        self.name.selectAll()
        self.name.setMinimumWidth(MESSAGE_WIDTH)
        self.tags = QLineEdit(", ".join(study["tags"]), placeholderText=tr("Such as: granite, new supplier"))
        self.column.addLayout(form := LabelledFields())
        for label, field in ((tr("&Name"), self.name), (tr("&Tags"), self.tags)):
            field.setAccessibleName(label.replace("&", ""))
            form.add(label, field)
        self.name.textChanged.connect(lambda text: self.confirm.setEnabled(bool(text.strip())))
        self.name.setFocus()

    def accept(self) -> None:
        study = named(self._study, self.name.text(), [self.tags.text()])
        try:
            saved.refuse_taken(self._session.shop, SavedKind.STUDY, study["name"])
        except NameTakenError:
            message = tr("There is a study called “{}” already.").format(study["name"])
            ask(self, tr("Replace it?"), message, tr("Replace"), partial(self._save, study, replace=True))
        else:
            self._save(study, replace=False)

    def _save(self, study: Study, *, replace: bool) -> None:
        self.setEnabled(False)
        saving = partial(save_study, self._session.shop, study, replace=replace)
        self._session.edit(saving, lambda _: self._finish(study), self._fail)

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
    def __init__(self, parent: QWidget, session: Session, then: Callable[[str], object]) -> None:
        super().__init__(parent, tr("Saved studies"), tr("Open"))
        self._session = session
        self._studies = session.shop, SavedKind.STUDY
        self._removed: list[str] = []
        self.search = QLineEdit(placeholderText=tr("Search names and tags"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self._listed: list[SavedItem] = []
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
        self.bring_back.clicked.connect(
            lambda: session.edit(partial(saved.bring_back, *self._studies, self._removed.pop()))
        )
        self.accepted.connect(lambda: then(self._chosen()))
        session.changed.connect(self._refresh)
        self._refresh()
        self.search.setFocus()

    def _refresh(self) -> None:
        items, words = saved.listed(*self._studies), plain(self.search.text()).split()
        self._listed = [item for item in items if all(w in plain(" ".join([item.name, *item.tags])) for w in words)]
        self.list.show_items(self._listed)
        self.list.selectRow(0)
        self._none.setVisible(not items)
        self.bring_back.setVisible(bool(self._removed))
        for button in (self.confirm, self.remove):
            button.setEnabled(bool(self._listed))

    def _chosen(self) -> str:
        return self._listed[self.list.currentIndex().row()].name

    def _remove(self) -> None:
        self._removed.append(name := self._chosen())
        self._session.edit(partial(saved.remove, *self._studies, name))


def _cell(item: SavedItem, column: int, role: int) -> str | None:
    texts = item.name, ", ".join(item.tags), wording.day(item.saved_at)
    return texts[column] if role == Qt.ItemDataRole.DisplayRole else None
