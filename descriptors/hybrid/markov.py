"""The parameters of a causal autoregressive model of the three channels together, after Haindl."""

from gettext import gettext as tr

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor, Family
from descriptors.distances import FOR_SIGNED
from descriptors.pictures.channels import channels
from descriptors.pictures.picture import Mask, Picture
from descriptors.settings import Settings, WholeSetting
from descriptors.texture.windows import mean_products, square_sums, whole_windows

_PLACES = ((1, 1), (1, 0), (0, 0), (0, 1), (0, 2))
"""In a 3 x 3 window: the centre, then what comes before it to the left, upper left, top and upper right."""
_TAPS = np.array([(channel, *place) for place in _PLACES for channel in range(3)])
_PER_SCALE = 3 * (len(_TAPS) - 3) + 3

# Channels are nearly copies of each other, and in grey exactly so. Without a prior, rounding would set their weights.
_PRIOR = 1.0


def markov(picture: Picture, *, scales: int) -> NDArray[np.float64]:
    """For squares of side 1, 2, 4 and so on: each channel's 12 weights, then how much of each they fail to predict.

    Returns (39 * scales,) float64. A scale whose window fits nowhere in the material gives zeros.
    """
    return np.concatenate([_model(picture, 1 << scale) for scale in range(scales)])


def _model(picture: Picture, side: int) -> NDArray[np.float64]:
    whole = whole_windows(picture, 3 * side)
    if not whole.any():
        return np.zeros(_PER_SCALE)
    planes = np.array([square_sums(channel, side) for channel in channels(picture)], dtype=np.float64)
    covariance = _covariance(planes, whole, _TAPS * (1, side, side)) / side**4
    own, shared, past = covariance[:3, :3], covariance[3:, :3], covariance[3:, 3:]
    weights = np.linalg.solve(past + _PRIOR * np.eye(len(past)), shared)
    errors = np.diag(own - 2 * weights.T @ shared + weights.T @ past @ weights)
    return np.concatenate([weights.T.ravel(), np.log1p(errors) / 4])


def _covariance(planes: NDArray[np.float64], whole: Mask, taps: NDArray[np.intp]) -> NDArray[np.float64]:
    rows, columns = np.triu_indices(len(taps) + 1)
    # Shifted by one, so that the first row of the moments holds the means.
    terms = np.column_stack([rows - 1, columns - 1, np.full_like(rows, -1)])
    moments = np.empty((len(taps) + 1, len(taps) + 1))
    moments[rows, columns] = moments[columns, rows] = mean_products(planes, whole, taps, terms)
    return moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:])


MARKOV = Descriptor(
    name="markov",
    label=tr("Flow of the colours"),
    summary=tr("How each spot's colour follows from those beside it, so a turned sample differs; ignores the shade."),
    family=Family.HYBRID,
    length=117,
    compute=markov,
    parameters={"scales": 3},
    settings=Settings(
        {"scales": WholeSetting(tr("Scales"), 1, 5)}, length_for=lambda parameters: parameters["scales"] * _PER_SCALE
    ),
    distances=FOR_SIGNED,
)
