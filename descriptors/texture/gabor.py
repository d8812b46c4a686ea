"""A bank of Gabor filters.

A round envelope makes a filter the product of one wave down the picture and one across it, and the filter's mirror
image is the product of the same two. Applying those directly is quicker than an FFT, leaves no bank to keep for each
size of picture, and never mixes a left-out pixel into a window that counts. An oval envelope, which a study may ask
for, goes through OpenCV.
"""

from gettext import gettext as tr
from math import ceil, log, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from descriptors.compiled import compiled
from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.channels import level_counts
from descriptors.pictures.picture import Mask, Picture
from descriptors.settings import NumberSetting, Settings, WholeSetting
from descriptors.texture.circles import across_angles
from descriptors.texture.windows import whole_windows

Floats = NDArray[np.float32]


def gabor(
    picture: Picture,
    *,
    frequencies: int,
    orientations: int,
    highest: float,
    ratio: float,
    bandwidth: float,
    elongation: float = 1,
) -> NDArray[np.float64]:
    """For each frequency from the highest down: the mean magnitude across angles, then its deviation across angles.

    Returns (frequencies * 2 * (orientations // 2 + 1),) float64, in grey levels. `highest` is in cycles a pixel and
    `bandwidth` in octaves. A frequency whose window fits nowhere in the material gives zeros. See González et al.
    (2013).
    """
    # A Gabor filter lets a little of the overall brightness through, which would drown the grain of a plain tile.
    (counts,) = level_counts(picture, picture.grey)
    plane = picture.grey - np.float32(np.average(np.arange(256), weights=counts))
    tunings = (highest / ratio**step for step in range(frequencies))
    bank = [_statistics(picture, plane, frequency, orientations, bandwidth, elongation) for frequency in tunings]
    return across_angles(np.array(bank)).ravel()


