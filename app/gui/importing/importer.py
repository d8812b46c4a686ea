"""An import as the user sees it: choose, wait, and hear how it went."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.advice import explained
from app.gui.importing.add_dialog import AddDialog
from app.gui.importing.doubts import FlaggedPhotos, flagged_in
from app.gui.importing.summary_dialog import SummaryDialog, has_changed_stock
from app.gui.session import Session
from app.gui.widgets.actions import action
from app.gui.widgets.banner import Banner
from app.gui.widgets.file_pictures import FilePictures
from app.gui.worker import Worker, as_task
from app.service import deliveries, imports, stock
from app.wording import deliveries as delivery_wording
from descriptors.descriptor import Descriptor
from index.importing.arrivals import ImportReport
from index.importing.plan import PhotoPlan
from index.model.changes import HistoryEntry
from index.model.records import Product


@dataclass
class _Import:
    report: ImportReport = field(default_factory=ImportReport)
    plans: list[PhotoPlan] = field(default_factory=list)
    expected: int = 0
    troubles: list[str] = field(default_factory=list)
    doubts: Sequence[FlaggedPhotos] = ()


class Importer(QObject):
    """Imports that are asked for while one runs wait their turn, and share its summary."""

    def __init__(self, session: Session, banner: Banner, page: QWidget) -> None:
        super().__init__(page)
        self._session = session
        self._shop = session.shop
        self._banner = banner
        self._page = page
        self._pictures = FilePictures(self)
        self._running = _Import()
        self._latest = _Import()
        self.review = action(self, tr("Re&view the latest import…"), self._review)
        self.review.setEnabled(False)
        self.finder = Worker(self)
        self.worker = session.importing
        self.finder.failed.connect(banner.say)
        self.worker.failed.connect(self._note_trouble)
        self.worker.idle.connect(self._sum_up)

    def add(self, paths: Sequence[Path]) -> None:
        self.finder.run(deliveries.plan_delivery(self._shop, paths), self._ask_how)

    def add_to(self, product: Product, paths: Sequence[Path]) -> None:
        self.finder.run(imports.plan_photos(self._shop, paths, product), self._start)

    def _ask_how(self, plan: PhotoPlan) -> None:
        if not plan.files:
            self._start(plan)
            return
        dialog = AddDialog(self._page, plan, self._pictures, imports.usual_descriptors(self._shop))
        dialog.accepted.connect(lambda: self._start(plan, dialog.descriptors))
        dialog.rejected.connect(plan.close)
        dialog.open()

    def _start(self, plan: PhotoPlan, chosen: Sequence[Descriptor] | None = None) -> None:
        if not plan.file_count:
            self._banner.say(tr("There are no files to add there."))
            plan.close()
            return
        self._banner.hide()
        self._running.plans.append(plan)
        self._running.expected += plan.file_count
        if chosen is not None:
            self.worker.run(as_task(partial(imports.choose_usual_descriptors, self._shop, chosen)))
        self.worker.run(imports.import_photos(self._shop, plan, self._session.who, self._running.report))

    def _note_trouble(self, message: str) -> None:
        self._running.troubles.append(message)

    def _sum_up(self) -> None:
        ended, self._running = self._running, _Import()
        while ended.plans:
            ended.plans.pop().close()
        if ended.report.arrivals:
            self._latest = ended
            ended.doubts = flagged_in(self._session, ended.report)
        if ended.expected or ended.troubles:
            self._announce(ended)

    def _announce(self, ended: _Import) -> None:
        left = ended.expected - len(ended.report.arrivals)
        stopped = tr("Stopped with {} to go: add the same files again to continue.").format(wording.files(left))
        troubles = *map(explained, ended.report.postponed), *ended.troubles
        summary = delivery_wording.summary(ended.report.arrivals) if ended.expected else ""
        message = wording.joined(summary, stopped if left else "", *dict.fromkeys(troubles), between=" ")
        if not ended.report.arrivals:
            self._banner.say(message)
            return
        self.review.setEnabled(True)
        has_doubts = any(each.doubts for each in ended.doubts)
        self._banner.say(message, tr("Review…") if has_doubts else tr("Details…"), self._review)
        if has_changed_stock(ended.report.arrivals):
            self._banner.also_offer(tr("Undo"), partial(self._take_back, ended))

    def _review(self) -> None:
        dialog = SummaryDialog(self._page, self._session.pictures, self._latest.report.arrivals, self._latest.doubts)
        dialog.take_back_wanted.connect(partial(self._take_back, self._latest))
        dialog.open()

    def _take_back(self, ended: _Import) -> None:
        def done(entry: HistoryEntry | None) -> None:
            self.review.setEnabled(self._latest is not ended)
            self._banner.say(tr("The import has been undone."))
            if entry:
                self._banner.also_offer(tr("Redo"), partial(redo, entry))

        def redo(entry: HistoryEntry) -> None:
            self._session.edit(
                partial(stock.undo, self._shop, entry), lambda _: self._announce(ended), self._banner.say
            )

        self._banner.hide()
        self._session.edit(
            partial(imports.take_back, self._shop, ended.report, self._session.who), done, self._banner.say
        )
