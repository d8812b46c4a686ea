"""Finding the files to import, and the product that each belongs to."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from index.importing.litter import is_litter
from index.model.records import Batch, Details
from index.model.text import as_text


class ProductFrom(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    FIRST_WORD = "first-word"

    def sku(self, path: Path) -> str:
        stem = as_text(path.stem).strip()
        match self:
            case ProductFrom.FILE:
                sku = stem
            case ProductFrom.FOLDER:
                sku = as_text(Path(os.path.normpath(path.absolute())).parent.name).strip()
            case ProductFrom.FIRST_WORD:
                sku = next(iter(re.findall(r"[^\s_-]+", stem)), "")
        return sku or stem or as_text(path.name)


@dataclass(frozen=True)
class PhotoFile:
    """A file to import, with the product to create for it if its SKU is new."""

    path: Path
    product: Details
    batches: tuple[Batch, ...] = ()
    display_only: bool = False
    file_name: str = ""
    """What the photo is to be called, if not after its file."""
    shade: str | None = None
    """As in `Photo`."""


def grouped(files: Iterable[Path], rule: ProductFrom) -> list[PhotoFile]:
    return [PhotoFile(path, Details(sku=(sku := rule.sku(path)), name=sku)) for path in files]


def find_files(paths: Iterable[Path], leave_out: Path) -> Iterator[Path]:
    """The named files and all those in the named folders, without system litter or the folder `leave_out`.

    A path that cannot be read is given too, so that the import reports it.
    """
    visited = {leave_out.resolve()}
    for path in paths:
        # A hidden folder that the user names is meant; litter that a wildcard swept up is not.
        if os.path.isdir(path) or not is_litter(path):  # noqa: PTH112 - Path.is_dir raises where access is denied
            yield from _walk(path, visited)


def _walk(path: Path, visited: set[Path]) -> Iterator[Path]:
    try:
        children = sorted(path.iterdir())
    except OSError:
        yield path
        return
    if path.resolve() not in visited:
        visited.add(path.resolve())
        for child in children:
            if not is_litter(child):
                yield from _walk(child, visited)
