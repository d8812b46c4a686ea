"""The checks on a new stock photo: does it repeat another, or show a room?"""

from dataclasses import replace

import numpy as np

from descriptors.descriptor import Descriptor, Family
from descriptors.pictures.scenes import is_likely_room, unevenness
from index.importing.arrivals import Arrival
from index.model.records import Original
from index.search.near_duplicates import FINGERPRINT, NearDuplicates, face_with
from index.store.catalogue import Catalogue

# Not registered, like the fingerprint.
UNEVENNESS = Descriptor(
    name="unevenness",
    label="Unevenness",
    summary="How much the parts of a picture differ.",
    family=Family.HYBRID,
    length=1,
    compute=lambda picture: np.array([unevenness(picture)]),
)
CHECKED_BY = (FINGERPRINT, UNEVENNESS)
"""The descriptors that `checked` needs to have been computed."""


def checked(catalogue: Catalogue, stock: NearDuplicates, arrival: Arrival, original: Original) -> Arrival:
    """The arrival of a new face, with whatever deserves a second look."""
    with catalogue.reading() as db:
        face = face_with(db, original.hash, of_sku=arrival.sku)
    if face is None:
        return arrival
    [[how_uneven]] = catalogue.features.get(UNEVENNESS, [original.hash])
    is_room = is_likely_room(float(how_uneven), arrival.file)
    return replace(arrival, face=face, repeats=stock.repeated_by(face), is_likely_room=is_room)
