"""An import as the user sees it: choose, wait, and hear how it went."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from gettext import gettext as tr
from pathlib import Path
from secrets import token_hex

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.importing.add_dialog import AddDialog
from app.gui.importing.doubts import Doubts, near_duplicates, room_scenes
from app.gui.importing.summary_dialog import SummaryDialog, has_changed_stock
from app.gui.session import Desk
from app.gui.widgets.actions import action
from app.gui.widgets.banner import Banner
from app.gui.widgets.file_pictures import FilePictures
from app.gui.worker import Worker
from app.wording import deliveries as delivery_wording
from descriptors.descriptor import Descriptor
from descriptors.tasks import Task
from index.importing.delivery import Arrival, add_delivery
from index.importing.plan import Plan, gather, plan_for
from index.importing.remedies import take_back
from index.importing.sources import Source
from index.model.records import Product
from index.search.near_duplicates import NearDuplicates
from index.store.history import Entry


@dataclass
class _Import:
    series: str = field(default_factory=partial(token_hex, 8))
    expected: int = 0
    arrivals: list[Arrival] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)
    doubts: Sequence[Doubts] = ()


class Importer(QObject):
    """Imports that are asked for while one runs wait their turn, and share its summary."""

    def __init__(self, desk: Desk, banner: Banner, page: QWidget) -> None:
        super().__init__(page)
        self._desk = desk
        self._catalogue = desk.catalogue
        self._banner = banner
        self._page = page
        self._pictures = FilePictures(self)
        self._known = NearDuplicates(desk.catalogue)
        self._running = _Import()
        self._latest = _Import()
        self.review = action(self, tr("Re&view the latest import…"), self._review)
        self.review.setEnabled(False)
        self.finder = Worker(self)
        self.worker = desk.importing
        self.finder.failed.connect(banner.say)
        self.worker.failed.connect(self._note_trouble)
        self.worker.idle.connect(self._sum_up)

    def add(self, paths: Sequence[Path]) -> None:
        self.finder.run(plan_for(self._catalogue, paths), self._ask_how)

    def add_to(self, product: Product, paths: Sequence[Path]) -> None:
        def start(files: Sequence[Path]) -> None:
            self._start((Source(file, product.details) for file in files), len(files))

        self.finder.run(gather(self._catalogue, paths), start)

    def _ask_how(self, plan: Plan) -> None:
        if not plan.files:
            self._start(plan.sources(), plan.source_count)
            return
        dialog = AddDialog(self._page, plan, self._pictures, self._catalogue.import_descriptors())
        dialog.accepted.connect(lambda: self._start(plan.sources(), plan.source_count, dialog.descriptors))
        dialog.open()

    def _start(self, sources: Iterable[Source], count: int, descriptors: Sequence[Descriptor] | None = None) -> None:
        """`sources` is gone through off the interface thread."""
        if not count:
            self._banner.say(tr("There are no files to add there."))
            return
        self._banner.hide()
        running = self._running
        running.expected += count
        self.worker.run(self._import(running, sources, descriptors), running.troubles.extend)

    def _import(self, into: _Import, sources: Iterable[Source], chosen: Sequence[Descriptor] | None) -> Task[list[str]]:
        catalogue = self._catalogue
        if chosen is not None and list(chosen) != catalogue.import_descriptors():
            catalogue.choose_import_descriptors(chosen)
        descriptors = catalogue.import_descriptors()
        report = into.arrivals.append
        return (yield from add_delivery(catalogue, list(sources), descriptors, report, into.series, self._known))

    def _note_trouble(self, message: str) -> None:
        self._running.troubles.append(message)

    def _sum_up(self) -> None:
        ended, self._running = self._running, _Import()
        if ended.arrivals:
            self._latest = ended
            ended.doubts = (
                near_duplicates(self._desk, ended.series, ended.arrivals),
                room_scenes(self._desk, ended.arrivals),
            )
        if ended.expected or ended.troubles:
            self._announce(ended)

    def _announce(self, ended: _Import) -> None:
        left = ended.expected - len(ended.arrivals)
        stopped = tr("Stopped with {} to go: add the same files again to continue.").format(wording.files(left))
        summary = delivery_wording.summary(ended.arrivals) if ended.expected else ""
        message = wording.joined(summary, stopped if left else "", *dict.fromkeys(ended.troubles), between=" ")
        if not ended.arrivals:
            self._banner.say(message)
            return
        self.review.setEnabled(True)
        has_doubts = any(each.doubts for each in ended.doubts)
        self._banner.say(message, tr("Review…") if has_doubts else tr("Details…"), self._review)
        if has_changed_stock(ended.arrivals):
            self._banner.also_offer(tr("Undo"), partial(self._take_back, ended))

    def _review(self) -> None:
        dialog = SummaryDialog(self._page, self._desk.pictures, self._latest.arrivals, self._latest.doubts)
        dialog.take_back_wanted.connect(partial(self._take_back, self._latest))
        dialog.open()

    def _take_back(self, ended: _Import) -> None:
        def done(entry: Entry | None) -> None:
            self.review.setEnabled(self._latest is not ended)
            self._banner.say(tr("The import has been undone."))
            if entry:
                self._banner.also_offer(tr("Redo"), partial(redo, entry))

        def redo(entry: Entry) -> None:
            self._desk.edit(partial(self._catalogue.undo, entry), lambda _: self._announce(ended), self._banner.say)

        self._banner.hide()
        self._desk.edit(partial(take_back, self._catalogue, ended.series), done, self._banner.say)
