"""How a study's results name what it tried."""

from gettext import gettext as tr

from descriptors.analysis.studies.describing import Described
from descriptors.analysis.studies.findings import Entrant
from descriptors.distances import Distance, Vectors
from descriptors.methods import Method


def entrant_of(method: Method, described: Described) -> Entrant:
    return {
        "descriptor": method.descriptor.name,
        "label": method.descriptor.label,
        "family": method.descriptor.family.label,
        "distance": method.distance,
        "length": method.descriptor.length,
        "milliseconds": None if described.seconds is None else 1000 * described.seconds,
    }


def guest(name: str, distance: Distance, vectors: Vectors) -> Entrant:
    """The entrant for vectors that were computed elsewhere."""
    return {
        "descriptor": name,
        "label": name,
        "family": tr("From a file"),
        "distance": distance,
        "length": vectors.shape[1],
        "milliseconds": None,
    }
