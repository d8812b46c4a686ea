"""What Match compares by: the last choice, a new default of the catalogue's, or a stand-in while a model is missing."""

from contextlib import suppress
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QObject

from app.gui.memory import recall, remember
from app.gui.session import Session
from app.gui.widgets.banner import Banner
from app.gui.widgets.method_picker import MethodPicker
from app.service.matching import default_method
from descriptors.methods import Method
from descriptors.registry import DEFAULT, WITHOUT_MODEL, named


class MethodMemory(QObject):
    def __init__(self, session: Session, picker: MethodPicker, banner: Banner) -> None:
        super().__init__(picker)
        self._shop, self._picker, self._banner = session.shop, picker, banner
        self._recall()
        picker.changed.connect(self._remember)
        picker.changed.connect(banner.hide)
        session.changed.connect(self._follow_default)
        self._follow_default()

    def do_without_model(self, reason: str) -> None:
        wanted = self._picker.descriptor
        instead = tr("Comparing by “{}” for now, which is far less accurate.").format(WITHOUT_MODEL.label)
        self._picker.choose(WITHOUT_MODEL)
        # The next start tries the better one again.
        remember("match/descriptor", wanted.name)
        remember("match/distance", "")
        self._banner.say(f"{instead} {reason}", tr("Try again"), partial(self._picker.choose, wanted))

    def _recall(self) -> None:
        with suppress(ValueError):
            descriptor = named(recall("match/descriptor", ""))
            distances = {distance.value: distance for distance in descriptor.distances}
            self._picker.choose(descriptor, distances.get(recall("match/distance", "")))

    def _remember(self) -> None:
        remember("match/descriptor", self._picker.descriptor.name)
        remember("match/distance", self._picker.distance)

    def _follow_default(self) -> None:
        """A new default replaces the remembered choice once. Staff may then choose otherwise."""
        default = default_method(self._shop)
        if default.name != recall("match/default", Method.named(DEFAULT.name).name):
            remember("match/default", default.name)
            self._picker.choose(*default)
