"""A teaching as JSON with PNG pictures in it. Loading runs no code of the file's: the inspector is trained again."""

import json
from base64 import b64decode, b64encode
from gettext import gettext as tr
from io import BytesIO
from math import prod
from typing import Any

import numpy as np
from PIL import Image

from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.inspection import InspectionError
from descriptors.analysis.inspection.attributes import Attributes
from descriptors.analysis.inspection.teaching import InspectionMethod, PaintedPhoto, Teaching, check_count
from descriptors.analysis.reduction import Reduction
from descriptors.pictures.picture import WORKING_AREA, Pixels

FORMAT = 1


def dumps(teaching: Teaching) -> bytes:
    examples = [
        {"photo": b64encode(as_png(each.pixels)).decode(), "labels": b64encode(as_png(each.labels)).decode()}
        for each in teaching.examples
    ]
    saved = {"format": FORMAT, "kinds": teaching.kinds, **teaching.method._asdict(), "examples": examples}
    return json.dumps(saved).encode()


def loads(content: bytes) -> Teaching:
    """The teaching that `dumps` wrote. Raises `InspectionError`."""
    try:
        saved = json.loads(content)
        if saved["format"] > FORMAT:
            raise InspectionError(tr("This inspector was saved by a newer Swatchmatch. Update to use it."))
        check_count(len(saved["examples"]))
        reduction = None if saved["reduction"] is None else Reduction(saved["reduction"])
        method = InspectionMethod(Attributes(saved["attributes"]), Classifier(saved["classifier"]), reduction)
        return Teaching(tuple(map(_example, saved["examples"])), tuple(saved["kinds"]), method)
    except (
        *(ValueError, KeyError, TypeError, AttributeError, RecursionError),
        *(OSError, SyntaxError, Image.DecompressionBombError),
    ) as error:
        raise InspectionError(tr("This inspector is damaged. Train it again, or restore a backup.")) from error


def as_png(pixels: Pixels) -> bytes:
    Image.fromarray(pixels).save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _example(saved: dict[str, Any]) -> PaintedPhoto:
    pixels, labels = _decoded(saved["photo"], "RGB"), _decoded(saved["labels"], "L")
    if pixels.shape[:2] != labels.shape:
        raise ValueError("The labels are not the photo's size.")
    return PaintedPhoto(pixels, labels)


def _decoded(text: str, mode: str) -> Pixels:
    with Image.open(BytesIO(b64decode(text)), formats=["PNG"]) as image:
        if image.mode != mode or prod(image.size) > 2 * WORKING_AREA:
            raise ValueError("Not a picture that `dumps` writes.")
        return np.asarray(image)
