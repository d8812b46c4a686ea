"""The photos under inspection, and the work of inspecting them."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from app import wording
from app.gui.worker import Worker
from app.reports.inspection import ResultFolder
from descriptors.analysis.inspection import Inspector
from descriptors.analysis.inspection.defects import DEFAULT_SENSITIVITY, Suspicion
from descriptors.analysis.inspection.surface import read_surface
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.pictures.selection import Selection
from descriptors.tasks import Progress, Task, on_every_core

MOST_PIECES = 1000
"""Each one's score stays in memory, for the slider."""


@dataclass(eq=False)
class Piece:
    source: Path | bytes
    name: str
    is_example: bool = False
    """It came out of a saved inspector."""
    selection: Selection | None = None
    suspicion: Suspicion | None = None
    trouble: str = ""
    count: int = 0
    """Of its defects."""


@dataclass(eq=False)
class Judge:
    """An inspector that is made when it is first needed."""

    make: Callable[[], Task[Inspector]]
    _made: Inspector | None = None

    def inspector(self) -> Task[Inspector]:
        if self._made is None:
            yield Progress(tr("Getting ready to inspect"))
            self._made = yield from self.make()
        return self._made


class Bench(QObject):
    listed = Signal()
    turned = Signal()
    """`current` is another piece."""
    judged = Signal()
    """Some results are new, or have gone."""
    _examined = Signal(object, object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pieces: list[Piece] = []
        self.current: Piece | None = None
        self.sensitivity = DEFAULT_SENSITIVITY
        self.worker = Worker(self)
        self._counter = Worker(self)
        self.judge: Judge | None = None
        self._examined.connect(self._take_result)
        self.worker.idle.connect(self.judged)

    @property
    def waiting(self) -> list[Piece]:
        """Those that could be inspected and have not been, the current one first."""
        waiting = [piece for piece in self.pieces if self.judge and not (piece.suspicion or piece.trouble)]
        return sorted(waiting, key=lambda piece: piece is not self.current)

    def lay_out(self, pieces: Sequence[Piece], current: Piece | None) -> None:
        self.pieces, self.current = list(pieces), current
        self.listed.emit()
        self.turned.emit()
        self.go_on()

    def turn_to(self, piece: Piece) -> None:
        if piece is not self.current:
            self.current = piece
            self.turned.emit()
            if piece in self.waiting:
                self.go_on()

    def judge_by(self, judge: Judge | None) -> None:
        self.judge = judge
        self._forget(self.pieces)

    def mark(self, pieces: Sequence[Piece], selection: Selection | None) -> None:
        changed = [piece for piece in pieces if piece.selection != selection]
        for piece in changed:
            piece.selection = selection
        self._forget(changed)

    def set_sensitivity(self, sensitivity: int) -> None:
        self.sensitivity = sensitivity
        self._counter.replace(_counted(list(self.pieces), sensitivity), self._take_counts)

    def go_on(self) -> None:
        self.worker.cancel()
        if self.judge and (waiting := self.waiting):
            self.worker.run(self._inspect(self.judge, [(piece, piece.selection) for piece in waiting]))
        self.judged.emit()

    def export(self, folder: Path) -> Task[int]:
        """The results as they are now. Returns how many photos had any."""
        done = [(piece.source, piece.name, piece.suspicion) for piece in self.pieces if piece.suspicion]
        return _exported(done, self.sensitivity, ResultFolder(folder))

    def _forget(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            piece.suspicion, piece.trouble = None, ""
        self.go_on()

    def _inspect(self, judge: Judge, marked: Sequence[tuple[Piece, Selection | None]]) -> Task[None]:
        inspector = yield from judge.inspector()
        with closing(on_every_core(partial(_examine, inspector), marked)) as outcomes:
            for done, (piece, selection) in enumerate(marked):
                yield Progress(tr("Inspecting"), done, len(marked))
                self._examined.emit(judge, piece, selection, next(outcomes))

    def _take_result(self, judge: Judge, piece: Piece, selection: Selection | None, outcome: Suspicion | str) -> None:
        if judge is self.judge and selection == piece.selection:
            if isinstance(outcome, str):
                piece.trouble = outcome
            else:
                piece.suspicion, piece.count = outcome, outcome.defects(self.sensitivity).count
            self.judged.emit()

    def _take_counts(self, counts: dict[Suspicion, int]) -> None:
        for piece in self.pieces:
            if piece.suspicion in counts:
                piece.count = counts[piece.suspicion]
        self.judged.emit()


def _examine(inspector: Inspector, marked: tuple[Piece, Selection | None]) -> Suspicion | str:
    try:
        return inspector.examine(read_surface(marked[0].source, marked[1]))
    except UnreadablePictureError as error:
        return wording.foreseen(error)


def _counted(pieces: Sequence[Piece], sensitivity: int) -> Task[dict[Suspicion, int]]:
    counts = {}
    for piece in pieces:
        yield Progress("")  # A chance to cancel, as the slider moves on.
        if suspicion := piece.suspicion:
            counts[suspicion] = suspicion.defects(sensitivity).count
    return counts


def _exported(done: Sequence[tuple[Path | bytes, str, Suspicion]], sensitivity: int, to: ResultFolder) -> Task[int]:
    for number, (source, name, suspicion) in enumerate(done):
        yield Progress(tr("Exporting"), number, len(done))
        to.save(source, str(source) if isinstance(source, Path) else name, suspicion, suspicion.defects(sensitivity))
    to.sum_up()
    return len(done)
