"""The SKU of each file of a delivery, from its name, its folders, the names beside it and the SKUs in the catalogue.

When in doubt, files stay apart: two products are easily merged, but a wrong photo spoils matching unseen.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from index.importing import names
from index.importing.known import KnownSkus
from index.importing.names import words
from index.importing.sources import ProductFrom
from index.importing.stored import StoredPhotos
from index.model.text import as_text, fold

MOST_FACES = 40
"""A folder or a code with more pictures is a range or a day's shooting."""
MOST_FACES_OF_A_WORD = 12
"""`wood-01` to `wood-20` are more likely twenty products."""


class _File(NamedTuple):
    path: Path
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
    def product_folder(self) -> str:
        """Its parent, unless that is only the `images` of the folder above."""
        return self.folder if self.folder and names.is_word_for_pictures(self.parent) else self.parent

    def needs_folder(self, sku: str) -> bool:
        """Whether that is just its own name, such as `1`, which the next folder will have too."""
        return sku == self.stem != self.folder and self.is_nested and names.is_only_views(sku)

    @property
    def own_skus(self) -> list[str]:
        """Ways to name it apart from all others, the plainest first."""
        plain = [] if names.is_only_views(self.stem) and self.folder else [self.stem]
        return [*plain, *(f"{folder} {self.stem}" for folder in (self.folder, self.parent) if folder), self.name]


class Naming:
    """Files are known by their places in `paths`, and were found at or below the `named` paths."""

    def __init__(
        self, paths: Sequence[Path], named: Collection[Path], known: Collection[str], stored: StoredPhotos | None = None
    ) -> None:
        tops = set(map(_absolute, named))
        self._files = [_file(_absolute(path), tops) for path in paths]
        self._known, self._stored = KnownSkus(known), stored or StoredPhotos()
        self._in_folder = Counter(file.folders for file in self._files)
        self._coded_folders = {
            file.folders for file in self._files if _after(file.folder, file.stem) and names.is_code(file.folder)
        }
        """A file in each repeats its code. Without that, `Spring25` is as likely a season."""

    def skus(self, rule: ProductFrom) -> list[str]:
        match rule:
            case ProductFrom.FILE:
                skus = [file.stem for file in self._files]
            case ProductFrom.FOLDER:
                skus = [file.product_folder or file.stem for file in self._files]
            case ProductFrom.FIRST_WORD:
                skus = [self._known.leading(file.stem) or names.first_word(file.stem) for file in self._files]
            case ProductFrom.AUTO:
                by_name = _without_endings({file.stem for file in self._files}, self._known)
                skus = [self._settled(file) or by_name[file.stem] for file in self._files]
        return self._told_apart_by_folders(skus)

    def owners(self) -> Iterator[str | None]:
        """The known SKU of each file that has one, where no new product is to be made. So `A1 Nero/1` is A1's."""
        uses = Counter(fold(file.stem) for file in self._files)
        for file in self._files:
            sku = self._known.leading(self._settled(file) or "")
            yield sku or (self._known.exactly(file.stem) if uses[fold(file.stem)] == 1 else None)

    def is_named_exactly(self, place: int, sku: str) -> bool:
        """A word or a camera's number is not, if the product has another picture of that file name."""
        file = self._files[place]
        is_named = words(sku) in map(words, file.own_skus)
        return is_named and (names.is_code(sku) or not self._stored.has_name(sku, file.path))

    def apart(self, places: Sequence[int], taken: str = "") -> dict[int, str]:
        """A SKU of its own for each of these files. A close-up or a room goes with the one whose name it has."""
        files = [self._files[place] for place in places]
        uses = Counter([fold(taken), *(fold(sku) for file in files for sku in set(file.own_skus))])
        skus = [next((sku for sku in file.own_skus if uses[fold(sku)] == 1), file.name) for file in files]
        owners = KnownSkus([taken, *(sku for sku in skus if not names.names_a_view(sku))])
        if len({owners.leading(sku) or sku for sku in skus}) > 1:
            skus = [owners.leading(sku) or sku for sku in skus]
        return dict(zip(places, skus, strict=True))

    def _settled(self, file: _File) -> str | None:
        """The SKU that the catalogue or the folder gives it. The file's own name counts first."""
        if sku := next(filter(None, map(self._known.exactly, reversed(file.own_skus))), None):
            return sku
        if not names.says_nothing(file.stem) and (sku := self._known.within(file.stem)):
            return sku
        if self._is_named_by_folder(file):
            return self._known.exactly(file.folder) or file.folder
        return self._known.exactly(file.stem)

    def _is_named_by_folder(self, file: _File) -> bool:
        count = self._in_folder[file.folders]
        if not file.folder or count > MOST_FACES:
            return False
        is_known, is_few = bool(self._known.exactly(file.folder)), count <= MOST_FACES_OF_A_WORD
        is_products = is_known or names.is_code(file.folder)

        if ending := _after(file.folder, file.stem):  # Nero/Nero-2, but not MAR/MAR-01.
            is_prefix = names.is_prefix_of_codes(file.folder) and not is_known
            return names.is_ending(ending) and (is_products or is_few) and not is_prefix
        if names.is_from_a_camera(file.stem) or re.fullmatch(r"0+\d\d?", file.stem):  # Nero/IMG_0412
            is_one_of_several = file.is_nested and len(self._in_folder) > 1
            return is_products or is_one_of_several
        if names.is_only_views(file.stem):  # Nero/front
            return is_products or file.is_nested or (is_few and not self._known.exactly(file.stem))
        has_own_code = names.is_code(names.first_word(file.stem))  # Nero/polished, but not Nero/A1.
        return is_few and not has_own_code and (is_known or file.folders in self._coded_folders)

    def _told_apart_by_folders(self, skus: Sequence[str]) -> list[str]:
        """Where like names in different folders would share a SKU, each folder's name goes before it."""
        groups: defaultdict[str, list[_File]] = defaultdict(list)
        for file, sku in zip(self._files, skus, strict=True):
            groups[fold(sku)].append(file)
        shared = {sku: _shared_by_rivals(files, sku) for sku, files in groups.items()}
        homes = {sku: self._homes(groups[sku], sku) for sku, folders in shared.items() if folders is not None}

        def told_apart(file: _File, sku: str) -> str:
            origin, common = _without(sku, file.place), shared[fold(sku)]
            if earlier := self._known_with_folders(origin, sku):
                return earlier
            if common is None:
                return f"{file.folder} {sku}" if file.needs_folder(sku) else sku
            if file.place in homes[fold(sku)] and not file.needs_folder(sku):
                return sku
            return " ".join([*(folder for folder in origin if folder not in common), sku])

        return list(map(told_apart, self._files, skus))

    def _known_with_folders(self, folders: Sequence[str], sku: str) -> str | None:
        """As an earlier delivery told it apart."""
        longer = (" ".join([*folders[start:], sku]) for start in range(len(folders)))
        return next(filter(None, map(self._known.exactly, longer)), None)

    def _homes(self, files: Sequence[_File], sku: str) -> set[tuple[str, ...]]:
        """The places whose files keep the plain SKU. A word stays with the folder that its photos came from."""
        everywhere = {file.place for file in files}
        if not self._known.exactly(sku) or names.says_nothing(sku):
            return {file.place for file in files if fold(file.folder) == sku and names.is_code(file.folder)}
        if any(map(str.isdigit, sku)):
            return everywhere
        return {file.place for file in files if self._stored.has_file(sku, file.path)} or everywhere


