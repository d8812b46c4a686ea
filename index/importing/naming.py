"""The SKU of each file of a delivery, from its name, its folders, the names beside it and the SKUs in the catalogue.

When in doubt, files stay apart: two products are easily merged, but a wrong photo spoils matching unseen.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from index.importing import names
from index.importing.names import words
from index.importing.sources import ProductFrom
from index.model.text import as_text, fold

MOST_FACES = 40
"""A folder or a code with more pictures is a range or a day's shooting."""
MOST_FACES_OF_A_WORD = 12
"""`wood-01` to `wood-20` are more likely twenty products."""


class _File(NamedTuple):
    stem: str
    name: str
    parent: str
    place: tuple[str, ...]
    """Its folders from the one that the user named, without those that only sort pictures by kind."""
    folders: tuple[str, ...]
    """Those of them that could be a product's."""
    is_nested: bool
    """Whether the last of them lies below the one that was named."""

    @property
    def folder(self) -> str:
        return self.folders[-1] if self.folders else ""

    @property
    def own_skus(self) -> list[str]:
        """Ways to name it apart from all others, the plainest first."""
        plain = [] if names.is_only_views(self.stem) and self.folder else [self.stem]
        return [*plain, *(f"{folder} {self.stem}" for folder in (self.folder, self.parent) if folder), self.name]


class Naming:
    """Files are known by their places in `paths`, and were found at or below the `named` paths."""

    def __init__(self, paths: Sequence[Path], named: Collection[Path], known: Collection[str]) -> None:
        tops = set(map(_absolute, named))
        self._files = [_file(_absolute(path), tops) for path in paths]
        self._known = _Known(known)
        self._in_folder = Counter(file.folders for file in self._files)

    def skus(self, rule: ProductFrom) -> list[str]:
        match rule:
            case ProductFrom.FILE:
                skus = [file.stem for file in self._files]
            case ProductFrom.FOLDER:
                skus = [file.parent or file.stem for file in self._files]
            case ProductFrom.FIRST_WORD:
                skus = [self._known.leading(file.stem) or names.first_word(file.stem) for file in self._files]
            case ProductFrom.AUTO:
                by_name = _without_endings({file.stem for file in self._files}, self._known)
                skus = [self._settled(file) or by_name[file.stem] for file in self._files]
        return self._told_apart_by_folders(skus)

    def apart(self, places: Sequence[int]) -> dict[int, str]:
        """A SKU of its own for each of these files. A close-up or a room goes with the one whose name it has."""
        files = [self._files[place] for place in places]
        uses = Counter(fold(sku) for file in files for sku in set(file.own_skus))
        skus = [next((sku for sku in file.own_skus if uses[fold(sku)] == 1), file.name) for file in files]
        owners = _Known([sku for sku in skus if not names.names_a_view(sku)])
        if len({owners.leading(sku) or sku for sku in skus}) > 1:
            skus = [owners.leading(sku) or sku for sku in skus]
        return dict(zip(places, skus, strict=True))

    def _settled(self, file: _File) -> str | None:
        """The SKU that the catalogue or the folder gives it."""
        if sku := next(filter(None, map(self._known.exactly, reversed(file.own_skus))), None):
            return sku
        in_name = None if names.says_nothing(file.stem) else self._known.within(file.stem)
        of_folder = self._known.exactly(file.folder)
        if self._is_named_by_folder(file, is_known=bool(of_folder)):
            return max(in_name or "", of_folder or "", key=len) or file.folder
        if not in_name and not file.is_nested and names.is_only_views(file.stem):
            return self._known.exactly(file.stem)
        return in_name

    def _is_named_by_folder(self, file: _File, *, is_known: bool) -> bool:
        count, is_code = self._in_folder[file.folders], names.is_code(file.folder)
        if not file.folder or count > MOST_FACES:
            return False
        is_few = count <= MOST_FACES_OF_A_WORD
        if (rest := _after(file.folder, file.stem)) is not None:
            is_short = names.is_prefix_of_codes(file.folder) and not is_known
            return names.is_only_views(rest) and (is_code or is_known or is_few) and not is_short
        if names.is_from_a_camera(file.stem) or re.fullmatch(r"0+\d\d?", file.stem):
            return is_known or is_code or (file.is_nested and len(self._in_folder) > 1)
        if names.is_only_views(file.stem):
            return is_known or is_code or file.is_nested or (is_few and not self._known.exactly(file.stem))
        has_own = names.is_code(names.first_word(file.stem)) or self._known.within(file.stem)
        return is_few and not has_own and (is_known or (is_code and file.is_nested))

    def _told_apart_by_folders(self, skus: Sequence[str]) -> list[str]:
        """Where equal names in different folders would share a SKU, each folder's name goes before it."""
        places: defaultdict[tuple[str, str], set[tuple[str, ...]]] = defaultdict(set)
        for file, sku in zip(self._files, skus, strict=True):
            places[fold(sku), fold(file.stem)].add(file.place)
        clashes: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for (sku, _), folders in places.items():
            if len(folders) > 1:
                clashes[sku] |= folders
        shared = {sku: set.intersection(*map(set, folders)) for sku, folders in clashes.items()}

        def told_apart(file: _File, sku: str) -> str:
            place = [folder for folder in file.place if folder != sku]
            longer = (" ".join([*place[start:], sku]) for start in range(len(place)))
            if earlier := next(filter(None, map(self._known.exactly, longer)), None):
                return earlier
            if sku == file.stem and file.is_nested and names.is_only_views(sku) and sku != file.folder:
                place = place if fold(sku) in shared else [file.folder]
            elif fold(sku) not in shared or self._is_sure(file, sku):
                return sku
            return " ".join([*(folder for folder in place if folder not in shared.get(fold(sku), ())), sku])

        return list(map(told_apart, self._files, skus))

    def _is_sure(self, file: _File, sku: str) -> bool:
        """Whether it means one product wherever its files lie."""
        is_known = self._known.exactly(sku) and not names.says_nothing(sku)
        return bool(is_known) or (sku == file.folder and names.is_code(sku))


