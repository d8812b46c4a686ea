"""The catalogue's photos for painting, loaded as they come into view."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from app.gui.widgets.lazy_pictures import LazyPictures
from app.gui.widgets.picture_view import PictureView
from app.service.shop import Shop
from descriptors.matching import Outline
from index.model.records import LARGE, SMALL, Original, Photo


class StockPictures(LazyPictures[tuple[Original, int]]):
    def __init__(self, shop: Shop, parent: QObject) -> None:
        super().__init__(lambda key: shop.thumbnail(*key), parent)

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
