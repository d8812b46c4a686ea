"""Moving photos to another product, or to a new one."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr
from pathlib import PurePath

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QRadioButton, QWidget

from app import wording
from app.gui.changes import ChangeDialog, Changes
from app.gui.products.finder import ProductFinder
from app.gui.worker import as_task
from app.service import stock
from index.model.records import Photo, Product


class MoveDialog(ChangeDialog):
    def __init__(self, changes: Changes, page: QWidget, product: Product, moving: Sequence[Photo]) -> None:
        self._count = wording.photos(len(moving))
        title = tr("Move {photos} from {sku}").format(photos=self._count, sku=product.details.sku)
        super().__init__(changes, page, title, tr("Move"))
        self._move = partial(stock.move_photos, self.shop, product.id, [photo.id for photo in moving], who=self.who)
        self.to_new = QRadioButton(tr("To a &new product, with the SKU"))
        self.sku = QLineEdit(PurePath(moving[0].file_name).stem)
        self.sku.setAccessibleName(tr("The new product's SKU"))
        self.to_other = QRadioButton(tr("To &another product"))
        self.to_other.setChecked(True)
        self.finder = ProductFinder(changes.session, other_than=product)

        self.column.addLayout(row := QHBoxLayout())
        row.addWidget(self.to_new)
        row.addWidget(self.sku, stretch=1)
        self.column.addWidget(self.to_other)
        self.column.addWidget(self.finder, stretch=1)
        self.ask_for_size(780, 640)
        self.finder.field.setFocus()

        self.sku.textEdited.connect(lambda: self.to_new.setChecked(True))
        self.to_new.clicked.connect(self.finder.grid.clearSelection)
        self.finder.grid.selection_changed.connect(self._follow_choice)
        self.finder.grid.opened.connect(self.accept)

    def submit(self) -> None:
        to = self.sku.text().strip() if self.to_new.isChecked() else self.finder.chosen
        if to is None:
            self.complain(tr("Choose the product to move to."))
            return
        taker = self.finder.grid.only_selected()
        name = to if isinstance(to, str) else taker.details.sku if taker else tr("that product")
        message = tr("Moved {photos} to {sku}.").format(photos=self._count, sku=name)
        self.save(as_task(partial(self._move, to)), partial(self.changes.tell, message))

    def _follow_choice(self) -> None:
        if self.finder.chosen and self.finder.grid.hasFocus():
            self.to_other.setChecked(True)
