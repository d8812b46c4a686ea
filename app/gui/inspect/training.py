"""Learning again after each stroke, and saving, reopening and removing inspectors."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject, QTimer

from app.gui.inspect.bench import InspectedPhoto, InspectionQueue, LazyInspector
from app.gui.inspect.easel import Easel, Painting
from app.gui.inspect.judges import InspectorChoice, Way
from app.gui.inspect.palette import Palette
from app.gui.page import Loss, Page, ask_about
from app.gui.widgets.banner import Banner
from app.gui.widgets.name_dialog import NameDialog
from app.gui.worker import Worker, as_task
from app.service import inspection, saved
from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.inspection.saving import as_png
from descriptors.analysis.inspection.teaching import InspectionMethod
from descriptors.analysis.inspection.trained import train
from index.model.records import SavedKind
from index.model.text import fold

PAUSE_MS = 500


class InspectorTrainer(QObject):
    def __init__(self, page: Page, bench: InspectionQueue, inspectors: InspectorChoice, banner: Banner) -> None:
        super().__init__(page)
        self._page, self._bench, self._inspectors, self._banner = page, bench, inspectors, banner
        self._shop = page.session.shop
        self.easel = Easel(self)
        self.palette = Palette(self.easel)
        self.worker = Worker(self)
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)

        self.easel.changed.connect(self._pause.start)
        self._pause.timeout.connect(self.learn)
        self.palette.save.clicked.connect(self._ask_for_name)
        self.worker.failed.connect(banner.say)
        inspectors.change.clicked.connect(lambda: ask_about(page, self.losses(), self._reopen))
        inspectors.remove.clicked.connect(self._remove)

    def losses(self) -> list[Loss]:
        advice = tr("To keep what you have painted on Inspect, save the inspector.")
        return [Loss(tr("The strokes are not saved"), advice, tr("Discard them"))] if self.easel.is_unsaved else []

    def learn(self) -> None:
        if self._inspectors.way is not Way.STROKES:
            return
        bench = self._bench
        # Undo can bring back strokes on a photo that has since left the list.
        if absent := [piece for piece in self.easel.painting.examples if piece not in bench.pieces]:
            bench.lay_out([*absent, *bench.pieces], absent[0])
        try:
            judge = LazyInspector(partial(train, self.easel.teaching()))
        except InspectionError as error:
            judge = None
            self.palette.advice.setText(str(error))
        self.palette.save.setEnabled(judge is not None)
        bench.judge_by(judge)

    def _ask_for_name(self) -> None:
        NameDialog(self._page, tr("Name the inspector"), tr("Save"), self.easel.name, self._take_name).open()

    def _take_name(self, name: str) -> None:
        teaching = self.easel.teaching()
        if not name:
            raise InspectionError(tr("It needs a name."))
        is_own = fold(name) == fold(self.easel.name)
        if not is_own:
            saved.refuse_taken(self._shop, SavedKind.INSPECTOR, name)
        painting = self.easel.painting
        saving = inspection.save_inspector(self._shop, name, teaching, replace=is_own)
        self.worker.run(saving, lambda _: self._use_saved(painting, name))

    def _use_saved(self, painting: Painting, name: str) -> None:
        self.easel.name = name
        if self.easel.painting is painting:  # Strokes that were painted meanwhile are kept.
            self.easel.start()
            self._inspectors.choose_saved(name)
            self._lay_out([])
        self._banner.say(tr("Saved “{}”. Open a folder to inspect all the photos in it.").format(name))

    def _reopen(self) -> None:
        name = self._inspectors.name
        self.worker.replace(as_task(partial(self._read, name)), lambda read: self._take_painting(name, *read))

    def _read(self, name: str) -> tuple[Painting, InspectionMethod]:
        teaching = inspection.teaching_of(self._shop, name)
        examples = {
            InspectedPhoto(as_png(example.pixels), tr("Example {}").format(number), is_example=True): example
            for number, example in enumerate(teaching.examples, start=1)
        }
        return Painting(teaching.kinds, examples), teaching.method

    def _take_painting(self, name: str, painting: Painting, method: InspectionMethod) -> None:
        self.easel.method = method
        self.easel.start(painting, name)
        self._inspectors.choose_strokes()
        self._lay_out(list(painting.examples))

    def _lay_out(self, examples: list[InspectedPhoto]) -> None:
        """In place of those of the last inspector that was reopened."""
        bench = self._bench
        pieces = [*examples, *(piece for piece in bench.pieces if not piece.is_example)]
        stays = not examples and bench.current in pieces
        bench.lay_out(pieces, bench.current if stays else next(iter(pieces), None))

    def _remove(self) -> None:
        inspectors, name, edit = self._inspectors, self._inspectors.name, self._page.session.edit

        def bring_back() -> None:
            self._banner.hide()
            edit(
                partial(saved.bring_back, self._shop, SavedKind.INSPECTOR, name),
                lambda _: inspectors.choose_saved(name),
            )

        def tell(_: None) -> None:
            inspectors.choose_itself()
            inspectors.list_saved()
            self._banner.say(tr("Removed “{}”.").format(name), tr("Bring it back"), bring_back)

        edit(partial(saved.remove, self._shop, SavedKind.INSPECTOR, name), tell)
