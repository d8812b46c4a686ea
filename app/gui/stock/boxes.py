"""A box to type one value in, which knows whether staff have changed it."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from gettext import gettext as tr
from typing import Any, NamedTuple

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from app.gui.theme import icon
from app.gui.widgets.style import restyle
from index.model.edits import MIXED
from index.model.errors import CatalogueError
from index.model.typed import typed_day, typed_measure, typed_number
from index.model.units import usual_unit

LONGEST_TEXT = 1_000_000


class BoxKind(NamedTuple):
    read: Callable[[str], object] = str
    write: Callable[[Any], str] = str


def _point() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def _digits(number: float | Decimal) -> str:
    exact = number if isinstance(number, Decimal) else Decimal(f"{number:.6f}").normalize()
    return f"{exact:f}".replace(".", _point())


TEXT = BoxKind()
PRICE = BoxKind(lambda text: typed_number(text, _point()), _digits)
QUANTITY = BoxKind(lambda text: float(typed_number(text, _point())), _digits)
MEASURE = BoxKind(lambda text: typed_measure(text, _point()), _digits)
DAY = BoxKind(typed_day)
UNIT = BoxKind(usual_unit)


class MistypedError(Exception):
    def __init__(self, box: "Box", problem: str) -> None:
        super().__init__(tr("{field}: {problem}").format(field=box.accessibleName(), problem=problem))
        self.box = box


class Box(QLineEdit):
    """A `MIXED` value is left alone until something is typed, or Delete or the box's button blanks it for all."""

    def __init__(self, name: str, kind: BoxKind = TEXT, value: object = None, suggestions: Sequence[str] = ()) -> None:
        super().__init__(maxLength=LONGEST_TEXT)
        self.setAccessibleName(name)
        self._kind = kind
        self._is_mixed = value is MIXED
        self._blanks_all = False
        self.setText("" if value is None or self._is_mixed else kind.write(value))
        self.setCursorPosition(0)
        self._seen = self.text().strip()
        if suggestions:
            self._suggest(suggestions)
        if self._is_mixed:
            self.blank = self.addAction(icon("cross"), QLineEdit.ActionPosition.TrailingPosition)
            self.blank.setToolTip(tr("Blank this for all of them, or leave it as it is (Delete)"))
            self.blank.triggered.connect(self._toggle_blank)
            self.setPlaceholderText(tr("Mixed"))
        self.textChanged.connect(self._mark)
        self.editingFinished.connect(self._check)

    @property
    def is_touched(self) -> bool:
        return self._blanks_all or self.text().strip() != self._seen

    def value(self) -> Any:
        try:
            return self._kind.read(text) if (text := self.text().strip()) else None
        except CatalogueError as error:
            raise MistypedError(self, str(error)) from error

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and self._is_mixed and not (self.text() or event.isAutoRepeat()):
            self._toggle_blank()
        elif event.key() == Qt.Key.Key_Down and self.completer():
            self._show_suggestions()
        else:
            super().keyPressEvent(event)

    def _suggest(self, suggestions: Sequence[str]) -> None:
        completer = QCompleter(list(suggestions), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(completer)
        opener = self.addAction(icon("chevron"), QLineEdit.ActionPosition.TrailingPosition)
        opener.setToolTip(tr("Choose from a list (Down)"))
        opener.triggered.connect(self._show_suggestions)

    def _show_suggestions(self) -> None:
        self.setFocus()
        self.completer().setCompletionPrefix("")
        self.completer().complete()

    def _toggle_blank(self) -> None:
        self._blanks_all = not (self._blanks_all or self.text())
        self.setPlaceholderText(tr("Blank for all") if self._blanks_all else tr("Mixed"))
        self.clear()
        self._mark()

    def _mark(self) -> None:
        restyle(self, "active" if self.is_touched else "")

    def _check(self) -> None:
        try:
            touched({"": self})
        except MistypedError:
            restyle(self, "wrong")


def touched(boxes: Mapping[str, Box]) -> dict[str, Any]:
    """The values that staff changed. Raises `MistypedError`."""
    return {name: box.value() for name, box in boxes.items() if box.is_touched}
