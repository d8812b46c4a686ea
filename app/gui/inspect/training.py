"""Learning again after each stroke, and saving, reopening and removing inspectors."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject, QTimer

from app.gui.inspect.bench import Bench, Judge, Piece
from app.gui.inspect.easel import Easel, Painting
from app.gui.inspect.judges import Judges, Way
from app.gui.inspect.palette import Palette
from app.gui.page import Loss, Page, ask_about
from app.gui.widgets.banner import Banner
from app.gui.widgets.name_dialog import NameDialog
from app.gui.worker import Worker, as_task
from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.inspection.saving import as_png
from descriptors.analysis.inspection.teaching import Method, Teaching
from descriptors.analysis.inspection.trained import train
from descriptors.tasks import Task
from index.store.database import fold

PAUSE_MS = 500


class Training(QObject):
    def __init__(self, page: Page, bench: Bench, judges: Judges, banner: Banner) -> None:
        super().__init__(page)
        self._page, self._bench, self._judges, self._banner = page, bench, judges, banner
        self.easel = Easel(self)
        self.palette = Palette(self.easel)
        self.worker = Worker(self)
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)

        self.easel.changed.connect(self._pause.start)
        self._pause.timeout.connect(self.learn)
        self.palette.save.clicked.connect(self._ask_for_name)
        self.worker.failed.connect(banner.say)
        judges.change.clicked.connect(lambda: ask_about(page, self.losses(), self._reopen))
        judges.remove.clicked.connect(self._remove)

    def losses(self) -> list[Loss]:
        advice = tr("To keep what you have painted on Inspect, save the inspector.")
        return [Loss(tr("The strokes are not saved"), advice, tr("Discard them"))] if self.easel.is_unsaved else []

    def learn(self) -> None:
        if self._judges.way is not Way.STROKES:
            return
        bench = self._bench
        # Undo can bring back strokes on a photo that has since left the list.
        if absent := [piece for piece in self.easel.painting.examples if piece not in bench.pieces]:
            bench.lay_out([*absent, *bench.pieces], absent[0])
        try:
            judge = Judge(partial(train, self.easel.teaching()))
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
        if not is_own and self._judges.saved.has(name):
            raise InspectionError(tr("Another inspector has that name."))
        self.worker.run(self._save(name, teaching, is_own), partial(self._use_saved, self.easel.painting))

    def _save(self, name: str, teaching: Teaching, replace: bool) -> Task[str]:
        yield from train(teaching)  # What cannot be trained is not saved.
        self._judges.saved.keep(name, teaching, replace=replace)
        return name

    def _use_saved(self, painting: Painting, name: str) -> None:
        self.easel.name = name
        if self.easel.painting is painting:  # Strokes that were painted meanwhile are kept.
            self.easel.start()
            self._judges.choose_saved(name)
            self._lay_out([])
        self._banner.say(tr("Saved “{}”. Open a folder to inspect all the photos in it.").format(name))

    def _reopen(self) -> None:
        name = self._judges.name
        self.worker.replace(as_task(partial(self._read, name)), lambda read: self._take_painting(name, *read))

    def _read(self, name: str) -> tuple[Painting, Method]:
        teaching = self._judges.saved.teaching(name)
        examples = {
            Piece(as_png(example.pixels), tr("Example {}").format(number), is_example=True): example
            for number, example in enumerate(teaching.examples, start=1)
        }
        return Painting(teaching.kinds, examples), teaching.method

    def _take_painting(self, name: str, painting: Painting, method: Method) -> None:
        self.easel.method = method
        self.easel.start(painting, name)
        self._judges.choose_strokes()
        self._lay_out(list(painting.examples))

    def _lay_out(self, examples: list[Piece]) -> None:
        """In place of those of the last inspector that was reopened."""
        bench = self._bench
        pieces = [*examples, *(piece for piece in bench.pieces if not piece.is_example)]
        stays = not examples and bench.current in pieces
        bench.lay_out(pieces, bench.current if stays else next(iter(pieces), None))

    def _remove(self) -> None:
        judges, name, edit = self._judges, self._judges.name, self._page.desk.edit

        def bring_back() -> None:
            self._banner.hide()
            edit(partial(judges.saved.bring_back, name), lambda _: judges.choose_saved(name))

        def tell(_: None) -> None:
            judges.choose_itself()
            judges.list_saved()
            self._banner.say(tr("Removed “{}”.").format(name), tr("Bring it back"), bring_back)

        edit(partial(judges.saved.remove, name), tell)
