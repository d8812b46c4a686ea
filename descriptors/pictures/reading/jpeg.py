"""Reading a JPEG that lacks only its end marker, as some cameras and web servers leave it."""

import re
from hashlib import sha256
from io import BytesIO

from PIL.JpegImagePlugin import JpegImageFile

_END = b"\xff\xd9"
_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
_START_OF_SCAN = b"\xda"
_COEFFICIENTS = 64


class JpegFile(JpegImageFile):
    _has_ended = False

    def load_read(self, read_bytes: int) -> bytes:
        if (piece := super().load_read(read_bytes)) or self._has_ended:
            return piece
        self._has_ended = True
        assert self.fp is not None
        self.fp.seek(0)
        content = self.fp.read().removesuffix(b"\xff")
        return _END if _has_every_scan(content, self.layers) and _last_scan_is_whole(content) else b""


def _has_every_scan(content: bytes, components: int) -> bool:
    """Whether each coefficient of each component gets its last bit. A progressive file may be cut between scans."""
    finished: set[tuple[int, int]] = set()
    end = 0
    while segment := _SEGMENT.search(content, end):
        end = segment.start(2) + int.from_bytes(segment[2])
        if segment[1] == _START_OF_SCAN and end <= len(content):
            _, *named, first, last, bits = content[segment.end() : end]
            if bits & 0xF == 0:
                finished.update((component, each) for component in named[::2] for each in range(first, last + 1))
    return len(finished) >= components * _COEFFICIENTS


def _last_scan_is_whole(content: bytes) -> bool:
    """The decoder makes up what is missing without a word. But only then does it matter what follows the content."""

    def decoded_with(filler: bytes, restart: int) -> bytes:
        # A decoder that waits for a restart marker skips to one, and takes any for it that is not near it in number.
        ending = filler + bytes([0xFF, restart]) + filler + _END
        return sha256(JpegImageFile(BytesIO(content + ending)).tobytes()).digest()

    usual = decoded_with(bytes(64), 0xD0)
    return all(decoded_with(bytes(range(0xA5, 0xE5)), restart) == usual for restart in (0xD3, 0xD6))
