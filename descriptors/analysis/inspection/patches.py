"""A surface as a grid of patches, each with its look to the network and its colours."""

from dataclasses import dataclass
from gettext import gettext as tr
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.analysis.inspection.surface import mirrored
from descriptors.learned.model import PATCH
from descriptors.pictures.picture import Mask, Picture, Pixels
from descriptors.pictures.reading import UnreadablePictureError

Floats = NDArray[np.float32]

DEPTHS = (6,)
PATCHES = 32 * 32
LEAST_ACROSS, MOST_ACROSS = 4, 256
LEAST_PATCHES = 48
TREND_DEGREE = 3


@dataclass(frozen=True, eq=False)
class SurfacePatches:
    is_material: Mask
    """The grid. `looks` and `colours` have a row for each true cell."""
    looks: Floats
    colours: Floats
    """The patches' colours less their median, since the light is unknown."""


def patches_of(picture: Picture) -> SurfacePatches:
    from descriptors.learned.network import tokens

    scale = sqrt(PATCHES / picture.mask.size)
    across, down = (min(max(round(side * scale), LEAST_ACROSS), MOST_ACROSS) for side in picture.size)
    coverage = Image.fromarray(picture.mask.astype(np.float32)).resize((across, down), Image.Resampling.BOX)
    is_material = np.asarray(coverage) > 0.5
    if is_material.sum() < LEAST_PATCHES:
        raise UnreadablePictureError(tr("there is too little material to judge"))
    size = across * PATCH, down * PATCH
    view = np.asarray(Image.fromarray(mirrored(picture)).resize(size, Image.Resampling.BICUBIC))
    # A token says where it is as well as what it sees. A second look, upside down, cancels much of that.
    both = np.array([tokens(view, DEPTHS)[0, 1:], tokens(view[::-1, ::-1], DEPTHS)[0, :0:-1]])
    looks = (both / np.linalg.norm(both, axis=-1, keepdims=True)).mean(axis=0)
    colours = _colours(view)[is_material]
    colours -= np.median(colours, 0)
    return SurfacePatches(is_material, _without_trend(looks[is_material.ravel()], is_material), colours)


def _without_trend(looks: Floats, is_material: Mask) -> Floats:
    """The looks less what changes smoothly across the picture, which is the light or the position, and no defect."""
    y, x = (np.argwhere(is_material) / is_material.shape * 2 - 1).T
    terms = np.array([x**i * y**j for i in range(TREND_DEGREE + 1) for j in range(TREND_DEGREE + 1 - i)], np.float32).T
    return np.asarray(looks - terms @ (np.linalg.pinv(terms) @ looks), np.float32)


def _colours(view: Pixels) -> Floats:
    """For each patch, in CIELAB: its darkest and lightest L, and its mean a and b."""
    import cv2

    lab = cv2.cvtColor(cv2.GaussianBlur(view.astype(np.float32) / 255, (0, 0), 1), cv2.COLOR_RGB2Lab)
    lightness, a, b = np.moveaxis(lab.reshape(len(view) // PATCH, PATCH, -1, PATCH, 3), -1, 0)
    within = 1, 3
    return np.dstack([lightness.min(within), lightness.max(within), a.mean(within), b.mean(within)]).astype(np.float32)
