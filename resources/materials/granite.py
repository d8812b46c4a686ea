"""Granite: interlocking crystals of feldspar and quartz, peppered with dark mica."""

from dataclasses import dataclass

import numpy as np

from resources.materials.canvas import Canvas, Colour, Field, ramp
from resources.materials.noise import cells, clouds, speckle, streaks


@dataclass(frozen=True)
class Granite:
    minerals: tuple[Colour, ...]
    """The groundmass, in order. Those in the middle are the commonest."""
    mica: Colour
    crystal: Colour
    grain: float
    mica_share: float = 0.15
    crystal_share: float = 0.15
    """The share of the face under the large crystals that grew first."""
    crystal_size: float = 2.5
    """In grains."""
    clumping: float = 0.1
    """How strongly each mineral gathers in patches."""
    flow: float = 1
    """How far the patches are drawn out into bands, as in gneiss."""
    flow_angle: float = 0

    def paint(self, canvas: Canvas) -> None:
        right, down = (clouds(canvas, self.grain * 1.5, 2, 0.7) * (self.grain * 0.24) for _ in range(2))

        def grains(size: float) -> Field:
            return canvas.displace(cells(canvas, size, min(self.flow, 1.6)), right, down, smooth=False)

        fine, medium, coarse = (grains(self.grain * scale) for scale in (0.55, 1, self.crystal_size))
        patches = self._patches(canvas) * self.clumping
        mottle = clouds(canvas, 0.02, 3, 0.9)

        # Grains smaller than a pixel blend into their average, as they would in a photograph.
        contrast = canvas.visibility(self.grain * 0.6)
        canvas.fill_gradient(self.minerals, 0.5 + ((medium - 0.5) * 0.75 + (fine - 0.5) * 0.3) * contrast + patches)
        crystals = ramp(coarse, 1 - self.crystal_share, 1.001 - self.crystal_share)
        # Each crystal was cut at its own angle, and so catches the light differently.
        sheen = _fraction(coarse * 97) - 0.5
        canvas.paint(self.crystal, crystals * np.clip(0.72 + 0.3 * sheen + 0.16 * mottle, 0, 1))
        canvas.lighten(crystals * sheen * 26 + (fine - 0.5) * (16 * contrast))
        flakes = fine * 0.6 + _fraction(medium * 53) * 0.4 + patches * 0.8 + mottle * 0.08 + crystals * 0.15
        threshold = 0.12 + self.mica_share * 1.1
        edge = 0.04 / contrast**3
        canvas.paint(self.mica, ramp(flakes, threshold + edge, threshold - edge) * 0.93)
        canvas.soften(0.001)
        canvas.lighten(mottle * 4.5 + speckle(canvas) * 6)

    def _patches(self, canvas: Canvas) -> Field:
        if self.flow == 1:
            return clouds(canvas, self.grain * 8, 4, 0.75)
        bands = streaks(canvas, 0.09, self.flow, self.flow_angle, 5, 0.85)
        return canvas.displace(bands, canvas.blank(), clouds(canvas, 0.4, 4, 0.4) * 0.04)


def _fraction(values: Field) -> Field:
    """The part after the point: a second, unrelated value for each grain."""
    return values - np.floor(values)
