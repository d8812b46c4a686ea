"""Running a grey descriptor on each band of a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.pictures.picture import Picture

MOST_BANDS = 64


def grey_pictures(picture: Picture) -> list[Picture]:
    """Each band as a picture of its own."""
    return [Picture(picture.pixels[..., band, None], picture.mask) for band in range(picture.bands)]


@dataclass(frozen=True)
class OnEachBand:
    compute: Callable[..., NDArray[np.floating]]

    def __call__(self, picture: Picture, **parameters: Any) -> NDArray[np.floating]:
        return np.concatenate([self.compute(band, **parameters) for band in grey_pictures(picture)])
