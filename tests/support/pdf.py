"""Reading a PDF that Qt wrote."""

import re
import zlib
from contextlib import suppress


def page_sizes(path):
    """In points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


def unpacked(path):
    """The file's bytes, followed by those of its compressed streams."""
    parts = [content := path.read_bytes()]
    for stream in re.findall(rb"stream\n(.*?)endstream", content, re.DOTALL):
        with suppress(zlib.error):
            parts.append(zlib.decompressobj().decompress(stream))
    return b"".join(parts)
