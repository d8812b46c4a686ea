"""The strokes that have been painted, on any number of photos, with undo."""

from collections import deque
from collections.abc import Mapping
from gettext import gettext as tr
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from app.gui.inspect.bench import InspectedPhoto
from descriptors.analysis.inspection.paint import Stroke, painted
from descriptors.analysis.inspection.teaching import (
    FIRST_KIND,
    UNPAINTED,
    InspectionMethod,
    PaintedPhoto,
    Teaching,
    check_count,
    check_kinds,
)

MOST_UNDONE = 200


class Painting(NamedTuple):
    kinds: tuple[str, ...]
    examples: Mapping[InspectedPhoto, PaintedPhoto]


class Easel(QObject):
    """A change that cannot be made raises `InspectionError`."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.method = InspectionMethod()
        self.name = ""
        """Of the saved inspector that is being changed."""
        self.done: deque[Painting] = deque(maxlen=MOST_UNDONE)
        self.undone: list[Painting] = []
        self.painting = _blank()

    @property
    def is_unsaved(self) -> bool:
        return bool(self.done and self.painting.examples)

    def teaching(self) -> Teaching:
        return Teaching(tuple(self.painting.examples.values()), self.painting.kinds, self.method)

    def start(self, painting: Painting | None = None, name: str = "") -> None:
        self.painting, self.name = painting or _blank(), name
        self.done.clear()
        self.undone.clear()
        self.changed.emit()

    def use(self, method: InspectionMethod) -> None:
        self.method = method
        self.changed.emit()

    def paint(self, piece: InspectedPhoto, unpainted: PaintedPhoto, stroke: Stroke) -> None:
        kinds, examples = self.painting
        example = examples.get(piece, unpainted)
        self._change(kinds, {**examples, piece: PaintedPhoto(example.pixels, painted(example.labels, stroke))})

    def name_kind(self, number: int, name: str) -> None:
        """The number after the last adds one."""
        kinds, examples = self.painting
        self._change((*kinds[:number], name.strip(), *kinds[number + 1 :]), examples)

    def remove_kind(self, number: int) -> None:
        """With its strokes."""
        kinds, examples = self.painting
        relabel = np.insert(np.arange(255, dtype=np.uint8), FIRST_KIND + number, UNPAINTED)
        relabelled = {piece: PaintedPhoto(each.pixels, relabel[each.labels]) for piece, each in examples.items()}
        self._change(kinds[:number] + kinds[number + 1 :], relabelled)

    def clear(self) -> None:
        self._change(self.painting.kinds, {})

    def undo(self) -> None:
        self.undone.append(self.painting)
        self.painting = self.done.pop()
        self.changed.emit()

    def redo(self) -> None:
        self.done.append(self.painting)
        self.painting = self.undone.pop()
        self.changed.emit()

    def _change(self, kinds: tuple[str, ...], examples: Mapping[InspectedPhoto, PaintedPhoto]) -> None:
        examples = {piece: example for piece, example in examples.items() if example.labels.any()}
        check_kinds(kinds)
        check_count(len(examples))
        self.done.append(self.painting)
        self.undone.clear()
        self.painting = Painting(kinds, examples)
        self.changed.emit()


def _blank() -> Painting:
    return Painting((tr("Defect"),), {})
