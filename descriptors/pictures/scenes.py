"""Telling a room from a material: a material is much the same all over, and a room is not."""

import re
from pathlib import PurePath

import numpy as np
from anyascii import anyascii

from descriptors.pictures.copies import lab_square
from descriptors.pictures.picture import Picture

CELLS, CELL_SIDE = 8, 12
SMOOTH = 0.3
"""The slope, in L* a pixel, below which one cell is as smooth as another."""

ROOM_FROM = 7.0
NAMED_ROOM_FROM = 1.0
"""The unevenness that a picture named as a room still needs: a tile may be called Kitchen White."""
ROOM_NAMES = (
    r"amb|ambi[ae]n[a-z]*|(bath|bed|living)?room(s|set|scene|shot)?|bagno|bano|cocina|cucina|in.?situ"
    r"|install(ed|ation)?|interior|kitchen|lifestyle|living|milieu|render|scenes?|setting|vignette"
)
_ROOM_WORD = re.compile(rf"(?<![a-z])({ROOM_NAMES})(?![a-z])")


def unevenness(picture: Picture) -> float:
    """The product of three ways in which the cells of a grid differ. A bold marble or a decor lacks at least one."""
    import cv2

    side = CELLS * CELL_SIDE
    is_material = cv2.resize(picture.mask.astype(np.float32), (CELLS, CELLS), interpolation=cv2.INTER_AREA) > 0.99
    if is_material.mean() < 0.5:
        return 0.0  # A cut-out.
    lab = lab_square(picture.filled, side)
    slope = np.hypot(*np.gradient(lab[..., 0]))
    colours = lab.reshape(CELLS, CELL_SIDE, CELLS, CELL_SIDE, 3).mean(axis=(1, 3))[is_material]
    grains = np.median(slope.reshape(CELLS, CELL_SIDE, CELLS, CELL_SIDE), axis=(1, 3))[is_material]

    contrast = np.linalg.norm(colours - np.median(colours, axis=0), axis=1).mean()
    # Mixtures of a ground and two colours of vein lie in one plane of colour space. This is the spread out of it.
    variety = np.sqrt(max(np.linalg.eigvalsh(np.cov(colours.T))[0], 0))
    patchiness = np.log(grains + SMOOTH).std()
    return float(contrast * variety * patchiness)


def is_likely_room(how_uneven: float, file: PurePath) -> bool:
    """Whether a picture is uneven enough to be a room. Less will do if its file or folder is named as one."""
    return how_uneven >= (NAMED_ROOM_FROM if is_named_as_room(file) else ROOM_FROM)


def is_named_as_room(file: PurePath) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", anyascii(f"{file.parent.name} {file.stem}")).lower()
    return bool(_ROOM_WORD.search(words))
