"""A stock face as a customer might photograph it.

Stock photos share one light and one scale, which flatters descriptors that fail at the counter. These are made from
the robustness study's changes, and not by the simulated camera that `best-match` learns from.
"""

from functools import cache

import numpy as np

from descriptors.analysis.studies.distortions import VERSION, Distortion
from descriptors.analysis.studies.specimens import Specimen, part_of
from descriptors.pictures.picture import Picture

SIDES = 360, 520
KEPT = 0.65
"""The share of a square's side that is still filled once it has been turned and tilted."""
RANGES = {
    Distortion.ROTATION: (0, 360),
    Distortion.TILT: (0, 25),
    Distortion.LIGHT: (-0.5, 0.5),
    Distortion.CAST: (-0.4, 0.4),
    Distortion.NOISE: (0, 3),
}


def snapshot_of(face: Specimen, seed: int) -> Specimen:
    def take() -> Picture:
        return snapshot(face.load(), np.random.default_rng([seed, *face.content.encode()]))

    return Specimen(face.name, face.label, f"{face.content}/snapshot-v{VERSION}-{seed}", cache(take))


def snapshot(picture: Picture, random: np.random.Generator) -> Picture:
    piece = _square(picture, min(picture.size), random.random()).reduced(int(random.uniform(*SIDES)) ** 2)
    side = round(KEPT * min(piece.size))
    for change, (least, most) in RANGES.items():
        piece = change.applied(piece, random.uniform(least, most), random)
        if change is Distortion.TILT:
            piece = _square(piece, side, 0.5)
    return piece


def _square(picture: Picture, side: int, along: float) -> Picture:
    left, top = (round(along * (length - side)) for length in picture.size)
    return part_of(picture, slice(top, top + side), slice(left, left + side))
