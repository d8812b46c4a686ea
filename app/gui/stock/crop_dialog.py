"""Cropping a stock photo to its material."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtWidgets import QPushButton, QWidget

from app.gui.changes import ChangeDialog, Changes
from app.gui.widgets.marking_view import MarkingView
from app.gui.widgets.text import Label, Line
from app.gui.worker import Worker, as_task
from app.service import stock
from descriptors.pictures.picture import Pixels
from descriptors.pictures.selection import Selection
from index.model.records import Photo, Product


class CropDialog(ChangeDialog):
    def __init__(self, changes: Changes, page: QWidget, product: Product, photo: Photo) -> None:
        super().__init__(changes, page, tr("Crop {}").format(photo.file_name), tr("Save"))
        self._crop = partial(stock.crop_photo, self.shop, product.id, photo, who=self.who)
        self.view = MarkingView()
        self.view.setAccessibleName(tr("The photo to crop"))
        self.whole = QPushButton(tr("Whole photo"), autoDefault=False)
        advice = tr("Drag a box over the material. The whole photo is kept, so you can crop it again later.")

        self.column.addWidget(Label(advice, role="quiet"))
        self.column.addWidget(self.view, stretch=1)
        self.foot.addWidget(self.whole)
        self.foot.addWidget(Line(self.view.keys_hint(), role="quiet"), stretch=1)
        self.ask_for_size(960, 680)
        self.confirm.setEnabled(False)
        self.whole.setEnabled(False)
        self.view.setFocus()

        self.whole.clicked.connect(lambda: self._set_box(None))
        self.view.marked.connect(self._follow_box)
        Worker(self).run(as_task(partial(stock.whole_photo, self.shop, photo)), self._show, self.complain)

    def submit(self) -> None:
        self.save(self._crop(self.view.selection))

    def _show(self, whole: tuple[Pixels, Selection | None]) -> None:
        self.view.show_pixels(whole[0])
        self._set_box(whole[1])
        self.confirm.setEnabled(True)

    def _set_box(self, box: Selection | None) -> None:
        self.view.selection = box
        self.view.setFocus()
        self._follow_box()

    def _follow_box(self) -> None:
        self.whole.setEnabled(self.view.selection is not None)
        self.complain("")
