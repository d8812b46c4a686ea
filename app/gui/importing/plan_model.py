"""A plan as a table: a product in the first column, and its files beside it on as many rows as they need."""

from gettext import gettext as tr
from typing import Any

from PySide6.QtCore import Qt

from app import wording
from app.gui.importing.cells import FileCell
from app.gui.widgets.file_pictures import FilePictures
from app.gui.widgets.groups_model import GroupsModel
from app.gui.widgets.listing import AnyIndex
from app.gui.widgets.text import plain_tip
from index.importing.plan import Group, PhotoPlan
from index.model.text import as_text, fold

FILES_ACROSS = 4


class PlanModel(GroupsModel[Group]):
    def __init__(self, plan: PhotoPlan, pictures: FilePictures) -> None:
        super().__init__(FILES_ACROSS)
        self.plan = plan
        self._pictures = pictures
        self.regroup()

    def regroup(self) -> None:
        self.show_groups(self.plan.groups)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        file = self.file_at(index)
        if role == Qt.ItemDataRole.ToolTipRole and file is not None:
            path = self.plan.files[file]
            return plain_tip(
                wording.joined(as_text(str(self.plan.shown(path))), self._pictures.troubles.get(path), between="\n")
            )
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) and (words := self._words(index)):
            return words.name if role == Qt.ItemDataRole.DisplayRole else wording.joined(words.name, words.note)
        return None

    def cell(self, index: AnyIndex) -> FileCell:
        words, file = self._words(index) or FileCell(""), self.file_at(index)
        return words if file is None else words._replace(image=self._pictures.image(self.plan.files[file]))

    def _words(self, index: AnyIndex) -> FileCell | None:
        (group, at), file, plan = self._rows[index.row()], self.file_at(index), self.plan
        if index.column() == at == 0:
            if plan.left_out.issuperset(group.files):
                return FileCell(group.sku, tr("Left out"), is_faded=True)
            if fold(group.sku) in plan.removed:
                return FileCell(group.sku, tr("A removed product's SKU"), is_marked=True)
            note = tr("Already a product") if group.is_in_stock else tr("New product")
            return FileCell(group.sku, note, is_marked=group.is_in_stock)
        if file is None:
            return None
        name = as_text(plan.files[file].name)
        if file in plan.left_out:
            return FileCell(name, tr("Left out"), is_faded=True)
        if plan.files[file] in self._pictures.troubles:
            return FileCell(name, tr("Cannot be read"), is_faded=True)
        return FileCell(name, tr("Display only"), is_marked=True) if file in plan.display_only else FileCell(name)
