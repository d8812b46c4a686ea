"""What scikit-image gives for the measures that it shares with us, in our units."""

import numpy as np
from skimage.feature import graycoprops


def five_features(counts):
    levels = len(counts)
    contrast, correlation, energy, entropy, homogeneity = (
        graycoprops(counts[..., None, None], name).item()
        for name in ("contrast", "correlation", "energy", "entropy", "homogeneity")
    )
    return [4 * np.sqrt(contrast) / levels, (1 + correlation) / 2, energy, entropy / (2 * np.log(levels)), homogeneity]
