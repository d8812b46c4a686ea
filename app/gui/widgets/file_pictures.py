"""Small pictures of files that are not in the catalogue yet."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject

from app.gui.widgets.lazy_pictures import LazyPictures
from descriptors.pictures.picture import NEUTRAL_GREY, Pixels, on_neutral_grey
from descriptors.pictures.reading import UnreadablePictureError, read_picture

AREA = 160 * 160


class FilePictures(LazyPictures[Path]):
    def __init__(self, parent: QObject, area: int = AREA) -> None:
        super().__init__(self._read, parent)
        self._area = area
        self.troubles: dict[Path, str] = {}
        """Why a file cannot be read, once that has been tried."""

    def forget(self) -> None:
        super().forget()
        self.troubles.clear()

    def _read(self, file: Path) -> Pixels:
        try:
            return on_neutral_grey(read_picture(file, area=self._area))
        except UnreadablePictureError as error:
            self.troubles[file] = str(error)
            return np.full((1, 1, 3), NEUTRAL_GREY, np.uint8)
