"""What can be done with the selected products."""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from app import wording
from app.gui.changes import Changes
from app.gui.products.dialog import ProductDialog
from app.gui.stock.edit_dialog import EditDialog, EditSeveralDialog, NewProductDialog
from app.gui.stock.merge_dialog import MergeDialog
from app.gui.widgets.actions import action
from app.gui.worker import Worker, as_task
from index.editing import details
from index.editing.common import Common, in_common
from index.editing.details import Edit
from index.model.records import Product
from index.store.history import Entry

SKUS_NAMED = 5


class ProductActions(QObject):
    made = Signal(int)
    """The id of a new or merged product, to show."""

    def __init__(self, changes: Changes, page: QWidget) -> None:
        super().__init__(page)
        self._changes = changes
        self._desk = changes.desk
        self._catalogue = changes.desk.catalogue
        self._page = page
        self._ids: Sequence[int] = ()
        self._only: Product | None = None
        self._reader = Worker(self)
        self._reader.failed.connect(changes.banner.say)
        self.new = action(self, tr("&New product…"), self._create, "Ctrl+N")
        self.edit = action(self, tr("&Edit…"), self._edit, "Ctrl+E")
        self.alike = action(self, tr("More &like this"), self._find_alike, "Ctrl+L")
        self.merge = action(self, tr("&Merge…"), self._merge)
        self.discontinue = action(self, tr("Mark as &discontinued"), partial(self._mark, discontinued=True))
        self.resume = action(self, tr("Mark as curren&t"), partial(self._mark, discontinued=False))
        self.remove = action(self, tr("Rem&ove"), self._remove, QKeySequence.StandardKey.Delete)
        self.bring_back = action(self, tr("&Bring back"), self._bring_back)
        self.in_order = [self.edit, self.alike, self.merge, self.discontinue, self.resume, self.remove, self.bring_back]

    def offer(self, ids: Sequence[int], only: Product | None, *, removed: bool) -> None:
        """`only` is the product, if it is alone and has loaded."""
        self._ids, self._only = ids, only
        can_edit = bool(ids) and not removed
        self.edit.setEnabled(can_edit)
        self.alike.setEnabled(can_edit and bool(only and only.faces))
        self.merge.setEnabled(can_edit and len(ids) <= 2)
        self.discontinue.setEnabled(can_edit and not (only and only.details.discontinued))
        self.resume.setEnabled(can_edit and (only is None or only.details.discontinued))
        self.remove.setEnabled(can_edit)
        self.bring_back.setEnabled(bool(ids) and removed)

    @property
    def _named(self) -> str:
        return self._only.details.sku if self._only else wording.products(len(self._ids))

    def _read(self, ids: Sequence[int], then: Callable[..., object]) -> None:
        """Call `then` with those products as they are now."""

        def read() -> list[Product]:
            found = self._catalogue.products_with(ids)
            if len(found) < len(ids):
                raise details.removed_meanwhile()
            return [found[each] for each in ids]

        self._reader.replace(as_task(read), lambda found: then(*found))

    def _create(self) -> None:
        NewProductDialog(self._changes, self._page, self.made.emit).open()

    def _edit(self) -> None:
        def edit_several(common: Common) -> None:
            # Reading thousands takes long enough for staff to have gone on to something else.
            if self._page.isVisible() and not QApplication.activeModalWidget():
                EditSeveralDialog(self._changes, self._page, common).open()

        if len(self._ids) == 1:
            self._read(self._ids, lambda product: EditDialog(self._changes, self._page, product).open())
        else:
            self._reader.replace(as_task(partial(in_common, self._catalogue, self._ids)), edit_several)

    def _find_alike(self) -> None:
        self._desk.alike_wanted.emit(self._only)

    def _merge(self) -> None:
        def ask(one: Product, other: Product | None = None) -> None:
            if other:
                MergeDialog(self._changes, self._page, (one, other), self.made.emit).open()
            else:
                title = tr("Merge {} with…").format(one.details.sku)
                ProductDialog(self._desk, self._page, title, lambda two: self._read([one.id, two.id], ask), one).open()

        self._read(self._ids, ask)

    def _mark(self, *, discontinued: bool) -> None:
        message = tr("Marked {} as discontinued.") if discontinued else tr("Marked {} as current.")
        edit = Edit(details={"discontinued": discontinued})
        self._changes.make(details.apply(self._catalogue, self._ids, edit), message.format(self._named))

    def _remove(self) -> None:
        ids, message = self._ids, tr("Removed {}.").format(self._named)

        def undo(entry: Entry) -> None:
            self._changes.worker.run(details.undo_removal(self._catalogue, entry, ids), partial(self._report, ""))

        def tell(entry: Entry | None) -> None:
            if entry:
                self._changes.tell(message, entry, partial(undo, entry))

        self._changes.worker.run(details.remove(self._catalogue, ids), tell)

    def _bring_back(self) -> None:
        message = tr("Brought back {}.").format(self._named)
        self._changes.worker.run(details.bring_back(self._catalogue, self._ids), partial(self._report, message))

    def _report(self, message: str, outcome: tuple[Entry | None, list[str]]) -> None:
        entry, taken = outcome
        if taken:
            skus = ", ".join(taken[:SKUS_NAMED]) + ("…" if len(taken) > SKUS_NAMED else "")
            refusal = tr("{count} stayed removed: {skus}. Another product has the SKU now, so change that one's first.")
            self._changes.banner.say(refusal.format(count=wording.products(len(taken)), skus=skus))
        else:
            self._changes.tell(message, entry)
