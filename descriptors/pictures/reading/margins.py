"""Finding the material inside a white studio margin. When in doubt, everything is kept.

White alone proves nothing, since tiles and marble are white too. A margin is blank white on two opposite sides,
ends in abrupt straight edges, and surrounds something that is mostly not blank white. A narrow plain band from one
side to the other is a white tile's decoration; a plank that lies so has a grain.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from descriptors.pictures.picture import Mask, Pixels
from descriptors.pictures.reading.polygons import polygon_on_white

_WHITE = 250  # The least of any channel in a blank pixel.
_SPECKS = 0.02  # The share of a blank line that may be dust or compression noise.
_LEAST_STEP = 4  # Levels from one line to the next that make an edge.
_RINGING = 8  # Lines before an edge that JPEG disturbs.
_SHADOW = 0.08  # How far a soft shadow may reach, as a share of the picture's longer side.
_EVEN = 8  # The most that a shadow varies along a line, in levels between its quartiles.
_LEAST_SHARE = 0.06  # Of the picture's width and height; anything narrower may be a vein.
_LEAST_SIDE = 16
_MOST_BLANK_INSIDE = 0.25
_WIDEST_BAND = 0.32  # Of the picture. A plain tile three times as long as it is wide fills more of a square one.
_BAND_CELLS = 48, 8  # Along and across.
_PLAIN = 1.0  # The most that a band's cells typically differ along it, in levels.


def inside_white_margin(pixels: Pixels) -> Mask | None:
    """Which of the (height, width, 3) sRGB pixels are material, or None if there is no margin for certain."""
    if not any(_blank(ends).mean() >= 1 - _SPECKS for ends in (pixels[[0, -1]], pixels[:, [0, -1]])):
        return None
    blank = _blank(pixels)
    material = _rectangle(pixels, blank)
    if material is not None and blank[material].mean() <= _MOST_BLANK_INSIDE:
        return material
    surrounded = min(blank[[0, -1]].mean(), blank[:, [0, -1]].mean()) >= 1 - _SPECKS
    return polygon_on_white(pixels) if surrounded else None


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The rows and columns of the smallest box around the true pixels, of which there must be one."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def _blank(pixels: Pixels) -> Mask:
    return (pixels[..., 0] >= _WHITE) & (pixels[..., 1] >= _WHITE) & (pixels[..., 2] >= _WHITE)


def _rectangle(pixels: Pixels, blank: Mask) -> Mask | None:
    height, width = blank.shape
    marked = np.outer(blank.mean(axis=1) < 1 - _SPECKS, blank.mean(axis=0) < 1 - _SPECKS)
    if not marked.any():
        return None
    rows, columns = bounds(marked)
    reach = 2 * _RINGING + round(_SHADOW * max(height, width))
    across, down = pixels[:, columns], pixels[rows].swapaxes(0, 1)
    top, bottom = _edge(across, rows.start, reach), _edge(across[::-1], height - rows.stop, reach)
    left, right = _edge(down, columns.start, reach), _edge(down[::-1], width - columns.stop, reach)
    if not ((top and bottom) or (left and right)):
        return None
    if not (_is_broad(height - top - bottom, height) and _is_broad(width - left - right, width)):
        return None
    inside = pixels[top : height - bottom, left : width - right]
    if _is_band(inside, pixels) or _is_band(inside.swapaxes(0, 1), pixels.swapaxes(0, 1)):
        return None
    material = np.zeros_like(blank)
    material[top : height - bottom, left : width - right] = True
    return material


def _is_broad(length: int, whole: int) -> bool:
    return length >= max(_LEAST_SIDE, _LEAST_SHARE * whole)


def _is_band(inside: Pixels, whole: Pixels) -> bool:
    """Whether it is narrow, runs from the left side to the right, and is the same all the way."""
    if inside.shape[1] < whole.shape[1] or len(inside) > _WIDEST_BAND * len(whole):
        return False
    cells = np.asarray(Image.fromarray(inside).convert("F").resize(_BAND_CELLS, Image.Resampling.BOX))
    # Over a few cells, since the light may change slowly along it.
    return bool(np.median(np.abs(cells[:, 2:] - cells[:, :-2])) <= _PLAIN)


def _edge(lines: Pixels, band: int, reach: int) -> int:
    """How many of `lines` come before a straight edge, or 0 if none ends the `band` blank ones that lead."""
    if band < 2:
        return 0
    start = max(0, band - 3)
    # In grey, because JPEG smears colour across an edge.
    near = np.asarray(Image.fromarray(lines[start : band + reach]).convert("L"), dtype=np.int16)
    changes = np.diff(near, axis=0)
    steps, jolts = _along_whole_line(changes), _along_whole_line(np.diff(changes, axis=0, prepend=0))
    # A shadow deepens smoothly. An edge is a sudden step, or a sudden jolt where the material is as dark as its shadow.
    abrupt = np.flatnonzero(_is_sudden(steps) | _is_sudden(jolts))
    if not abrupt.size:
        return 0
    first = int(abrupt[0])
    strongest = first + int(steps[first : first + _RINGING].argmax())
    edge = (strongest if steps[strongest] >= 2 * steps[first] else first) + 1
    lower, upper = np.quantile(near[: max(1, edge - 2)], (0.25, 0.75), axis=1)
    if (upper - lower).max() > _EVEN:  # What would be dropped has a pattern, so it is no shadow.
        return 0
    return start + edge + _is_blended(near[edge - 1 : edge + 2])


def _along_whole_line(changes: NDArray[np.int16]) -> NDArray[np.float64]:
    """The change that three quarters of each line make, which is nothing where a vein's edge wanders across it."""
    return np.asarray(np.quantile(np.abs(changes), 0.25, axis=1), dtype=np.float64)


def _is_sudden(changes: NDArray[np.float64]) -> Mask:
    two_lines_before = np.pad(changes, (2, 0))[:-2]
    return np.greater_equal(changes, _LEAST_STEP + 2 * two_lines_before)


def _is_blended(lines: NDArray[np.int16]) -> bool:
    """Whether the middle of three lines is part margin and part material."""
    if len(lines) < 3:
        return False
    before, after = np.diff(np.median(lines, axis=1))
    return bool(before * after > 0 and abs(after) > abs(before) / 4)
