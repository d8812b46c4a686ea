"""Pictures that load off the interface thread, as they come into view."""

from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from app.gui.worker import Worker, as_task
from app.reports.drawing import as_image
from descriptors.pictures.picture import Pixels

BYTES_KEPT = 64_000_000
WISHES_KEPT = 150
Key = TypeVar("Key")


class LazyPictures(QObject, Generic[Key]):
    arrived = Signal()

    def __init__(self, load: Callable[[Key], Pixels], parent: QObject) -> None:
        super().__init__(parent)
        self._load = load
        self._loaded: OrderedDict[Key, QImage] = OrderedDict()
        self._wanted: deque[Key] = deque(maxlen=WISHES_KEPT)
        self._loader = Worker(self)
        self._loader.idle.connect(self._load_next)

    def image(self, key: Key) -> QImage:
        """A null image until it has loaded. Ask again on `arrived`."""
        if key in self._loaded:
            self._loaded.move_to_end(key)
        elif key not in self._wanted:
            self._wanted.append(key)
            self._load_next()
        return self._loaded.get(key, QImage())

    def forget(self) -> None:
        self._loader.cancel()
        self._wanted.clear()
        self._loaded.clear()

    def _load_next(self) -> None:
        if self._wanted and not self._loader.is_busy:
            # The latest wish first: earlier ones may have scrolled away.
            key = self._wanted.pop()
            self._loaded[key] = QImage()
            self._loader.run(as_task(lambda: as_image(self._load(key))), partial(self._keep, key))

    def _keep(self, key: Key, image: QImage) -> None:
        self._loaded[key] = image
        while sum(kept.sizeInBytes() for kept in self._loaded.values()) > BYTES_KEPT:
            self._loaded.popitem(last=False)
        self.arrived.emit()
