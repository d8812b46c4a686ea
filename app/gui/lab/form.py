"""What to study, on which pictures, and how."""

from dataclasses import replace
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from app.gui.lab.fields import LabelledFields, NumberBox, choice_of
from app.gui.lab.method_list import MethodList
from app.gui.memory import recall, remember
from app.gui.widgets.files import choose_folder
from app.gui.widgets.text import Label, link_button, plain_tip
from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.reduction import Reduction
from index.studies.plan import MOST_PICTURES, MOST_REPEATS, PICTURES, StudyKind, StudyPlan
from index.studies.study import Study

CATALOGUE, ANOTHER, EVERY = "catalogue", "another", "every"


class PlanForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kind = choice_of(tr("Study"), {kind.value: kind.label for kind in StudyKind})
        self.source = choice_of(tr("Pictures"), {CATALOGUE: tr("This catalogue"), ANOTHER: tr("Choose a folder…")})
        self.methods = MethodList()
        self.quarters = QCheckBox(tr("Cut each picture into &quarters"))
        self.quarters.setToolTip(tr("For one picture a class: its four quarters are then that class's pictures."))
        self.each_picture = QCheckBox(tr("Each picture is a &class"))
        self.train = NumberBox(tr("Train on"), 0, 5000, tr("How many of each class are known. The rest are tested"))
        self.repeats = NumberBox(tr("Splits"), 0, MOST_REPEATS, tr("How often to draw other pictures to test"))
        self.pictures = NumberBox(tr("At most"), 2, MOST_PICTURES, tr("How many pictures are drawn at random"))
        self.pictures.setSuffix(tr(" pictures"))
        self.pictures.setValue(PICTURES)
        reductions = {"": tr("None"), **{each.value: each.label for each in Reduction}, EVERY: tr("All five")}
        self.reduction = choice_of(tr("Reduce"), reductions, tr("Boil each picture's numbers down to fewer first"))
        self.keep = NumberBox(tr("Attributes to keep"), 0, 5000, tr("Attributes to keep. Usually the classes less one"))
        classifiers = {"": tr("By distance"), **{each.value: each.label for each in Classifier}, EVERY: tr("All four")}
        self.classifier = choice_of(tr("Classify"), classifiers, tr("Take the nearest picture, or train a classifier"))
        self.seed = NumberBox(tr("Seed"), 0, 2**31 - 1, tr("The same seed gives the same figures"))
        self.keep.setSpecialValueText(tr("Usual"))
        self.keep.setPrefix(tr("to "))
        self.more = link_button(tr("More options"))
        self._has_more = False
        self._about = Label(role="quiet")
        self._about.setWordWrap(True)
        self._folder: Path | None = None
        self._rows: dict[QWidget | QHBoxLayout, set[StudyKind]] = {}
        self._lay_out()

        if (last := recall("lab/folder", "")) and Path(last).is_dir():
            self._list_folder(Path(last))
        self.source.currentIndexChanged.connect(self._follow_source)
        self.source.activated.connect(self._ask_for_folder)
        for box in (self.kind, self.reduction, self.classifier):
            box.currentIndexChanged.connect(self._refresh)
        self.train.valueChanged.connect(self._refresh)
        self.more.clicked.connect(self._show_more)
        self.quarters.toggled.connect(self._refresh)
        self.methods.changed.connect(self.changed)
        self._refresh()

    @property
    def is_complete(self) -> bool:
        plan = self.plan()
        return plan.kind is StudyKind.SEPARABILITY or bool(plan.methods or plan.vector_files)

    def plan(self) -> StudyPlan:
        kind = StudyKind(self.kind.currentData())
        reduction, classifier = self.reduction.currentData(), self.classifier.currentData()
        return StudyPlan(
            kind=kind,
            folder=self._folder,
            methods=self.methods.ticked(),
            seed=self.seed.value(),
            quarters=kind is StudyKind.ACCURACY and self.quarters.isChecked(),
            train=self.train.value() or None,
            repeats=self.repeats.value() or None,
            reductions=[each for each in Reduction if reduction in (each, EVERY)],
            classifiers=[each for each in Classifier if classifier in (each, EVERY)],
            keep=self.keep.value() or None,
            vector_files=self.methods.files() if kind is StudyKind.ACCURACY else [],
            vector_distance=self.methods.file_distance,
            pictures=self.pictures.value(),
            each_picture=kind is StudyKind.SEPARABILITY and self.each_picture.isChecked(),
        )

    def choose_folder(self, folder: Path) -> None:
        remember("lab/folder", str(folder))
        self.source.setCurrentIndex(self._list_folder(folder))

    def restore(self, study: Study) -> None:
        """All but its folder, which a study does not record the place of."""
        settings = study["settings"]
        for box, values in (
            (self.kind, [study["findings"]["kind"]]),
            (self.reduction, settings["reductions"]),
            (self.classifier, settings["classifiers"]),
        ):
            box.setCurrentIndex(box.findData(EVERY if len(values) > 1 else "".join(values)))
        if settings["folder"] is None or self.source.findText(settings["folder"]) >= 0:
            self.source.setCurrentIndex(self.source.findText(settings["folder"]) if settings["folder"] else 0)
        if settings["methods"]:
            self.methods.tick_only(settings["methods"])
        self.quarters.setChecked(settings["quarters"])
        self.each_picture.setChecked(settings["each_picture"])
        self.train.setValue(settings["train"] or 0)
        self.repeats.setValue(0 if str(settings["repeats"]) == self.repeats.specialValueText() else settings["repeats"])
        self.keep.setValue(settings["keep"] or 0)
        self.pictures.setValue(settings["pictures"])
        self.seed.setValue(settings["seed"])
        # Nothing that changes the figures may be out of sight.
        if self.repeats.value() or any(settings.get(key) for key in ("train", "reductions", "classifiers", "seed")):
            self._show_more()

    def _lay_out(self) -> None:
        top, self._options = LabelledFields(), LabelledFields()
        top.add(tr("S&tudy"), self.kind)
        top.add(tr("&Pictures"), self.source)
        reducing = QHBoxLayout()
        reducing.addWidget(self.reduction, stretch=3)
        reducing.addWidget(self.keep, stretch=2)
        for field, kind in ((self.quarters, StudyKind.ACCURACY), (self.each_picture, StudyKind.SEPARABILITY)):
            self._options.addRow(field)
            self._rows[field] = {kind}
        self._add_row(tr("At most"), self.pictures, StudyKind.ROBUSTNESS)
        self._everyday = set(self._rows)
        for number in (self.train, self.repeats):
            self._add_row(number.accessibleName(), number, StudyKind.ACCURACY)
        self._options.add(tr("Reduce"), self.reduction, reducing)
        self._rows[reducing] = {StudyKind.ACCURACY}
        self._add_row(tr("Classify"), self.classifier, StudyKind.ACCURACY)
        self._add_row(tr("Seed"), self.seed, *StudyKind)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self._about)
        column.addWidget(self.methods, stretch=1)
        column.addLayout(self._options)
        column.addWidget(self.more, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addStretch()

    def _show_more(self) -> None:
        self._has_more = True
        self._refresh()
        if self.more.hasFocus():
            (self.train if self.train.isVisible() else self.seed).setFocus()
        self.more.hide()

    def _add_row(self, label: str, field: QWidget, *kinds: StudyKind) -> None:
        self._options.add(label, field)
        self._rows[field] = set(kinds)

    def _list_folder(self, folder: Path) -> int:
        if self.source.findData(str(folder)) < 0:
            self.source.insertItem(1, folder.name or str(folder), str(folder))
            self.source.setItemData(1, plain_tip(str(folder)), Qt.ItemDataRole.ToolTipRole)
        return self.source.findData(str(folder))

    def _follow_source(self) -> None:
        if (chosen := self.source.currentData()) != ANOTHER:
            self._folder = None if chosen == CATALOGUE else Path(chosen)
            self._refresh()

    def _ask_for_folder(self) -> None:
        if self.source.currentData() == ANOTHER:
            self.source.setCurrentIndex(self._list_folder(self._folder) if self._folder else 0)
            if folder := choose_folder(self, tr("Choose a folder of classes"), "studies"):
                self.choose_folder(folder)

    def _refresh(self) -> None:
        plan = self.plan()
        for field, kinds in self._rows.items():
            self._options.setRowVisible(field, plan.kind in kinds and (self._has_more or field in self._everyday))
        self.methods.setVisible(plan.kind is not StudyKind.SEPARABILITY)
        self.methods.offer_files(plan.kind is StudyKind.ACCURACY)
        self.each_picture.setEnabled(plan.folder is not None)
        self.keep.setEnabled(bool(plan.reductions))
        self.train.setSpecialValueText(tr("Half") if plan.folder or plan.quarters else tr("All but one face"))
        self.repeats.setSpecialValueText(str(replace(plan, repeats=None).repeat_count))
        self._about.setText(_about(plan))
        self.changed.emit()


def _about(plan: StudyPlan) -> str:
    if plan.kind is StudyKind.ROBUSTNESS:
        return tr("Is a picture still recognised in other light, at an angle, or from further off?")
    if plan.kind is StudyKind.SEPARABILITY:
        return tr(
            "Which of eleven measures of texture tell two classes apart, and how few shades of grey do they need? A "
            "class is a product, or a subfolder."
        )
    if plan.quarters:
        return tr("How often does a quarter of a picture find another of its quarters?")
    if plan.folder:
        return tr("Each subfolder is a class, such as one material. How often is a picture put in its own?")
    return tr("Does one face of a product find the others?")
