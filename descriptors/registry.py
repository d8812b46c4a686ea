"""Every descriptor, by name. A new one needs its own file and a line here."""

from collections.abc import Mapping
from types import MappingProxyType

from descriptors.colour.centiles import COLOUR_CENTILES
from descriptors.colour.chromaticity import CHROMATICITY_MOMENTS
from descriptors.colour.histogram import COLOUR_HISTOGRAM
from descriptors.colour.means import RGB_MEANS
from descriptors.descriptor import Descriptor
from descriptors.hybrid.integrative_cm import INTEGRATIVE_CM
from descriptors.hybrid.lbp_centiles import LBP_CENTILES
from descriptors.hybrid.oclbp import OCLBP
from descriptors.hybrid.ranklets import RANKLETS
from descriptors.learned.best_match import BEST_MATCH
from descriptors.texture.ccr import CCR
from descriptors.texture.gabor import GABOR
from descriptors.texture.glcm import GLCM
from descriptors.texture.lbp import LBP

_IN_MENU_ORDER = (
    BEST_MATCH,
    RGB_MEANS,
    COLOUR_HISTOGRAM,
    CHROMATICITY_MOMENTS,
    COLOUR_CENTILES,
    GLCM,
    LBP,
    CCR,
    GABOR,
    OCLBP,
    INTEGRATIVE_CM,
    RANKLETS,
    LBP_CENTILES,
)

DESCRIPTORS: Mapping[str, Descriptor] = MappingProxyType({descriptor.name: descriptor for descriptor in _IN_MENU_ORDER})

DEFAULT = BEST_MATCH
WITHOUT_MODEL = GABOR
"""What to offer, under its own name, while the default is unavailable: the best of the twelve on phone photos."""
