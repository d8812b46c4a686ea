"""Keeping the lots: as a sheet, or as a product's batches."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app.gui.changes import Changes
from app.gui.grade.arranging import Arranger
from app.gui.grade.batches_dialog import BatchesDialog
from app.gui.grade.controls import Controls
from app.gui.products.dialog import ProductDialog
from app.gui.widgets.actions import action
from app.gui.widgets.files import choose_where_to_save
from app.gui.worker import as_task
from app.service import stock
from index.grading.exporting import export_lots
from index.grading.sorting import Sorting
from index.model.records import Product


class Saver(QObject):
    def __init__(self, page: QWidget, changes: Changes, controls: Controls, arranger: Arranger) -> None:
        super().__init__(page)
        self._page, self._changes, self._controls, self._arranger = page, changes, controls, arranger
        self.export = action(self, tr("&Export lots…"), self._export, "Ctrl+E")
        self.make_batches = action(self, tr("Make &batches…"), self._choose_product, "Ctrl+B")

    def _export(self) -> None:
        kinds = {".csv": tr("CSV file"), ".xlsx": tr("Excel workbook")}
        if path := choose_where_to_save(self._page, tr("Export the lots"), tr("Lots"), kinds):
            sorting = self._arranger.sorting
            self._changes.worker.run(as_task(partial(export_lots, sorting, path)), lambda _: self._tell(sorting, path))

    def _tell(self, sorting: Sorting, path: Path) -> None:
        self._arranger.note_as_saved(sorting)
        self._changes.banner.say(tr("Saved {}.").format(path))

    def _choose_product(self) -> None:
        if isinstance(product := self._controls.against, Product):
            self._read_afresh(product)
        else:
            ProductDialog(
                self._changes.session, self._page, tr("Which product was delivered?"), self._read_afresh
            ).open()

    def _read_afresh(self, product: Product) -> None:
        reading = as_task(partial(stock.as_they_are_now, self._changes.session.shop, [product.id]))
        self._changes.worker.run(reading, lambda found: self._offer_batches(*found))

    def _offer_batches(self, product: Product) -> None:
        dialog = BatchesDialog(self._changes, self._page, product, sorting := self._arranger.sorting)
        dialog.accepted.connect(partial(self._arranger.note_as_saved, sorting))
        dialog.open()