def _shared_by_rivals(files: Sequence[_File], sku: str) -> set[str] | None:
    """The folders that all have in common, if the files of this folded SKU may be different products'.

    They may if their names are equal, or if only numbers tell them apart and the SKU is no code.
    """
    by_name: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for file in files if len(files) > 1 else ():
        by_name[fold(file.stem)].add(_without(sku, file.place))
        if fold(file.folder) == sku or not (
            names.is_code(names.first_word(file.stem)) or names.names_a_view(file.stem)
        ):
            by_name[""].add(_without(sku, file.folders))
    if all(len(places) == 1 for places in by_name.values()):
        return None
    return set.intersection(*(set(file.place) for file in files))


def _without(sku: str, folders: Iterable[str]) -> tuple[str, ...]:
    return tuple(folder for folder in folders if fold(folder) != fold(sku))


def _without_endings(stems: Iterable[str], known: KnownSkus) -> dict[str, str]:
    """Each name without what tells one product's pictures apart, as far as the names beside it bear that out."""
    skus = {stem: stem if names.is_from_a_camera(stem) else names.without_views(stem) for stem in stems}
    telling = {stem: sku for stem, sku in skus.items() if not names.says_nothing(sku)}
    telling = _applied(_shared_views(set(telling.values())), telling)
    whole = {fold(sku) for stem, sku in telling.items() if sku != stem and names.names_a_view(stem)}
    telling = _applied(_face_numbers(set(telling.values()), whole, known), telling)
    telling = _applied(_described_codes(set(telling.values())), telling)
    return skus | _applied(_one_spelling(set(telling.values())), telling)


def _applied(shorter: dict[str, str], skus: dict[str, str]) -> dict[str, str]:
    return {stem: shorter.get(sku, sku) for stem, sku in skus.items()}


def _shared_views(skus: Collection[str]) -> dict[str, str]:
    """`Nero front` beside `Nero side` or `Nero`, but not `Sea Side` alone."""
    bases = {sku: names.before_possible_view(sku) for sku in skus}
    uses = Counter(fold(names.before_number(base)[0]) for base in bases.values())
    return {
        sku: base for sku, base in bases.items() if uses[fold(names.before_number(base)[0])] > 1 or names.is_code(base)
    }


def _face_numbers(skus: Collection[str], whole: set[str], known: KnownSkus) -> dict[str, str]:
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
        is_described = sku.startswith(code) and re.match(r"[\s_-]+[^\W\d_]{3}", sku[len(code) :])
        if is_described and names.is_code(code) and names.ends_a_code(sku, len(code)):
            described[fold(code)][sku] = code
    alone = (codes for codes in described.values() if len(set(map(words, codes))) == 1)
    return {sku: code for codes in alone for sku, code in codes.items()}


def _one_spelling(skus: Collection[str]) -> dict[str, str]:
    """`Nero_Gold` beside `Nero Gold`."""
    first: dict[str, str] = {}
    return {sku: first.setdefault(re.sub(r"[\s_-]+", " ", fold(sku)), sku) for sku in sorted(skus)}


def _after(start: str, name: str) -> str | None:
    """The rest of the name, if it begins with those words. It is never empty."""
    first, own = words(start), words(name)
    return "_" + "_".join(own[len(first) :]) if own[: len(first)] == first else None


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
    stem, parent = as_text(path.stem).strip() or name, as_text(path.parent.name).strip()
    return _File(path, stem, name, parent, place, folders, is_nested)
