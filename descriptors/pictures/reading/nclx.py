"""Converting to sRGB by the numbered colour description (nclx, ITU-T H.273) of HEIC and AVIF files."""

from collections.abc import Callable, Mapping

import numpy as np

from descriptors.pictures.light import Light, from_srgb
from descriptors.pictures.picture import Pixels

_D65 = (0.3127, 0.3290)
_SRGB = ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060))
_WIDE_PRIMARIES = {
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
_LIGHT_STEPS = 2**14


def _from_pq(signal: Light) -> Light:
    """Light from a PQ signal, with 203 cd/m², the brightness of a white surface, as 1."""
    power = signal ** (32 / 2523)
    return (np.maximum(power - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * power)) ** (8192 / 1305) * 10_000 / 203


def _from_hlg(signal: Light) -> Light:
    """Light from an HLG signal, with a signal of 75%, that of a white surface, as 1."""
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return scene / 0.26496256


# The remaining curves in use are those of video, which lie close to sRGB's.
_CURVES: dict[int, Callable[[Light], Light]] = {8: lambda signal: signal, 16: _from_pq, 18: _from_hlg}


def nclx_to_srgb(pixels: Pixels, nclx: Mapping[str, int]) -> Pixels:
    """The pixels in sRGB, (height, width, 3) uint8. Colours beyond sRGB and highlights beyond white are clipped."""
    primaries = _WIDE_PRIMARIES.get(nclx["color_primaries"], _SRGB)
    curve = _CURVES.get(nclx["transfer_characteristics"], from_srgb)
    if primaries is _SRGB and curve is from_srgb:
        return pixels
    matrix = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(primaries))
    light = curve(np.arange(256) / 255).astype(np.float32)[pixels] @ matrix.T.astype(np.float32)
    thresholds = from_srgb((np.arange(255) + 0.5) / 255)
    levels = np.searchsorted(thresholds, np.arange(_LIGHT_STEPS + 1) / _LIGHT_STEPS).astype(np.uint8)
    converted: Pixels = levels[(light.clip(0, 1) * _LIGHT_STEPS).round().astype(np.uint16)]
    return converted


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> Light:
    *colours, white = (np.array([x, y, 1 - x - y]) / y for x, y in (*primaries, _D65))
    unscaled = np.column_stack(colours)
    return np.asarray(unscaled * np.linalg.solve(unscaled, white), dtype=np.float64)