class _Known:
    """SKUs, as file names spell them: in any case, and with any mark for a space, a hyphen or a slash."""

    def __init__(self, skus: Collection[str]) -> None:
        self._by_fold = {fold(sku): sku for sku in skus}
        self._by_words = {words(sku): sku for sku in skus}
        self._numbered = {words(base) for base, number in map(names.before_number, skus) if number is not None}

    def exactly(self, name: str) -> str | None:
        return self._by_fold.get(fold(name)) or (self._by_words.get(words(name)) if words(name) else None)

    def has_numbered(self, base: str) -> bool:
        return words(base) in self._numbered

    def leading(self, name: str) -> str | None:
        """The longest that starts the name. Arctic is not Arctic Sand, nor GK05 the code GK05-3060."""
        if sku := self.exactly(name):
            return sku
        code = names.first_word(names.without_views(name))
        for end in reversed([word.end() for word in re.finditer(r"[^\W_]+", name)]):
            if (sku := self.exactly(name[:end])) and not names.says_nothing(sku):
                is_whole_code = any(map(str.isdigit, sku)) and end >= len(code) and not name[end:].startswith(".")
                if is_whole_code or names.is_only_views(name[end:]):
                    return sku
        return None

    def within(self, name: str) -> str | None:
        """The longest that starts the name, or a code with letters that stands later in it."""
        if sku := self.leading(name):
            return sku
        if names.is_code(names.first_word(name)):
            return None
        later = (self.leading(name[gap.end() :]) for gap in re.finditer(r"[\s_(-]+", name))
        return max((sku for sku in later if sku and names.is_code(sku) and not sku.isdigit()), key=len, default=None)


