"""Running a grey descriptor on each band of a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.pictures.channels import grey_pictures
from descriptors.pictures.picture import Picture


@dataclass(frozen=True)
class OnEachBand:
    compute: Callable[..., NDArray[np.floating]]

    def __call__(self, picture: Picture, **parameters: Any) -> NDArray[np.floating]:
        return np.concatenate([self.compute(band, **parameters) for band in grey_pictures(picture)])
