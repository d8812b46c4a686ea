"""Customers' whole photos of the test shop's products."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from resources.materials import piece_photo, room_photo
from tests.support.shop import face


@cache
def room(design):
    return room_photo([face(design, number, 384) for number in range(3)], seed=design)


@cache
def piece(design, ground=44, at=(0.5, 0.5), in_hand=False):
    return piece_photo(face(design, 0, 384), face(ground, 0, 512), design, at, in_hand=in_hand)


def jpeg(pixels, scale=1):
    image, file = Image.fromarray(pixels), BytesIO()
    image.resize([round(side * scale) for side in image.size], Image.Resampling.LANCZOS).save(file, "JPEG", quality=92)
    return file.getvalue()


def overlap(surface, material):
    """The share of the surface that is material, and the share of the material that is in the surface."""
    inside = Image.new("1", material.shape[::-1])
    ImageDraw.Draw(inside).polygon((np.array(surface.extent.points) * inside.size).ravel().tolist(), fill=1)
    both = (np.asarray(inside) & material).sum()
    return both / np.asarray(inside).sum(), both / material.sum()
