"""All that may pass from one shop to another. Both `share` and `merge` go through it."""

import re
from io import BytesIO
from pathlib import Path
from struct import unpack_from

import numpy as np
from PIL import Image

from descriptors.pictures.reading import read_picture
from index.model.records import Batch, Details, Original, Photo, Product
from index.store.originals import content_hash, pieces_of

DESCRIPTION = (
    *("sku", "name", "material", "supplier", "finish", "discontinued"),
    *("width_mm", "length_mm", "thickness_mm", "unit", "m2_per_box", "pieces_per_box"),
)
PRICE = ("price", "currency", "includes_tax")
PHOTO_ORIGINS = "photo_origins"
"""A range's setting, from each copy's hash to its original's, by which a photo is known however it is saved."""
LARGEST_COPY = 8_000_000
"""In pixels, of a photo that has to be saved again."""
PNG_START = b"\x89PNG\r\n\x1a\n"
PIXELS_ALONE = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}


def public(product: Product, *, with_price: bool, with_stock: bool) -> Product:
    """Named part by part, so that whatever a product gains later is private until it is named here."""
    ours = product.details
    told = (*DESCRIPTION, *(PRICE if with_price else ()))
    details = Details(**{name: getattr(ours, name) for name in told}, fields=product.public_fields)
    batches = (Batch(quantity=product.quantity),) if with_stock and product.quantity is not None else ()
    # Goods-in pictures stay behind, and so does whatever staff have cropped away.
    shown = [photo for photo in product.photos if not (photo.shade and photo.display_only)]
    # A file's name may hold anything, such as a customer's.
    photos = tuple(
        Photo(photo.id, photo.original, f"{ours.sku} {number}", photo.display_only)
        for number, photo in enumerate(shown, 1)
    )
    return Product(product.id, product.uuid, details, batches, photos, public_fields=details.fields)


def bare(path: Path) -> tuple[Original, bytes]:
    """A photo's file with nothing but pixels, upright and in sRGB. One that is so already stays byte for byte."""
    content, suffix = b"".join(pieces_of(path)), path.suffix
    if not (_is_bare_png(content) or _is_bare_jpeg(content)):
        picture, saved = read_picture(content, area=LARGEST_COPY, trim=False), BytesIO()
        if picture.is_whole:
            Image.fromarray(picture.pixels).save(saved, "JPEG", quality=95, subsampling=0)
        else:
            layers = picture.pixels * picture.mask[..., None], picture.mask * np.uint8(255)
            Image.fromarray(np.dstack(layers)).save(saved, "PNG", compress_level=1)
        content, suffix = saved.getvalue(), ".jpg" if picture.is_whole else ".png"
    return Original(content_hash(BytesIO(content)), suffix), content


def _is_bare_png(content: bytes) -> bool:
    place = len(PNG_START)
    while content.startswith(PNG_START) and place + 12 <= len(content):
        length, kind = unpack_from(">I4s", content, place)
        if kind not in PIXELS_ALONE:
            return False
        place += length + 12
        if kind == b"IEND":
            return bool(place == len(content))
    return False


def _is_bare_jpeg(content: bytes) -> bool:
    """Whether it has the plain JFIF header, and no other note or second picture anywhere."""
    has_plain_header = content.startswith(b"\xff\xd8\xff\xe0\x00\x10JFIF")
    return (
        has_plain_header
        and content.endswith(b"\xff\xd9")
        and not re.search(rb"\xff[\xd8\xd9\xe0-\xef\xfe]", content[4:-2])
    )
