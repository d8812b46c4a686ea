"""Small pictures of the photos that a sheet would bring. One that is still to be fetched has none."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from app.gui.widgets.lazy_pictures import LazyPictures
from app.gui.widgets.picture_view import draw_on_surround
from descriptors.pictures.picture import NEUTRAL_GREY, Pixels, on_neutral_grey
from descriptors.pictures.reading import UnreadablePictureError, read_picture
from index.model.errors import SheetError
from index.sheets.files.cells import CellPicture
from index.sheets.pictures.photos import NewPhoto

SIDE = 44
GAP = 3
MOST_SHOWN = 3


class Thumbnails(LazyPictures[Path | CellPicture]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(_read, parent)

    def strip(self, photos: Sequence[NewPhoto], pixel_ratio: float) -> QPixmap | None:
        """The first few side by side. Ask again on `arrived`."""
        if not (sources := [photo.source for photo in photos if not isinstance(photo.source, str)][:MOST_SHOWN]):
            return None
        strip = QPixmap(round(len(sources) * (SIDE + GAP) * pixel_ratio), round(SIDE * pixel_ratio))
        strip.setDevicePixelRatio(pixel_ratio)
        strip.fill(Qt.GlobalColor.transparent)
        with QPainter(strip) as painter:
            for at, source in enumerate(sources):
                draw_on_surround(painter, QRectF(at * (SIDE + GAP), 0, SIDE, SIDE), self.image(source))
        return strip


def _read(source: Path | CellPicture) -> Pixels:
    try:
        picture = read_picture(source if isinstance(source, Path) else source.read(), area=(2 * SIDE) ** 2)
    except (UnreadablePictureError, SheetError):
        return np.full((1, 1, 3), NEUTRAL_GREY, np.uint8)
    return on_neutral_grey(picture)
