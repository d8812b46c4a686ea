"""One picture, beside what each per-pixel descriptor finds in it."""

from gettext import gettext as tr
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.gui.lab.gallery import Gallery
from app.gui.widgets.activity import Activity
from app.gui.widgets.dialog import Dialog
from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.reports.studies.robustness import map_explanation
from app.reports.studies.sections import Captioned
from descriptors.analysis.studies.robustness import map_of
from descriptors.analysis.studies.thumbnails import thumbnail
from descriptors.descriptor import Descriptor
from descriptors.pictures.picture import COLOUR_BANDS
from descriptors.pictures.reading.multiband import read_any_bands
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import Task, each_with_progress

SIDE, SHOWN_SIDE = 512, 260


class MapsDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent, tr("Maps of {}").format(path.name))
        self.gallery = Gallery(tr("Maps"), SHOWN_SIDE)
        worker = Worker(self)
        self.column.addWidget(self.gallery)
        self.column.addWidget(Label(map_explanation(), role="quiet"))
        self.foot.addWidget(Activity(worker))
        self.foot.addStretch()
        self.ask_for_size(1160, 800)
        worker.run(_maps(path), self.gallery.show_pictures, self.complain)


def _maps(path: Path) -> Task[list[Captioned]]:
    picture = read_any_bands(path).working

    def mapped(descriptor: Descriptor) -> Captioned:
        return Captioned(f"{descriptor.label}\n{descriptor.name}", map_of(descriptor, picture, SIDE))

    able = [each for each in DESCRIPTORS.values() if each.map and (each.is_grey or picture.bands == COLOUR_BANDS)]
    maps = yield from each_with_progress(tr("Mapping"), mapped, able)
    return [Captioned(tr("Picture"), thumbnail(picture, SIDE)), *maps]
