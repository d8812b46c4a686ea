"""Converting 8-bit pixels to sRGB by the colour profile that their file embeds."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageCms

from descriptors.pictures.picture import Pixels
from descriptors.pictures.reading.nclx import nclx_to_srgb

_MODES = {"RGB": "RGB", "GRAY": "L", "CMYK": "CMYK"}


def to_srgb(image: Image.Image, info: Mapping[Any, Any]) -> Pixels:
    """The image in sRGB, (height, width, 3) uint8. It is in mode L, RGB, CMYK or LAB, and `info` is its file's.

    A profile that is damaged, or is for another mode, counts as none.
    """
    profile, nclx = info.get("icc_profile"), info.get("nclx_profile")
    if image.mode == "LAB":
        return np.asarray(_lab_transform().apply(image))
    transform = _embedded_transform(profile) if isinstance(profile, bytes) else None
    if image.mode == "L" and transform and transform.input_mode == "RGB":
        image = image.convert("RGB")
    if transform and transform.input_mode == image.mode:
        return np.asarray(transform.apply(image))
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return nclx_to_srgb(pixels, nclx) if nclx and not profile else pixels


@lru_cache(maxsize=1)
def _lab_transform() -> ImageCms.ImageCmsTransform:
    return _transform(ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")), "LAB")


@lru_cache(maxsize=16)
def _embedded_transform(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        transform = _transform(source, _MODES[source.profile.xcolor_space.strip()])
    except (OSError, KeyError, ValueError):
        return None
    return None if _changes_nothing(transform) else transform


def _transform(source: ImageCms.ImageCmsProfile, mode: str) -> ImageCms.ImageCmsTransform:
    """A transform to sRGB that keeps the colours that sRGB can show, and makes a print's darkest ink black."""
    return ImageCms.ImageCmsTransform(
        source,
        ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")),
        mode,
        "RGB",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,  # No cache: threads share it.
    )


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    """Whether the profile is just one maker's sRGB, as most are. Applying it would only add time and rounding."""
    if transform.input_mode != "RGB":
        return False
    colours = (np.indices((16, 16, 16)).T.reshape(64, 64, 3) * 17).astype(np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(colours)))
    return bool(np.abs(converted.astype(int) - colours).max() <= 1)
