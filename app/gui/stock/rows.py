"""The editor's two lists: batches, and the shop's own fields."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from gettext import gettext as tr
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QVBoxLayout, QWidget

from app.gui.stock.boxes import DAY, QUANTITY, TEXT, Box, MistypedError, touched
from app.gui.theme import icon
from app.gui.widgets.text import Label
from index.model.edits import MIXED, BatchEdit, Mixed
from index.model.records import Batch
from index.model.text import fold

Seen = TypeVar("Seen")


@dataclass
class FormRow(Generic[Seen]):
    seen: Seen | None
    """None for a row that staff added."""
    boxes: dict[str, Box]
    remove: QPushButton
    is_removed: bool = False


class EditableRows(QWidget, Generic[Seen]):
    """Boxes under headings, with buttons to add and remove rows."""

    def __init__(self, title: str, headings: Mapping[str, int], add: str, remove: str) -> None:
        """`headings` gives each its share of the width."""
        super().__init__()
        self.rows: list[FormRow[Seen]] = []
        self.title = Label(title, role="strong")
        self.add_button = QPushButton(add, autoDefault=False)
        self.add_button.setProperty("role", "link")
        self._remove = remove
        self._headings = [Label(text, role="quiet") for text in headings]
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        for column, (label, share) in enumerate(zip(self._headings, headings.values(), strict=True)):
            self._grid.addWidget(label, 0, column)
            self._grid.setColumnStretch(column, share)
            label.hide()

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(self.title)
        layout.addLayout(self._grid)
        layout.addWidget(self.add_button, alignment=Qt.AlignmentFlag.AlignLeft)
        self.add_button.clicked.connect(self._add_blank)

    def blank_boxes(self) -> dict[str, Box]:
        raise NotImplementedError

    def add(self, seen: Seen | None, boxes: dict[str, Box]) -> FormRow[Seen]:
        remove = QPushButton(icon("cross"), "", autoDefault=False)
        remove.setProperty("role", "link")
        remove.setAccessibleName(self._remove)
        remove.setToolTip(self._remove)
        previous: QWidget = self.rows[-1].remove if self.rows else self.add_button
        self.rows.append(row := FormRow(seen, boxes, remove))
        for column, widget in enumerate([*boxes.values(), remove]):
            self._grid.addWidget(widget, len(self.rows), column)
            QWidget.setTabOrder(previous, widget)
            previous = widget
        QWidget.setTabOrder(remove, self.add_button)
        remove.clicked.connect(partial(self._take_away, row))
        self._show_headings()
        return row

    def showEvent(self, event: QShowEvent) -> None:
        # An order set before the widget has its window does not last.
        if self.rows:
            QWidget.setTabOrder(self.rows[-1].remove, self.add_button)

    def _add_blank(self) -> None:
        first = next(iter(self.add(None, self.blank_boxes()).boxes.values()))
        first.show()
        first.setFocus()

    def _take_away(self, row: FormRow[Seen]) -> None:
        row.is_removed = True
        self.add_button.setFocus()
        for widget in (*row.boxes.values(), row.remove):
            widget.hide()
        self._show_headings()

    def _show_headings(self) -> None:
        for label in self._headings:
            label.setVisible(not all(row.is_removed for row in self.rows))


class BatchRows(EditableRows[Batch]):
    def __init__(self, title: str, batches: Sequence[Batch] = ()) -> None:
        self._columns = {
            "shade": (tr("Shade"), TEXT),
            "calibre": (tr("Calibre"), TEXT),
            "quantity": (tr("Quantity"), QUANTITY),
            "location": (tr("Location"), TEXT),
            "counted_on": (tr("Counted on"), DAY),
        }
        super().__init__(title, {name: 1 for name, _ in self._columns.values()}, tr("Add a batch"), tr("Remove batch"))
        for batch in batches:
            self.add(batch, self._boxes(asdict(batch)))

    def stand_for_all(self, values: Mapping[str, Any]) -> dict[str, Box]:
        """Become a single row, for every batch of several products."""
        row = self.add(None, self._boxes(values))
        row.remove.hide()
        self.add_button.hide()
        return row.boxes

    def blank_boxes(self) -> dict[str, Box]:
        boxes = self._boxes({})
        boxes["counted_on"].setPlaceholderText(tr("Today"))
        return boxes

    def edits(self) -> list[BatchEdit]:
        return [BatchEdit(row.seen, None if row.is_removed else touched(row.boxes)) for row in self.rows]

    def _boxes(self, values: Mapping[str, Any]) -> dict[str, Box]:
        boxes = {column: Box(name, kind, values.get(column)) for column, (name, kind) in self._columns.items()}
        boxes["counted_on"].setToolTip(tr("Year-month-day. A changed quantity takes today's date unless you give one."))
        return boxes


class FieldRows(EditableRows[str]):
    def __init__(self, fields: Mapping[str, str | Mixed]) -> None:
        headings = {tr("Heading"): 1, tr("Value"): 3}
        super().__init__(tr("Other fields"), headings, tr("Add a field"), tr("Remove field"))
        for heading, text in fields.items():
            boxes = {"heading": Box(tr("Heading"), value=heading), "text": Box(heading, value=text)}
            # Under a new heading, each product would need a value of its own.
            boxes["heading"].setEnabled(text is not MIXED)
            self.add(heading, boxes)

    def blank_boxes(self) -> dict[str, Box]:
        return {"heading": Box(tr("Heading")), "text": Box(tr("Value"))}

    def edits(self) -> dict[str, str | None]:
        renamed = [row for row in self.rows if row.is_removed or row.boxes["heading"].is_touched]
        edits: dict[str, str | None] = {row.seen: None for row in renamed if row.seen is not None}
        used = {fold(row.seen) for row in self.rows if row.seen is not None and row.seen not in edits}
        for row in self.rows:
            heading, text = row.boxes["heading"], row.boxes["text"]
            if row.is_removed or not touched(row.boxes):
                continue
            if not heading.value():
                raise MistypedError(heading, tr("Type one, or remove the field."))
            if heading.is_touched and fold(heading.value()) in used:
                raise MistypedError(heading, tr("There is a field called {} already.").format(heading.value()))
            used.add(fold(heading.value()))
            edits[row.seen if row.seen and not heading.is_touched else heading.value()] = text.value()
        return edits
