"""The Catalogue menu's dealings with other shops."""

from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from app.gui.session import Session
from app.gui.sharing.dialogs import ShareDialog, before_merge
from app.gui.sharing.fields_dialog import FieldsDialog
from app.gui.sharing.suppliers_dialog import SuppliersDialog
from app.gui.widgets.actions import action
from app.gui.widgets.activity import Activity
from app.gui.widgets.dialog import tell
from app.gui.widgets.files import choose_file, choose_where_to_save, dated_name
from app.gui.widgets.report_dialog import ReportDialog
from app.gui.worker import Worker, as_task
from app.service import backups, sharing
from app.wording import backups as backup_words
from app.wording import sharing as words
from index.archives.writing import SUFFIX
from index.sharing.merge import MergeReport
from index.sharing.senders import MergePreview
from index.sharing.share import Shared


class SharingMenu(QObject):
    def __init__(self, session: Session, window: QMainWindow) -> None:
        super().__init__(window)
        self._session, self._shop, self._window = session, session.shop, window
        self.share = action(self, tr("S&hare our range…"), self._ask_about_sharing)
        self.merge = action(self, tr("&Merge another shop's range…"), self._choose_what_to_merge)
        self.suppliers = action(self, tr("S&uppliers and mark-ups…"), lambda: SuppliersDialog(session, window).open())
        self.fields = action(self, tr("&Public fields…"), lambda: FieldsDialog(session, window).open())
        self.actions = [self.share, self.merge, self.suppliers, self.fields]
        self._worker = Worker(self)
        window.statusBar().addPermanentWidget(Activity(self._worker))
        self._worker.failed.connect(session.failed)

    def _ask_about_sharing(self) -> None:
        dialog = ShareDialog(self._window, backups.shop_name(self._shop))
        dialog.accepted.connect(
            lambda: self._share(dialog.name.text(), dialog.prices.isChecked(), dialog.stock.isChecked())
        )
        dialog.open()

    def _share(self, shop_name: str, prices: bool, stock: bool) -> None:
        name = dated_name(tr("{} range").format(shop_name or "Swatchmatch"))
        if path := choose_where_to_save(self._window, tr("Share our range"), name, {SUFFIX: tr("Swatchmatch range")}):
            self._worker.run(
                sharing.share(self._shop, path, shop_name, prices=prices, stock=stock),
                partial(self._report_sharing, path),
            )

    def _report_sharing(self, path: Path, shared: Shared) -> None:
        ReportDialog(
            self._window, tr("The range is saved"), backup_words.saved(shared, path), backup_words.lost(shared.lost)
        ).open()

    def _choose_what_to_merge(self) -> None:
        if path := choose_file(
            self._window,
            tr("Choose a supplier's or branch's file"),
            "backups",
            f"{tr('Swatchmatch files')} (*{SUFFIX})",
        ):
            self._worker.run(
                as_task(partial(sharing.preview_merge, self._shop, path)),
                partial(self._ask_about_merge, path),
                self._refuse,
            )

    def _ask_about_merge(self, path: Path, preview: MergePreview) -> None:
        def start() -> None:
            task = sharing.merge(
                self._shop, path, self._session.who, dialog.name.text(), even_if_older=bool(preview.newer_merged)
            )
            self._session.importing.run(task, self._report_merge, self._refuse)

        dialog = before_merge(self._window, preview)
        dialog.accepted.connect(start)
        dialog.open()

    def _refuse(self, problem: str) -> None:
        tell(self._window, tr("The file was not merged"), problem)

    def _report_merge(self, merged: MergeReport) -> None:
        lines = [*words.remarks(merged), *backup_words.lost(merged.lost)]
        ReportDialog(self._window, tr("The file is merged"), words.merged(merged), lines).open()
