"""Local binary pattern histogram Fourier features (Ahonen, Matas, He and Pietikäinen, 2009)."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.picture import Picture
from descriptors.settings import Settings
from descriptors.texture.rings import SETTINGS, histogram, ring_of


def lbp_hf(picture: Picture, *, points: int, radius: float) -> NDArray[np.float64]:
    """For each length of a run of set bits, DFT magnitudes across its turns. Then none set, all set, and the rest.

    Returns ((points - 1) * (points // 2 + 1) + 3,) float64.
    """
    ring = ring_of(points, radius)
    shares = histogram(picture, ring, ring.codes(picture.grey, picture.grey), 1 << points)
    runs, turns = (1 << np.arange(1, points)[:, None]) - 1, np.arange(points)
    turned = (runs << turns | runs >> points - turns) % len(shares)
    rest = shares[ring.uniform_classes == points + 1].sum()
    return np.concatenate([np.abs(np.fft.rfft(shares[turned])).ravel(), [shares[0], shares[-1], rest]])


LBP_HF = Descriptor(
    name="lbp-hf",
    label=tr("Fine grain and its flow"),
    summary=tr("The tiny spots and edges, and how far they line up; ignores colour and which way they run."),
    family=Family.TEXTURE,
    length=38,
    compute=lbp_hf,
    parameters={"points": 8, "radius": 1},
    settings=Settings(SETTINGS, length_for=lambda chosen: (chosen["points"] - 1) * (chosen["points"] // 2 + 1) + 3),
)
