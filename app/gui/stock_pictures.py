"""The catalogue's photos for painting, loaded as they come into view."""

from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from app.gui.widgets.picture_view import PictureView, as_image
from app.gui.worker import Worker, as_task
from descriptors.matching import Outline
from descriptors.pictures.picture import Pixels
from index.model.records import Original, Photo
from index.store.thumbnails import LARGE, SMALL, Thumbnails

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


class StockPictures(LazyPictures[tuple[Original, int]]):
    def __init__(self, thumbnails: Thumbnails, parent: QObject) -> None:
        super().__init__(lambda key: thumbnails.get(*key), parent)

    def get(self, photo: Photo | None, size: int = SMALL) -> QImage:
        """Until it has loaded, a smaller one or a null image. Ask again on `arrived`."""
        if photo is None:
            return QImage()
        image = self.image((photo.original, size))
        return self.get(photo) if image.isNull() and size > SMALL else image


class StockView(PictureView):
    """Shows one of the catalogue's photos as soon as it has loaded."""

    def __init__(self, pictures: StockPictures) -> None:
        super().__init__()
        self._pictures = pictures
        self.photo: Photo | None = None
        pictures.arrived.connect(self.update)

    def show_photo(self, photo: Photo | None, outline: Outline | None = None) -> None:
        self.photo, self.outline = photo, outline
        self.update()

    def image_to_paint(self) -> QImage:
        longest = max(self.width(), self.height()) * self.devicePixelRatioF()
        return self._pictures.get(self.photo, SMALL if longest <= SMALL else LARGE)
