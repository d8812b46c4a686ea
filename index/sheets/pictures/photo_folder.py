"""Finding a sheet's photos in a folder on this computer."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from gettext import gettext as tr
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from descriptors.pictures.reading import SUFFIXES
from descriptors.tasks import Progress, Task
from index.importing import names
from index.importing.naming import Naming
from index.importing.sources import find_files
from index.importing.stored import hash_of
from index.model.errors import SheetError
from index.model.text import as_text, fold, plain
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.rows.mentions import FINGERPRINT_LENGTH, Mention

MOST_FILES_BESIDE = 20_000
MOST_COPIES = 20
ANYWHERE = "/"
FOR_PICTURES = """photo photos picture pictures pics image images img media swatches foto fotos bilder afbeeldingen
    immagini imagenes imagens product products produktbilder"""
"""A folder beside the sheet whose name has no other words is taken to be the sheet's."""
_NAMED_BY_HASH = re.compile(r"([0-9a-f]{64})(-\d+)?")


class Fit(NamedTuple):
    """How well a file answers to what a row names. The better is the greater."""

    is_in_own_folder: bool
    is_at_path: bool
    shared_folders: int
    has_suffix: bool


class PhotoFolder:
    def __init__(self, root: Path, *, shown_as: Path | None = None, beside: Path | None = None) -> None:
        self.root = root
        self.is_zip = shown_as is not None
        self._shown_as = shown_as or root
        self.is_chosen = beside is None
        self._own_words = {*FOR_PICTURES.split(), *_words(beside.stem if beside else "")}
        self.files: list[Path] = []
        self._by_stem: defaultdict[tuple[str, str], list[Path]] = defaultdict(list)
        """And by each folder that they are in, and by the whole way there."""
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

    def by_sku(self, skus: Collection[str]) -> Task[dict[str, list[Path]]]:
        """By folded SKU, as when photos are added. `skus` are all that there are, so that `A1` leaves `A1-B`'s."""
        found: defaultdict[str, list[Path]] = defaultdict(list)
        if not self.files:
            return found
        top = Path("/", self.root.absolute().name if self.is_chosen else "")
        naming = Naming([top.joinpath(*self._below(path), path.name) for path in self.files], [top], skus)
        for count, (path, sku) in enumerate(zip(self.files, naming.owners(), strict=True), start=1):
            # Beside the sheet, a SKU such as 2024 or OAK is too likely to be a holiday's folder or somebody's tree.
            if sku and (self.is_chosen or (re.search(r"\d", sku) and re.search(r"[^\W\d]", sku))):
                found[sku].append(path)
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"), count, len(self.files))
        return found

    def named(self, mention: Mention, sku: str, skus: Container[str]) -> tuple[Path, Fit] | None:
        """None also if several different files could be meant."""
        stem, folders = _stem(fold(mention.path[-1])), tuple(map(fold, mention.path[:-1]))
        if mention.fingerprint and (path := self._with_fingerprint(mention.fingerprint, stem)):
            return path, self._fit(path, mention, sku)
        places = (sku, _way(folders), *reversed(folders)) if folders else (sku,)
        alike = next(filter(None, (self._by_stem.get((stem, place)) for place in (*places, ANYWHERE))), [])
        if len(alike) > MOST_COPIES:
            return None
        fits = {path: self._fit(path, mention, sku) for path in alike if self.is_meant(path, skus, folders)}
        fits = {path: fit for path, fit in fits.items() if self._may_be(path, fit, mention, sku, skus)}
        best = [path for path, fit in fits.items() if fit == max(fits.values())]
        return (best[0], fits[best[0]]) if len(best) == 1 or len(set(map(hash_of, best))) == 1 else None

    def called(self, mention: Mention) -> Sequence[Path]:
        """All files of that name, wherever they are."""
        return self._by_stem.get((_stem(fold(mention.path[-1])), ANYWHERE), ())

    def is_meant(self, path: Path, skus: Container[str], named: Sequence[str] = ()) -> bool:
        """Beside the sheet, a file's name is not enough: customers' photos are named after products too.

        Each folder on the way must be a SKU, be `named` by the sheet, or be called after the sheet or just `Photos`.
        """
        return self.is_chosen or all(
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
                    self.files.append(path)
                elif not stored[2]:  # A catalogue's original, not its thumbnail.
                    self._by_fingerprint[path.stem[:FINGERPRINT_LENGTH]] = path
                for folder in (ANYWHERE, _way(map(fold, map(as_text, self._below(path)))), *self._within(path)):
                    self._by_stem[fold(as_text(path.stem)), folder].append(path)
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"))
        return self

    def _below(self, path: Path) -> Sequence[str]:
        return path.parts[len(self.root.parts) : -1]

    def _within(self, path: Path) -> set[str]:
        folders = self._below(path) or ([self.root.absolute().name] if self.is_chosen else [])
        return {fold(as_text(folder)) for folder in folders}

    def _fit(self, path: Path, mention: Mention, sku: str) -> Fit:
        *folders, name = map(fold, mention.path)
        within, below = self._within(path), [fold(as_text(folder)) for folder in self._below(path)]
        has_suffix = fold(as_text(path.name)) == name
        return Fit(sku in within, has_suffix and folders == below, len(within.intersection(folders)), has_suffix)

    def _may_be(self, path: Path, fit: Fit, mention: Mention, sku: str, skus: Container[str]) -> bool:
        """Whether a file of the right name is not plainly another, wherever it lies."""
        if fit.is_in_own_folder or fit.is_at_path:
            return True
        stem = as_text(path.stem)
        # `1.jpg` in another product's folder is not the one that is meant, but `A1-1.jpg` there is.
        owners = [folder for folder in self._within(path) if folder in skus and folder not in map(fold, mention.path)]
        if any(names.words(stem)[: len(names.words(owner))] != names.words(owner) for owner in owners):
            return False
        if not mention.address:
            return not _lead_apart(mention.path[:-1], self._below(path))
        # A web shop may have changed a file's format, and kept a camera's name. Only a chosen folder is trusted so far.
        if self.is_chosen:
            return fold(stem) == sku or not names.is_only_views(stem)
        return fit.has_suffix and not names.says_nothing(stem)


def _lead_apart(named: Sequence[str], found: Sequence[str]) -> bool:
    """As `ash` and `oak` do. A path from another computer's drive says nothing of the folders here."""
    if named and named[0].endswith(":"):
        return False
    ours, theirs = (
        {names.words(as_text(each)) for each in way if not names.could_be_any_folder(each)} for way in (found, named)
    )
    return bool(ours - theirs and theirs - ours)


def _way(folders: Iterable[str]) -> str:
    return "./" + "/".join(folders)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", plain(as_text(name))))


def _stem(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if dot + suffix in (*SUFFIXES, ".gif") else name
