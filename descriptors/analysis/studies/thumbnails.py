"""Small pictures that travel inside a study, so that it reopens and can be sent without its files."""

from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
from PIL import Image

from descriptors.analysis.studies.findings import Thumbnail
from descriptors.pictures.picture import COLOUR_BANDS, NEUTRAL_GREY, Picture, Pixels

SMALL, LARGE = 160, 300


def thumbnail(picture: Picture, side: int = SMALL) -> Thumbnail:
    """A thumbnail of about `side` squared pixels, which is grey if the picture's bands are not colours."""
    small = picture.reduced(side * side)
    pixels = small.filled if small.bands == COLOUR_BANDS else np.dstack([small.grey] * COLOUR_BANDS)
    saved = BytesIO()
    Image.fromarray(np.where(small.mask[..., None], pixels, np.uint8(NEUTRAL_GREY))).save(saved, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(saved.getvalue()).decode()}"


def pixels_of(address: Thumbnail) -> Pixels:
    return np.asarray(Image.open(BytesIO(b64decode(address.partition(",")[2])), formats=["JPEG"]))
