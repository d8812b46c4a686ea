"""The rotation-invariant coordinated clusters representation: binary patterns under one threshold."""

from gettext import gettext as tr
from math import ceil

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import level_counts
from descriptors.pictures.picture import Picture
from descriptors.settings import OneOf, Settings
from descriptors.texture.rings import SETTINGS, class_count, ring_of, shares
from descriptors.texture.windows import whole_windows


def ccr(picture: Picture, *, points: int, radius: float, threshold: str = "median") -> NDArray[np.float64]:
    """The share of pixels in each class of ring: first about dark centres, then about light ones.

    Returns (2 * class_count(points),) float64. See González et al. (2013).
    """
    ring, level = ring_of(points, radius), _THRESHOLDS[threshold](picture)
    codes = ring.codes(picture.grey, np.full_like(picture.grey, level))
    whole, light = whole_windows(picture, ring.side), ring.centres(picture.grey) >= level
    return shares(np.concatenate([ring.class_counts(codes, whole & half) for half in (~light, light)]))


def ccr_map(picture: Picture, *, points: int, radius: float, threshold: str) -> NDArray[np.intp]:
    """Each pixel's bin in `ccr`, as intp laid out as `whole_windows` is."""
    ring, level = ring_of(points, radius), _THRESHOLDS[threshold](picture)
    classes = ring.classes[ring.codes(picture.grey, np.full_like(picture.grey, level))]
    return np.asarray(classes + class_count(points) * (ring.centres(picture.grey) >= level))


def halving_level(picture: Picture) -> int:
    """The grey level, of those in the material, that has the nearest to half of the material below it."""
    (counts,) = level_counts(picture, picture.grey)
    levels = np.flatnonzero(counts)
    below = (counts.cumsum() - counts)[levels]
    return int(levels[np.abs(2 * below - counts.sum()).argmin()])


def _mean_level(picture: Picture) -> int:
    return ceil(float(picture.grey[picture.mask].mean()))


def _otsu_level(picture: Picture) -> int:
    import cv2

    lightest_dark, _ = cv2.threshold(picture.grey[picture.mask][None], 0, 1, cv2.THRESH_OTSU)
    return int(lightest_dark) + 1


_THRESHOLDS = {"median": halving_level, "mean": _mean_level, "otsu": _otsu_level}

CCR = Descriptor(
    name="ccr",
    label=tr("Light and dark patches"),
    summary=tr("How the lighter and darker halves of the surface interlock; ignores colour and contrast."),
    family=Family.TEXTURE,
    length=72,
    compute=ccr,
    parameters={"points": 8, "radius": 1, "threshold": "median"},
    settings=Settings(
        {**SETTINGS, "threshold": OneOf(tr("Thresholding method"), tuple(_THRESHOLDS))},
        length_for=lambda chosen: 2 * class_count(chosen["points"]),
        added_later=("threshold",),
    ),
    map=ccr_map,
)
