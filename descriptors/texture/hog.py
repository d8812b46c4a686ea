"""Dalal and Triggs's histograms of oriented gradients, pooled over the picture."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.windows import Floats, trimmed, whole_windows

_CEILING = 0.2


def hog(picture: Picture, *, orientations: int, cell: int) -> NDArray[np.float64]:
    """Over the cells of all normalised blocks: the mean at each orientation, then the deviation at each.

    Returns (2 * orientations,) float64. Orientations are the gradient's, anticlockwise from the right through half a
    turn. After Dalal and Triggs (2005).
    """
    # The grid starts where the material does, so that a border that is left out does not shift it.
    picture = trimmed(picture)
    whole = whole_windows(picture, 2 * cell + 2)[::cell, ::cell]
    if not whole.any():
        return np.zeros(2 * orientations)
    cells = _cell_histograms(picture, orientations, cell)
    blocks = np.stack([cells[:-1, :-1], cells[:-1, 1:], cells[1:, :-1], cells[1:, 1:]], axis=2)[whole]
    normalised = _unit(_unit(blocks).clip(max=_CEILING))
    return np.concatenate([normalised.mean(axis=(0, 1)), normalised.std(axis=(0, 1))])


def hog_map(picture: Picture, *, orientations: int, cell: int) -> NDArray[np.intp]:
    """The orientation, numbered from one, of the strongest quarter of the gradients: (height - 2, width - 2) intp.

    The rest would show as noise, and are zero.
    """
    sizes, turns = _gradients(picture)
    counted = whole_windows(picture, 3) & (sizes > 0)
    if counted.any():
        counted &= sizes >= np.percentile(sizes[counted], 75)
    return np.where(counted, np.rint(turns * orientations).astype(np.intp) % orientations + 1, 0)


def _gradients(picture: Picture) -> tuple[Floats, Floats]:
    """The size and the orientation, in half turns, at each pixel but the outermost."""
    grey = picture.grey.astype(np.float32)
    right, up = grey[1:-1, 2:] - grey[1:-1, :-2], grey[:-2, 1:-1] - grey[2:, 1:-1]
    turns = np.arctan2(up, right) / np.float32(np.pi)
    return np.sqrt(right * right + up * up), turns - np.floor(turns)


def _cell_histograms(picture: Picture, orientations: int, cell: int) -> NDArray[np.float64]:
    """(rows, columns, orientations). Each pixel shares the size of its gradient between the two nearest bins."""
    sizes, turns = _gradients(picture)
    rows, columns = (length // cell for length in sizes.shape)
    sizes, places = sizes[: rows * cell, : columns * cell], turns[: rows * cell, : columns * cell] * orientations
    below = np.floor(places).clip(max=orientations - 1)
    cells = np.add.outer(np.arange(rows).repeat(cell) * columns, np.arange(columns).repeat(cell))
    bins, passed_on = (cells * orientations + below.astype(np.intp)).ravel(), sizes * (places - below)
    lower, upper = (
        np.bincount(bins, votes.ravel(), rows * columns * orientations).reshape(rows, columns, orientations)
        for votes in (sizes - passed_on, passed_on)
    )
    return np.asarray(lower + np.roll(upper, 1, axis=2), dtype=np.float64)


def _unit(blocks: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(blocks / np.sqrt(np.square(blocks).sum(axis=(1, 2), keepdims=True) + 1e-10))


HOG = Descriptor(
    name="hog",
    label=tr("Direction of the lines"),
    summary=tr("Which way the veins and edges run, so a turned sample differs; ignores colour and contrast."),
    family=Family.TEXTURE,
    length=18,
    compute=hog,
    parameters={"orientations": 9, "cell": 8},
    settings=Settings(
        {
            "orientations": WholeSetting(tr("Orientations"), 2, 36),
            "cell": WholeSetting(tr("Cell side in pixels"), 2, 32),
        },
        length_for=lambda parameters: 2 * parameters["orientations"],
    ),
    map=hog_map,
)
