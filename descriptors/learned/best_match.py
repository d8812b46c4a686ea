"""`best-match`: a network's view of a material, tuned to the shop's own catalogue. See docs/best-match.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from gettext import gettext as tr
from typing import TYPE_CHECKING

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_SIGNED, Distance, Vector
from descriptors.learned import model
from descriptors.matching import Arrays, Fit, TrainingPhoto
from descriptors.pictures.picture import Picture
from descriptors.tasks import Task
from descriptors.viewpoints import Viewpoint

if TYPE_CHECKING:
    from descriptors.learned.ranges import Range


@dataclass(frozen=True)
class _Learner:
    """Each step imports its libraries when it first runs, which keeps the registry quick to load."""

    knows_laid: bool

    @property
    def _ranges(self) -> Sequence["Range"]:
        from descriptors.learned.ranges import FAR, NEAR, RANGES

        return RANGES if self.knows_laid else (NEAR, FAR)

    def is_prepared(self) -> bool:
        return model.weights_path().is_file()

    def prepare(self) -> Task[None]:
        from descriptors.learned import network

        if not self.is_prepared():
            yield from model.obtain()
        network.load()

    def examine(self, picture: Picture) -> tuple[Vector, Vector]:
        from descriptors.learned.ranges import examine

        return examine(picture, self._ranges, wanted=self._ranges)

    def examine_beyond_core(self, picture: Picture) -> tuple[Vector, Vector]:
        from descriptors.learned.ranges import LAID, examine

        return examine(picture, self._ranges, wanted=[LAID])

    def learn(self, examples: Sequence[TrainingPhoto]) -> Task[Arrays]:
        from descriptors.learned.fit import learn

        return learn(examples, self._ranges)

    def fit(self, identity: str, learnt: Arrays) -> Fit:
        from descriptors.learned.question import fit_of

        return fit_of(identity, learnt, self._ranges)

    def viewpoints(self) -> Sequence[Viewpoint]:
        from descriptors.learned.ranges import FAR, NEAR
        from descriptors.learned.viewpoint import RangeViewpoint

        return [RangeViewpoint(each, self._ranges) for each in (NEAR, FAR)]


_UNLAID = Descriptor(
    name="best-match",
    label=tr("Best match"),
    summary=tr("Pattern and colour as a phone sees them, learnt from your own stock; allows for light and angle."),
    family=Family.LEARNED,
    length=3545,
    training_length=33116,
    compute=_Learner(knows_laid=False),
    gives_verdict=True,
    distances=(Distance.COSINE, *(other for other in FOR_SIGNED if other is not Distance.COSINE)),
)
BEST_MATCH = replace(
    _UNLAID, version=2, length=5892, training_length=61280, compute=_Learner(knows_laid=True), core=_UNLAID
)