def _without_endings(stems: Iterable[str], known: _Known) -> dict[str, str]:
    """Each name without what tells one product's pictures apart, as far as the names beside it bear that out."""
    skus = {stem: stem if names.is_from_a_camera(stem) else names.without_views(stem) for stem in stems}
    telling = {stem: sku for stem, sku in skus.items() if not names.says_nothing(sku)}
    telling = _applied(_shared_views(set(telling.values())), telling)
    whole = {fold(sku) for stem, sku in telling.items() if sku != stem and names.names_a_view(stem)}
    telling = _applied(_face_numbers(set(telling.values()), whole, known), telling)
    return skus | _applied(_described_codes(set(telling.values())), telling)


def _applied(shorter: dict[str, str], skus: dict[str, str]) -> dict[str, str]:
    return {stem: shorter.get(sku, sku) for stem, sku in skus.items()}


def _shared_views(skus: Collection[str]) -> dict[str, str]:
    """`Nero front` beside `Nero side` or `Nero`, but not `Sea Side` alone."""
    bases = {sku: names.before_possible_view(sku) for sku in skus}
    uses = Counter(fold(names.before_number(base)[0]) for base in bases.values())
    return {
        sku: base for sku, base in bases.items() if uses[fold(names.before_number(base)[0])] > 1 or names.is_code(base)
    }


def _face_numbers(skus: Collection[str], whole: set[str], known: _Known) -> dict[str, str]:
    """Faces are few and counted from the start. `Nero 2` is `whole` if there is a `Nero 2 closeup`."""
    families: defaultdict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
    for sku in skus:
        base, number = names.before_number(sku)
        if number is not None:
            families[fold(base)][sku] = names.without_views(base), number
    folded = set(map(fold, skus))
    shorter: dict[str, str] = {}
    for key, family in families.items():
        bases, numbers = zip(*family.values(), strict=True)
        if any(map(str.isdigit, key)):
            are_faces = min(numbers) <= MOST_FACES_OF_A_WORD and max(numbers) <= MOST_FACES
        else:
            are_codes = any(map(names.is_code, family)) or any(map(names.is_prefix_of_codes, bases))
            starts = key in folded or (min(numbers) <= 2 and not are_codes)
            are_faces = starts and max(numbers) <= MOST_FACES_OF_A_WORD and whole.isdisjoint(map(fold, family))
        if are_faces and not known.has_numbered(key):
            shorter.update(zip(family, bases, strict=True))
    return shorter


def _described_codes(skus: Collection[str]) -> dict[str, str]:
    """`GNB11 Blanco` is `GNB11`, unless there is also a `GNB11 Nero`."""
    described: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for sku in skus:
        code = names.first_word(sku)
        if names.is_code(code) and sku.startswith(code) and re.match(r"[\s_-]+[^\W\d_]{3}", sku[len(code) :]):
            described[fold(code)][sku] = code
    alone = (codes for codes in described.values() if len(set(map(words, codes))) == 1)
    return {sku: code for codes in alone for sku, code in codes.items()}


def _after(start: str, name: str) -> str | None:
    """The rest of the name, if it begins with those words."""
    first, own = words(start), words(name)
    return "".join(f"_{word}" for word in own[len(first) :]) if own[: len(first)] == first else None


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _file(path: Path, tops: Collection[Path]) -> _File:
    depth = next((depth for depth, folder in enumerate(path.parents, start=1) if folder in tops), 1)
    top, *below = (as_text(part).strip() for part in ("", *path.parts[1:-1])[-depth:])
    if len(below) > 1 and names.is_size(below[-1]):
        below[-2:] = [" ".join(below[-2:])]
    place = tuple(folder for folder in (top, *below) if not names.is_kind_of_picture(folder))
    folders = tuple(folder for folder in place if not names.could_be_any_folder(folder))
    is_nested = not all(map(names.could_be_any_folder, below))
    name = as_text(path.name)
    return _File(as_text(path.stem).strip() or name, name, as_text(path.parent.name).strip(), place, folders, is_nested)
