"""Picture files and colour profiles, made from nothing for the tests of reading."""

import io
import struct

import numpy as np
import pillow_heif
from PIL import Image
from skimage.color import lab2rgb, rgb2lab

# Linear RGB to XYZ under D50, the white of ICC profiles.
SRGB_TO_XYZ = np.array([[0.4361, 0.3851, 0.1431], [0.2225, 0.7169, 0.0606], [0.0139, 0.0971, 0.7141]])
P3_TO_XYZ = np.array([[0.5151, 0.2920, 0.1571], [0.2412, 0.6922, 0.0666], [-0.0011, 0.0419, 0.7841]])
D50 = (0.9642, 1.0, 0.8249)


def stone(width=96, height=64, seed=0):
    """Smooth coloured patches, with no symmetry and no white."""
    patches = np.random.default_rng(seed).integers(50, 210, (4, 6, 3), dtype=np.uint8)
    return np.asarray(Image.fromarray(patches).resize((width, height), Image.Resampling.BILINEAR))


def encoded(picture, form="PNG", **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    file = io.BytesIO()
    if form == "HEIF":
        pillow_heif.from_pillow(image).save(file, **{"quality": 90, **options})
    else:
        image.save(file, form, **{"quality": 95, **options} if form != "TIFF" else options)
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags.tobytes()


def colour_error(pixels, expected):
    """Mean CIE76 difference."""
    assert pixels.shape == expected.shape
    return np.linalg.norm(rgb2lab(pixels) - rgb2lab(expected), axis=-1).mean()


def linear(pixels):
    signal = pixels / 255
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def levels(signal):
    return (255 * signal).round().clip(0, 255).astype(np.uint8)


def p3_light(pixels):
    return linear(pixels) @ np.linalg.solve(P3_TO_XYZ, SRGB_TO_XYZ).T


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _profile(kind, space, connection, tags):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + _fixed(*D50), **tags}
    table, data, start = b"", b"", 132 + 12 * len(tags)
    for name, value in tags.items():
        table += struct.pack(">4sII", name, start + len(data), len(value))
        data += value + bytes(-len(value) % 4)
    header = struct.pack(">I4xI4s4s4s12x4s28x", start + len(data), 0x02100000, kind, space, connection, b"acsp")
    return (header + _fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


def _curve(gamma):
    return struct.pack(">4s4xIH", b"curv", 1, round(gamma * 256))


def rgb_profile(to_xyz, gamma):
    tags = {}
    for channel, primary in zip((b"r", b"g", b"b"), to_xyz.T, strict=True):
        tags |= {channel + b"XYZ": b"XYZ \0\0\0\0" + _fixed(*primary), channel + b"TRC": _curve(gamma)}
    return _profile(b"mntr", b"RGB ", b"XYZ ", tags)


def grey_profile(gamma):
    return _profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": _curve(gamma)})


def printed(inks):
    """The sRGB colours of a made-up press, whose four inks are all greys that add up in lightness."""
    return levels(lab2rgb(_press_lab(inks / 255)))


def _press_lab(inks):
    return (100, 0, 0) + inks @ np.array([[-20, 0, 0], [-20, 0, 0], [-10, 0, 0], [-50, 0, 0]])


def cmyk_profile():
    corners = _press_lab(np.indices((2, 2, 2, 2)).reshape(4, -1).T)
    table = ((corners + np.array([0, 128, 128])) * (652.8, 256, 256)).round().astype(">u2").tobytes()
    straight = struct.pack(">HH", 0, 65535)
    start = struct.pack(">4s4xBBBx", b"mft2", 4, 3, 2) + _fixed(*np.eye(3).ravel()) + struct.pack(">HH", 2, 2)
    return _profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": start + 4 * straight + table + 3 * straight})
