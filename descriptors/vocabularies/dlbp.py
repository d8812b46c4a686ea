"""Dominant local binary patterns (Liao, Law and Chung, 2009)."""

from dataclasses import dataclass
from gettext import gettext as tr
from math import ceil

import numpy as np

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_COUNTS, Vector, Vectors
from descriptors.pictures.picture import Picture
from descriptors.settings import NumberSetting, OneOf, Settings
from descriptors.texture.lbp import lbp
from descriptors.texture.rings import SETTINGS, class_count
from descriptors.vocabularies.vocabulary import Vocabulary


@dataclass(frozen=True, kw_only=True)
class DominantPatterns(Vocabulary):
    """A vocabulary whose features are the whole histogram of `lbp`, and whose words are the bins that are kept."""

    points: int = 16
    radius: float = 2
    coverage: float = 0.8
    patterns: str = "ranked"
    """The paper's `ranked` keeps each picture's largest shares, whichever patterns they are. `shared` keeps the same
    patterns of every picture."""
    precision = "<f2"

    def find(self, picture: Picture) -> Vector:
        return lbp(picture, points=self.points, radius=self.radius).astype(np.float32)

    def choose(self, found: Vectors) -> Vectors:
        running = _ranked(found).cumsum(axis=1)
        needed = ceil(1 + np.mean(np.sum(running < self.coverage * running[:, -1:], axis=1)))
        commonest = np.argsort(-self._ordered(found).sum(axis=0, dtype=np.float64), kind="stable")
        return commonest[:needed].astype(np.float32)

    def count(self, found: Vectors, words: Vectors) -> Vectors:
        return self._ordered(found)[:, words.astype(np.intp)]

    def _ordered(self, found: Vectors) -> Vectors:
        return _ranked(found) if self.patterns == "ranked" else found


def _ranked(found: Vectors) -> Vectors:
    return np.sort(found.astype(np.float32), axis=1)[:, ::-1]


DLBP = Descriptor(
    name="dlbp",
    label=tr("Commonest grain"),
    summary=tr("How much of the surface its commonest spots and edges take up; ignores colour and the rarer ones."),
    family=Family.LEARNED,
    length=4116,
    compute=DominantPatterns(),
    parameters=DominantPatterns().parameters,
    settings=Settings(
        {
            **SETTINGS,
            "coverage": NumberSetting(tr("Share of the pixels covered"), 0.1, 1),
            "patterns": OneOf(tr("Patterns kept"), ("ranked", "shared")),
        },
        length_for=lambda chosen: class_count(chosen["points"]),
    ),
    distances=FOR_COUNTS,
)
