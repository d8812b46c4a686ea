"""Pictures that an import should point out."""

import numpy as np
from PIL import Image

from tests.support.shop import face, save

SIDE = 160


def swatch(design, number=0):
    return face(design, number, SIDE)


def saved_again(pixels, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).resize((130, 130), Image.Resampling.LANCZOS).save(path, quality=85)
    return path


def room(seed=0):
    """A wall, a window, a cupboard and a plant over a granite floor."""
    pixels = np.full((SIDE, SIDE, 3), (232, 226, 214), np.uint8)
    pixels[100:] = swatch(0, seed)[100:]
    pixels[15:70, 10 + 40 * seed : 60 + 40 * seed] = 140, 185, 235
    pixels[30:120, 110:] = 110, 50, 25
    pixels[70:115, 20:45] = 40, 110, 45
    return pixels


def delivery(folder):
    """Two swatches, the first again under another SKU, a room and a broken file."""
    save(swatch(0), folder / "A1_1.png")
    save(room(), folder / "A1_2.png")
    save(swatch(1), folder / "B2_1.png")
    (folder / "B2_2.png").write_bytes((folder / "B2_1.png").read_bytes()[:900])
    saved_again(swatch(0), folder / "C3_1.jpg")
    return folder


def unlike_pair(folder, name="Metro"):
    """Named as two faces of one product."""
    for number, colour in enumerate([(170, 50, 40), (40, 60, 160)], start=1):
        save(np.full((SIDE, SIDE, 3), colour, np.uint8), folder / f"{name}-{number}.png")
    return folder