def _statistics(
    picture: Picture, plane: Floats, frequency: float, orientations: int, bandwidth: float, elongation: float
) -> NDArray[np.float64]:
    """The mean and deviation of the magnitude at one frequency, (2, orientations)."""
    sigma = sqrt(log(2) / 2) / (pi * frequency) * (2**bandwidth + 1) / (2**bandwidth - 1)
    reach = ceil(3 * sigma * max(1, elongation))
    whole = whole_windows(picture, 2 * reach + 1)
    sums = np.zeros((2, orientations))
    if not whole.any():
        return sums
    for turn in range(orientations // 2 + 1):
        angle = pi * turn / orientations
        if elongation != 1:
            kernel = _oval_filter(frequency, angle, sigma, sigma * elongation, reach)
            sums[:, turn], sums[:, -turn] = (_filtered_sums(plane, whole, each) for each in (kernel, kernel[::-1]))
            continue
        down, across = (_half_wave(frequency * part, sigma, reach) for part in (np.sin(angle), np.cos(angle)))
        sums[:, turn], sums[:, -turn] = _mirrored_sums(plane, whole, down, across)
    mean, mean_square = sums / np.count_nonzero(whole)
    return np.array([mean, np.sqrt(np.maximum(0, mean_square - mean**2))])


def _oval_filter(frequency: float, angle: float, width: float, length: float, reach: int) -> NDArray[np.complex128]:
    """`width` is the envelope's deviation along the wave, and `length` that along its crests."""
    y, x = np.indices((2 * reach + 1, 2 * reach + 1)) - reach
    places = (x + 1j * y) * np.exp(-1j * angle)
    envelope = np.exp(-((places.real / width) ** 2 + (places.imag / length) ** 2) / 2) / (2 * pi * width * length)
    return np.asarray(envelope * np.exp(2j * pi * frequency * places.real))


def _filtered_sums(plane: Floats, whole: Mask, kernel: NDArray[np.complex128]) -> tuple[float, float]:
    import cv2

    reach = len(kernel) // 2
    parts = (cv2.filter2D(plane, cv2.CV_64F, part.copy()) for part in (kernel.real, kernel.imag))
    magnitudes = np.hypot(*parts)[reach:-reach, reach:-reach][whole]
    return float(magnitudes.sum()), float(magnitudes @ magnitudes)


def _half_wave(frequency: float, sigma: float, reach: int) -> Floats:
    """The cosine and sine under a Gaussian from its middle outwards, (2, reach + 1)."""
    offsets = np.arange(reach + 1)
    envelope = np.exp(-((offsets / sigma) ** 2) / 2) / (sigma * sqrt(2 * pi))
    phases = 2 * pi * frequency * offsets
    return np.array([envelope * np.cos(phases), envelope * np.sin(phases)], dtype=np.float32)


@compiled
def _mirrored_sums(plane: Floats, whole: Mask, down: Floats, across: Floats) -> NDArray[np.float64]:
    """For a filter and for its mirror image, the sums of the magnitude and of its square over the whole windows."""
    width, reach = plane.shape[1], down.shape[1] - 1

    def apply(wave: Floats, source: Floats, middle: int, step: int, even: Floats, odd: Floats) -> None:
        """Slide the wave's cosine and sine along `source`, with their taps `step` apart."""
        centres, weight = source[middle:], wave[0, 0]
        for x in range(len(even)):
            even[x], odd[x] = weight * centres[x], 0
        for offset in range(1, reach + 1):
            before, after = source[middle - offset * step :], source[middle + offset * step :]
            cosine, sine = wave[0, offset], wave[1, offset]
            for x in range(len(even)):
                ahead, behind = after[x], before[x]
                even[x] += cosine * (ahead + behind)
                odd[x] += sine * (ahead - behind)

    pixels = plane.ravel()
    columns = np.empty((2, width), dtype=np.float32)
    parts = np.empty((4, whole.shape[1]), dtype=np.float32)
    cos_cos, cos_sin, sin_cos, sin_sin = parts[0], parts[1], parts[2], parts[3]
    sums = np.zeros((2, 2))
    for y in range(len(whole)):
        apply(down, pixels, (y + reach) * width, width, columns[0], columns[1])
        apply(across, columns[0], reach, 1, cos_cos, cos_sin)
        apply(across, columns[1], reach, 1, sin_cos, sin_sin)
        counted = whole[y]
        for mirror in range(2):
            sign = np.float32(1 - 2 * mirror)
            magnitudes = squares = np.float32(0)
            for x in range(len(counted)):
                real, imaginary = cos_cos[x] - sign * sin_sin[x], cos_sin[x] + sign * sin_cos[x]
                square = (real * real + imaginary * imaginary) * np.float32(counted[x])
                magnitudes += np.sqrt(square)
                squares += square
            sums[mirror, 0] += magnitudes
            sums[mirror, 1] += squares
    return sums


GABOR = Descriptor(
    name="gabor",
    label=tr("Grain size and streaks"),
    summary=tr("How coarse the pattern is and how strongly it runs one way; ignores colour and which way it runs."),
    family=Family.TEXTURE,
    length=32,
    compute=gabor,
    parameters={"frequencies": 4, "orientations": 6, "highest": 0.4, "ratio": 2, "bandwidth": 1, "elongation": 1},
    settings=Settings(
        {
            "frequencies": WholeSetting(tr("Number of frequencies"), 1, 8),
            "orientations": WholeSetting(tr("Number of orientations"), 1, 16),
            "highest": NumberSetting(tr("Maximum frequency in cycles a pixel"), 0.05, 0.5),
            "ratio": NumberSetting(tr("Frequency ratio"), 1.1, 4),
            "bandwidth": NumberSetting(tr("Envelope's width, as a bandwidth in octaves"), 0.5, 3),
            "elongation": NumberSetting(tr("Envelope's length over its width"), 0.25, 4),
        },
        length_for=lambda chosen: chosen["frequencies"] * 2 * (chosen["orientations"] // 2 + 1),
        added_later=("elongation",),
    ),
)
