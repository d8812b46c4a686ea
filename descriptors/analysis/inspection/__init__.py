"""Finding defects on a surface. See docs/reference/inspecting.md.

An inspector, untrained or trained, turns an `InspectedSurface` into a `ScoreMap`: a score for every pixel. That is the
slow step. At any sensitivity, the map then gives its `Defects` at once.
"""

from typing import TYPE_CHECKING, Protocol

from descriptors.errors import ForeseenError

if TYPE_CHECKING:
    from descriptors.analysis.inspection.defects import ScoreMap
    from descriptors.analysis.inspection.surface import InspectedSurface


class Inspector(Protocol):
    def examine(self, surface: "InspectedSurface") -> "ScoreMap":
        """The surface's score map. Safe from any thread. Raises `UnreadablePictureError` if too little is there."""


class InspectionError(ForeseenError):
    """An inspector cannot be trained or loaded. The message says why."""
