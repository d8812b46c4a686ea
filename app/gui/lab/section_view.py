"""One section of a study: its table, plots or pictures, over a line that says how to read them."""

from gettext import gettext as tr

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.gui.lab.gallery import Gallery
from app.gui.lab.plot_view import PlotView
from app.gui.lab.table_view import TableView
from app.gui.widgets.choice import Choice
from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.reports.studies.sections import Section
from app.reports.studies.separability import pair_section
from descriptors.analysis.studies.findings import Separability


class Tab(QWidget):
    """Filled when it is first shown."""

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 8, 0, 0)

    def fill(self) -> None:
        raise NotImplementedError

    def explain(self, text: str) -> None:
        self.column.addWidget(label := Label(text, role="quiet"))
        label.setWordWrap(True)

    def add_choices(self, *choices: Choice) -> QHBoxLayout:
        self.column.addLayout(row := QHBoxLayout())
        for choice in choices:
            choice.setMaximumWidth(340)
            row.addWidget(choice)
        row.addStretch()
        return row

    def showEvent(self, event: QShowEvent) -> None:
        if not self.column.count():
            self.fill()


class SectionView(Tab):
    def __init__(self, section: Section, drawer: Worker) -> None:
        super().__init__()
        self._drawer = drawer
        self._section = section

    def fill(self) -> None:
        section = self._section
        if section.table:
            self.column.addWidget(TableView(section.title, section.table), stretch=1)
        if section.plots:
            self.column.addWidget(plots := PlotView(section.title, self._drawer), stretch=1)
            plots.show_plots(section.plots)
        if groups := section.pictures:
            gallery = Gallery(section.title)
            gallery.show_pictures(groups[0])
            if len(groups) > 1:
                self.add_choices(which := Choice(tr("Picture")))
                which.addItems([tr("Picture {}").format(number + 1) for number in range(len(groups))])
                which.currentIndexChanged.connect(lambda number: gallery.show_pictures(groups[number]))
            self.column.addWidget(gallery, stretch=1)
        self.explain(section.explanation)


class ClassPairView(Tab):
    """F against bits for two classes of the user's choosing."""

    def __init__(self, found: Separability, drawer: Worker) -> None:
        super().__init__()
        self._drawer = drawer
        self._found = found

    def fill(self) -> None:
        self.choices = Choice(tr("Class")), Choice(tr("Other class"))
        section = pair_section(self._found, (0, 1))
        assert section.table
        self.table = TableView(tr("F for this pair"), section.table)
        self.plot = PlotView(tr("F against bits"), self._drawer)
        self.plot.show_plots(section.plots)
        for number, choice in enumerate(self.choices):
            choice.addItems(self._found["classes"])
            choice.setCurrentIndex(number)
            choice.currentIndexChanged.connect(self._show_pair)
        self.add_choices(*self.choices)
        self.column.addLayout(sides := QHBoxLayout(), stretch=1)
        sides.addWidget(self.table, stretch=6)
        sides.addWidget(self.plot, stretch=5)
        self.explain(section.explanation)

    def _show_pair(self) -> None:
        section = pair_section(self._found, (self.choices[0].currentIndex(), self.choices[1].currentIndex()))
        assert section.table
        self.table.show_rows(section.table.rows)
        self.plot.show_plots(section.plots)
