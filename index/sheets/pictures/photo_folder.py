"""Finding a sheet's photos in a folder on this computer."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from gettext import gettext as tr
from itertools import chain, islice
from pathlib import Path
from typing import Self

from descriptors.pictures.reading import SUFFIXES
from descriptors.tasks import Progress, Task
from index.importing.sources import find_files
from index.model.errors import SheetError
from index.model.text import as_text, fold, plain
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.rows.mentions import FINGERPRINT_LENGTH, Mention
from index.store.originals import content_hash

MOST_FILES_BESIDE = 20_000
MOST_COPIES = 20
ANYWHERE = "/"
FOR_PICTURES = """photo photos picture pictures pics image images img media swatches foto fotos bilder afbeeldingen
    immagini imagenes imagens product products produktbilder"""
"""A folder beside the sheet whose name has no other words is taken to be the sheet's."""
_NAMED_BY_HASH = re.compile(r"([0-9a-f]{64})(-\d+)?")


class PhotoFolder:
    def __init__(self, root: Path, *, shown_as: Path | None = None, beside: Path | None = None) -> None:
        self.root = root
        self._shown_as = shown_as or root
        self._is_chosen = beside is None
        self._own_words = {*FOR_PICTURES.split(), *_words(beside.stem if beside else "")}
        self._files: list[Path] = []
        self._by_stem: defaultdict[tuple[str, str], list[Path]] = defaultdict(list)
        """And by each folder that they are in."""
        self._by_fingerprint: dict[str, Path] = {}
        self._hashed_stems: set[str] = set()

    @classmethod
    def chosen(cls, root: Path, leave_out: Path, shown_as: Path | None = None) -> Task[Self]:
        if not root.is_dir():
            raise SheetError(tr("{} is neither a folder nor a zip.").format(root))
        return (yield from cls(root, shown_as=shown_as)._list(find_files([root], leave_out)))

    @classmethod
    def beside(cls, sheet: Path, leave_out: Path) -> Task[Self]:
        """The sheet may lie in Downloads, among anything at all, so this looks less far and is less trusting."""
        root = sheet.absolute().parent
        near = islice(chain.from_iterable(map(root.glob, ("*", "[!.]*/*", "[!.]*/[!.]*/*"))), MOST_FILES_BESIDE)
        pictures = []
        for count, path in enumerate(near, start=1):
            if path.suffix.lower() in SUFFIXES and not path.is_relative_to(leave_out):
                pictures.append(path)
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"))
        return (yield from cls(root, beside=sheet)._list(find_files(sorted(pictures), leave_out)))

    def by_sku(self, skus: Container[str]) -> Task[dict[str, list[Path]]]:
        """By folded SKU. `skus` are all that there are, so that `A1` does not take the photos of `A1-B`."""
        found = defaultdict(list)
        for count, path in enumerate(self._files, start=1):
            names = (*reversed(self._folders(path)), path.stem)
            sku = max((sku for name in names for sku in _starts(name, skus)), key=len, default="")
            # Beside the sheet, a SKU such as 2024 or OAK is too likely to be a holiday's folder or somebody's tree.
            if sku and (self._is_chosen or (re.search(r"\d", sku) and re.search(r"[^\W\d]", sku))):
                found[sku].append(path)
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"), count, len(self._files))
        return found

    def named(self, mention: Mention, sku: str, skus: Container[str]) -> Path | None:
        """None also if several different files could be meant."""
        name = fold(mention.path[-1])
        if mention.fingerprint and (path := self._with_fingerprint(mention.fingerprint, _stem(name))):
            return path
        folders = (sku, *map(fold, reversed(mention.path[:-1])))
        own = next(filter(None, (self._by_stem.get((_stem(name), folder)) for folder in folders)), [])
        if len(alike := own or self._by_stem.get((_stem(name), ANYWHERE), [])) > MOST_COPIES:
            return None
        alike = [path for path in alike if self.is_meant(path, skus, mention.path[:-1])]
        # A web shop may have turned the file into another format.
        paths = [path for path in alike if fold(as_text(path.name)) == name] or alike
        paths = [path for path in paths if own or not self._is_anothers(path, name, skus)]
        return paths[0] if len(paths) == 1 or len(set(map(hash_of, paths))) == 1 else None

    def is_meant(self, path: Path, skus: Container[str], named: Sequence[str] = ()) -> bool:
        """Beside the sheet, a file's name is not enough: customers' photos are named after products too.

        Each folder on the way must be a SKU, be `named` by the sheet, or be called after the sheet or just `Photos`.
        """
        return self._is_chosen or all(
            folder in skus or folder in map(fold, named) or set() < _words(folder) <= self._own_words
            for folder in self._within(path)
        )

    def place_of(self, path: Path) -> str:
        return as_text(str(self._shown_as / path.parent.relative_to(self.root)))

    def _with_fingerprint(self, fingerprint: str, stem: str) -> Path | None:
        if fingerprint not in self._by_fingerprint and stem not in self._hashed_stems:
            self._hashed_stems.add(stem)
            for path in self._by_stem.get((stem, ANYWHERE), ()):
                self._by_fingerprint[hash_of(path)[:FINGERPRINT_LENGTH]] = path
        return self._by_fingerprint.get(fingerprint)

    def _list(self, paths: Iterable[Path]) -> Task[Self]:
        for count, path in enumerate(paths, start=1):
            if path.suffix.lower() in SUFFIXES:
                if not (stored := _NAMED_BY_HASH.fullmatch(path.stem)):
                    self._files.append(path)
                elif not stored[2]:  # A catalogue's original, not its thumbnail.
                    self._by_fingerprint[path.stem[:FINGERPRINT_LENGTH]] = path
                for folder in (ANYWHERE, *self._within(path)):
                    self._by_stem[fold(as_text(path.stem)), folder].append(path)
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"))
        return self

    def _folders(self, path: Path) -> Sequence[str]:
        below = path.parts[len(self.root.parts) : -1]
        return (self.root.absolute().name, *below) if self._is_chosen and not below else below

    def _within(self, path: Path) -> set[str]:
        return {fold(as_text(folder)) for folder in self._folders(path)}

    def _is_anothers(self, path: Path, name: str, skus: Container[str]) -> bool:
        """`1.jpg` in another product's folder is not the one that is meant, but `A1-1.jpg` there is."""
        return any(folder in skus and not any(_starts(_stem(name), {folder})) for folder in self._within(path))


def _starts(name: str, skus: Container[str]) -> Iterator[str]:
    """The SKUs that are the name's first words."""
    name = fold(as_text(name))
    ends = [*(gap.start() for gap in re.finditer(r"[\s_(-]", name)), len(name)]
    return (name[:end] for end in ends if name[:end] in skus)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", plain(as_text(name))))


def _stem(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix in (*SUFFIXES, ".gif") else name


def hash_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return content_hash(file)
    return ""
