"""The products of a plan with their files."""

from gettext import gettext as tr

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QStyledItemDelegate, QStyleOptionViewItem

from app.gui.importing.cells import HEIGHT, paint_cell
from app.gui.importing.plan_model import PlanModel
from app.gui.widgets.file_pictures import FilePictures
from app.gui.widgets.groups_view import GroupsView
from app.gui.widgets.listing import AnyIndex
from index.importing.plan import PhotoPlan


class PlanView(GroupsView[PlanModel]):
    def __init__(self, plan: PhotoPlan, pictures: FilePictures) -> None:
        super().__init__(PlanModel(plan, pictures), HEIGHT)
        self.setAccessibleName(tr("Products and their files"))
        self.setItemDelegate(_PlanPainter(self.table))
        pictures.arrived.connect(self.viewport().update)


class _PlanPainter(QStyledItemDelegate):
    def __init__(self, table: PlanModel) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        painter.fillRect(option.rect, QApplication.palette().base())
        if (cell := self._table.cell(index)).name:
            paint_cell(painter, option, cell)
        if index.row() == self._table.rows_around(index.row())[-1]:
            painter.fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), QApplication.palette().mid())
