"""What can be done with the selected photos of the selected product."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.changes import Changes
from app.gui.importing.importer import Importer
from app.gui.stock.crop_dialog import CropDialog
from app.gui.stock.move_dialog import MoveDialog
from app.gui.widgets.actions import action
from app.gui.widgets.files import choose_pictures
from app.gui.worker import as_task
from app.service import stock
from index.model.records import Photo, Product


class PhotoActions(QObject):
    def __init__(self, changes: Changes, importer: Importer, page: QWidget) -> None:
        super().__init__(page)
        self._changes = changes
        self._shop, self._who = changes.session.shop, changes.session.who
        self._importer = importer
        self._page = page
        self._product: Product | None = None
        self._photos: list[Photo] = []
        self.add = action(self, tr("&Add photos to this product…"), self._add)
        self.crop = action(self, tr("&Crop photo…"), self._crop)
        self.uncrop = action(self, tr("Put back the &whole photo"), self._uncrop)
        self.move = action(self, tr("Mo&ve photo to another product…"), self._move)
        self.display_only = action(self, tr("Photo is for displa&y only"), self._set_display_only)
        self.display_only.setCheckable(True)
        self.remove = action(self, tr("Remove &photo"), self._remove)
        self.in_order = [self.add, self.crop, self.uncrop, self.move, self.display_only, self.remove]

    def offer(self, product: Product | None, selected: list[Photo]) -> None:
        self._product, self._photos = product, (selected := selected if product else [])
        self.add.setEnabled(product is not None)
        self.crop.setEnabled(len(selected) == 1)
        self.uncrop.setEnabled(len(selected) == 1 and selected[0].uncropped is not None)
        for each in (self.move, self.display_only, self.remove):
            each.setEnabled(bool(selected))
        self.display_only.setChecked(bool(selected) and all(photo.display_only for photo in selected))

    @property
    def _ids(self) -> list[int]:
        return [photo.id for photo in self._photos]

    def _add(self) -> None:
        if product := self._product:
            title = tr("Add photos to {}").format(product.details.sku)
            if paths := choose_pictures(self._page, title, "stock"):
                self._importer.add_to(product, paths)

    def _crop(self) -> None:
        if self._product:
            CropDialog(self._changes, self._page, self._product, self._photos[0]).open()

    def _uncrop(self) -> None:
        if self._product:
            self._changes.make(stock.crop_photo(self._shop, self._product.id, self._photos[0], None, self._who))

    def _move(self) -> None:
        if self._product:
            MoveDialog(self._changes, self._page, self._product, self._photos).open()

    def _set_display_only(self) -> None:
        if self._product:
            wanted = self.display_only.isChecked()
            change = partial(stock.set_display_only, self._shop, self._product.id, self._ids, wanted, self._who)
            self._changes.make(as_task(change))

    def _remove(self) -> None:
        if self._product:
            message = tr("Removed {photos} from {sku}.")
            self._changes.make(
                as_task(partial(stock.remove_photos, self._shop, self._product.id, self._ids, self._who)),
                message.format(photos=wording.photos(len(self._photos)), sku=self._product.details.sku),
            )
