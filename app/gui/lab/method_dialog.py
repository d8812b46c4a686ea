"""Adding a row to the list of what to try: a descriptor with other settings, or a file of vectors."""

from collections.abc import Callable, Iterable
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.gui.lab.fields import LabelledFields, choice_of
from app.gui.widgets.actions import literal
from app.gui.widgets.choice import Choice
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.widgets.text import Label
from descriptors.distances import Distance
from descriptors.methods import Method
from descriptors.settings import written
from descriptors.variants import bands_of, per_channel, plain_of, varied


class MethodDialog(Dialog):
    def __init__(self, parent: QWidget, method: Method, then: Callable[[Method], object]) -> None:
        descriptor = method.descriptor
        super().__init__(parent, plain_of(descriptor).label, tr("Add to the study"))
        self._plain = plain_of(descriptor)
        self._then = then
        self.fields = {key: QLineEdit(written(descriptor.parameters[key])) for key in descriptor.settings}
        self.distance = _distances(descriptor.distances, method.distance)
        self.per_channel = QCheckBox(tr("Run it on each &colour or band separately"))
        self.per_channel.setChecked(bool(bands_of(descriptor)))

        self.column.addWidget(paragraph(descriptor.summary, "quiet"))
        self.column.addLayout(form := LabelledFields())
        for key, setting in descriptor.settings.items():
            self.fields[key].setAccessibleName(setting.label)
            form.add(literal(setting.label), self.fields[key])
            form.addRow("", Label(tr("Takes {}.").format(setting.allowed), role="quiet"))
        form.add(tr("&Compare with"), self.distance)
        self.column.addWidget(self.per_channel)
        self.per_channel.setVisible(descriptor.is_grey)

    def accept(self) -> None:
        try:
            descriptor = varied(self._plain, **{key: field.text().strip() for key, field in self.fields.items()})
            if self.per_channel.isChecked():
                descriptor = per_channel(descriptor)
        except ValueError as error:
            self.complain(str(error))
        else:
            self._then(Method(descriptor, Distance(self.distance.currentData())))
            super().accept()


class VectorsDialog(Dialog):
    def __init__(
        self, parent: QWidget, path: Path, distance: Distance, then: Callable[[Path, Distance], object]
    ) -> None:
        super().__init__(parent, path.name, tr("Add to the study"))
        self.distance = _distances(Distance, distance)
        advice = tr("Each line has a picture's file name, then its numbers. All such files share one distance.")
        self.column.addWidget(paragraph(advice, "quiet"))
        self.column.addLayout(form := LabelledFields())
        form.add(tr("&Compare with"), self.distance)
        self.accepted.connect(lambda: then(path, Distance(self.distance.currentData())))


def _distances(offered: Iterable[Distance], chosen: Distance) -> Choice:
    tip = tr("How the gap between two pictures' numbers is measured.")
    box = choice_of(tr("Distance"), {each.value: each.label for each in offered}, tip)
    box.setCurrentIndex(box.findData(chosen.value))
    return box
