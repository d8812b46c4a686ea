"""How a cell names photos: by file name, path or address, and in an export also by fingerprint."""

import re
from sys import intern
from typing import NamedTuple
from urllib.parse import quote, unquote

from descriptors.pictures.reading import SUFFIXES
from index.model.records import Photo

FINGERPRINT_LENGTH = 16
NO_PHOTOS = "[none]"
"""In an export, so that none is looked for by SKU."""

_EXPORTED = re.compile(rf" ?\[([0-9a-f]{{{FINGERPRINT_LENGTH}}})(, display only)?(?:, shade ([^\]]+))?\](?: \| )?")
_ADDRESS = re.compile(r"(?:[a-z]{2,}:)?//", re.IGNORECASE)
_ENDINGS = "|".join(suffix[1:] for suffix in SUFFIXES)
# A file's own name may hold a comma or a space, so those part two names only after a suffix or before an address.
_QUERY = r"\?(?:[^\s,;|]|,(?=\d))*+"
_BETWEEN = re.compile(rf"[|\n]|[,; ](?=https?://)|(\.(?:{_ENDINGS})(?:{_QUERY})?)(?:[,;]| (?=\S))", re.IGNORECASE)


class Mention(NamedTuple):
    path: tuple[str, ...]
    """The folders, if any, and the file's name. Empty for `NO_PHOTOS`."""
    fingerprint: str = ""
    """The start of the file's hash."""
    display_only: bool = False
    shade: str | None = None
    address: str = ""


def mentions(text: str) -> list[Mention]:
    if text == NO_PHOTOS:
        return [Mention(())]
    *exported, typed = _EXPORTED.split(text)
    found = [
        Mention((name,), fingerprint, bool(mark), shade and unquote(shade))
        for name, fingerprint, mark, shade in zip(*(exported[part::4] for part in range(4)), strict=True)
    ]
    names = _BETWEEN.sub(lambda between: f"{between[1] or ''}\n", typed).split("\n")
    return found + [mention for name in names if (mention := _typed(name.strip(" ,;"))).path]


def mention_of(photo: Photo) -> str:
    mark = ", display only" if photo.display_only else ""
    mark += f", shade {quote(photo.shade, safe=' /')}" if photo.shade else ""
    return f"{photo.file_name} [{photo.original.hash[:FINGERPRINT_LENGTH]}{mark}]"


def _typed(name: str) -> Mention:
    address = ""
    if _ADDRESS.match(name):
        address = f"https:{name}" if name.startswith("//") else name
        name = unquote(re.split(r"[?#]", name)[0])
    # A shop's many addresses share their first parts.
    return Mention(tuple(intern(part) for part in re.split(r"[/\\]", name) if part), address=address)
