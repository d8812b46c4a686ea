"""The six features that Tamura, Mori and Yamawaki matched to what people see."""

from gettext import gettext as tr
from itertools import product

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import level_counts
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.windows import square_sums, trimmed, whole_windows

_BINS = 16
_NO_EDGE = -1


def tamura(picture: Picture, *, scales: int, threshold: int, distance: int) -> NDArray[np.float64]:
    """Coarseness, contrast, directionality, line-likeness, regularity and roughness: (6,) float64, each about 0..1.

    After Tamura, Mori and Yamawaki (1978).
    """

    def first_four(part: Picture) -> list[float]:
        edges = edge_directions(part, threshold)
        return [
            coarseness(part, scales) / 2**scales,
            contrast(part) / 64,
            directionality(np.bincount(edges[edges != _NO_EDGE], minlength=_BINS)),
            (1 + line_likeness(edges, distance)) / 2,
        ]

    overall, quarters = first_four(picture), [first_four(quarter) for quarter in _quarters(picture)]
    regularity = max(0, 1 - np.std(quarters, axis=0).sum()) if quarters else 1
    return np.array([*overall, regularity, (overall[0] + overall[1]) / 2])


def coarseness(picture: Picture, scales: int) -> float:
    """The mean, over the corners between pixels, of the side of the squares that differ most across each corner.

    A side competes wherever its squares are all material, and the smaller wins a tie.
    """
    greatest = np.full(np.add(picture.mask.shape, 1), -1, dtype=np.float32)
    best = np.zeros(greatest.shape, dtype=np.uint8)
    for side in (2 << scale for scale in range(scales)):
        whole = whole_windows(picture, 2 * side)
        if not whole.any():
            break
        sums, middle, corners = square_sums(picture.grey, side), np.s_[side // 2 : -side // 2], np.s_[side:-side]
        across, down = sums[middle, side:] - sums[middle, :-side], sums[side:, middle] - sums[:-side, middle]
        difference = np.maximum(abs(across), abs(down)) / side**2
        wins = whole & (difference > greatest[corners, corners])
        np.maximum(best[corners, corners], wins * np.uint8(side), out=best[corners, corners])
        # Where this side does not fit no larger one will, so what is recorded there cannot matter.
        np.maximum(greatest[corners, corners], difference, out=greatest[corners, corners])
    return float(best.sum() / max(1, int(np.count_nonzero(best))))


def contrast(picture: Picture) -> float:
    """The deviation of the grey over the fourth root of its kurtosis."""
    (counts,) = level_counts(picture, picture.grey)
    offsets = np.arange(256) - np.average(np.arange(256), weights=counts)
    variance, fourth = (np.average(offsets**power, weights=counts) for power in (2, 4))
    return float(variance / fourth**0.25) if variance else 0.0


def edge_directions(picture: Picture, threshold: int) -> NDArray[np.int8]:
    """Which way the edge runs at each pixel but the outermost: (height - 2, width - 2) int8.

    Directions are in 16ths of a half turn anticlockwise, and -1 means no edge.
    """
    grey = picture.grey.astype(np.float32)
    columns, rows = grey[:-2] + grey[1:-1] + grey[2:], grey[:, :-2] + grey[:, 1:-1] + grey[:, 2:]
    right, up = columns[:, 2:] - columns[:, :-2], rows[:-2] - rows[2:]
    directions = (np.rint(np.arctan2(up, right) * (_BINS / np.pi)).astype(np.int8) + _BINS // 2) % _BINS
    strong = whole_windows(picture, 3) & (abs(right) + abs(up) >= 2 * threshold)
    return np.where(strong, directions, np.int8(_NO_EDGE))


def directionality(counts: NDArray[np.intp]) -> float:
    """How sharp the one or two peaks of a histogram of directions are: 1 for single bins, 0 for an even spread."""
    if not counts.any():
        return 0.0
    counts = np.roll(counts, -counts.argmax())
    seconds = [
        peak
        for peak in range(2, _BINS - 1)
        if counts[peak] > max(0.2 * counts[0], 2 * counts[1:peak].min(), 2 * counts[peak + 1 :].min())
    ]
    peaks = [0, max(seconds, key=counts.__getitem__)] if seconds else [0]
    gaps = abs(np.subtract.outer(peaks, np.arange(_BINS)))
    nearest, from_first = (np.minimum(each, _BINS - each) for each in (gaps, gaps[0]))
    spread = len(peaks) * np.average(nearest.min(axis=0) ** 2, weights=counts)
    return max(0.0, float(1 - spread / np.mean(from_first**2)))


def line_likeness(edges: NDArray[np.int8], distance: int) -> float:
    """The mean cosine of twice the angle between an edge and any that lies `distance` along it, either way."""
    angles = np.pi * np.arange(_BINS) / _BINS
    padded = np.pad(edges, distance, constant_values=_NO_EDGE)
    steps = np.rint(distance * np.array([-np.sin(angles), np.cos(angles)])).astype(np.intp).T @ (padded.shape[1], 1)
    places = np.flatnonzero(padded != _NO_EDGE)
    here = padded.take(places)
    step = steps.take(here)
    there = padded.take([places + step, places - step])
    turns = np.bincount(abs(there - here)[there != _NO_EDGE], minlength=_BINS)
    return float(turns @ np.cos(2 * angles) / max(1, turns.sum()))


def _quarters(picture: Picture) -> list[Picture]:
    """Those quarters of the material's bounds that hold any of it. An odd middle row or column is in none."""
    picture = trimmed(picture)
    halves = ((np.s_[: length // 2], np.s_[length - length // 2 :]) for length in picture.mask.shape)
    return [Picture(picture.pixels[part], picture.mask[part]) for part in product(*halves) if picture.mask[part].any()]


TAMURA = Descriptor(
    name="tamura",
    label=tr("Coarse, bold or lined"),
    summary=tr("How coarse, bold, lined and regular the pattern looks; ignores colour and which way it runs."),
    family=Family.TEXTURE,
    length=6,
    compute=tamura,
    parameters={"scales": 5, "threshold": 12, "distance": 4},
    settings=Settings(
        {
            "scales": WholeSetting(tr("Scales"), 1, 6),
            "threshold": WholeSetting(tr("Edge threshold"), 1, 255),
            "distance": WholeSetting(tr("Distance in pixels"), 1, 32),
        }
    ),
)
