"""How a delivery's files will group into products, for staff to change before anything is added."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from gettext import gettext as tr
from pathlib import Path

from descriptors.pictures.reading import SUFFIXES, UnreadablePictureError
from descriptors.pictures.reading.opening import opened
from descriptors.tasks import Progress, Task
from index.importing import zips
from index.importing.litter import is_litter
from index.importing.names import is_code, names_a_view
from index.importing.naming import Naming
from index.importing.sources import PhotoFile, ProductFrom, find_files
from index.importing.stored import StoredPhotos
from index.importing.unlike import Joining, unlike_files
from index.model.records import Details
from index.model.text import as_text, fold
from index.store.catalogue import Catalogue, writing_to

FILES_BETWEEN_REPORTS = 500


@dataclass(frozen=True, slots=True)
class Group:
    sku: str
    files: list[int]
    is_in_stock: bool


@dataclass(frozen=True, slots=True)
class Unlike:
    """Files that the automatic rule would join by their names, though they look unlike."""

    sku: str
    apart: Mapping[int, str]
    """Each file's SKU if they are kept apart."""


class PhotoPlan:
    """Files are known by their places in `files`. Each rule keeps the changes that were made under it.

    Closing it deletes what was unpacked for it.
    """

    def __init__(
        self,
        found: Sequence[Path],
        in_stock: Mapping[str, str],
        strays: Collection[Path] = (),
        *,
        named: Collection[Path] = (),
        removed: Collection[str] = (),
        stored: StoredPhotos | None = None,
    ) -> None:
        """`named` has the paths that the files were found at or below, and `removed` the removed products' SKUs."""
        self._found = found
        self.files = [path for path in dict.fromkeys(found) if path not in strays]
        self.in_stock = in_stock
        """The catalogue's SKUs, by their folded form."""
        self.removed = set(map(fold, removed)) - in_stock.keys()
        self.strays = [path for path in dict.fromkeys(found) if path in strays]
        """Files that are plainly not pictures. They are in no group, and the import reports them."""
        self.left_out: set[int] = set()
        self.display_only: set[int] = set()
        self.is_matched_anyway = False
        self.supplier = self.material = ""
        self.unlike: list[Unlike] = []
        self.known_as: dict[Path, Path] = {}
        """For each file from a zip, the zip's path with the file's own after it."""
        self.scratch = ExitStack()
        self.rule = ProductFrom.AUTO
        self._named, self._stored = named, stored or StoredPhotos()
        self._naming = Naming(self.files, named, [*removed, *in_stock.values()], self._stored)
        self._groups: dict[ProductFrom, dict[str, Group]] = {}
        self._by_sku()

    def close(self) -> None:
        self.scratch.close()

    @property
    def groups(self) -> list[Group]:
        return list(self._by_sku().values())

    @property
    def photo_count(self) -> int:
        return len(self.files) - len(self.left_out)

    @property
    def file_count(self) -> int:
        """Of `photo_files`. A file that was named twice is reported twice."""
        left_out = {self.files[file] for file in self.left_out}
        return sum(path not in left_out for path in self._found)

    def taking_part(self) -> list[Group]:
        """The groups that have a file to add."""
        return [group for group in self.groups if not self.left_out.issuperset(group.files)]

    def assign(self, files: Iterable[int], sku: str) -> None:
        """Moves files to a product, new or not. Moving all of a group's files renames it."""
        moved, key = set(files), fold(sku)
        before, after = self._by_sku(), {}
        for other, group in before.items():
            if moved.isdisjoint(group.files):
                after[other] = group
                continue
            if staying := [file for file in group.files if file not in moved]:
                after[other] = replace(group, files=staying)
            if key not in before or key == other:
                # A new product stands where its files were, so that nothing else moves.
                after.setdefault(key, self._new_group(sku))
        after[key] = replace(after[key], files=sorted([*after[key].files, *moved]))
        self._groups[self.rule] = after

    def keep_unlike_apart(self) -> Task[None]:
        """Look at the pictures that the automatic rule joins, to each other or to a product, and part the unlike."""
        skus = self._naming.skus(ProductFrom.AUTO)
        self._groups[ProductFrom.AUTO] = self._grouped(skus)
        held = yield from self._held(skus)
        parted = self._parted_before(skus, held)
        questions, joinings = [], []
        for group in self._groups[ProductFrom.AUTO].values():
            # A code that a sheet has listed wins, until it has a photo to go by.
            if group.is_in_stock and is_code(group.sku) and not self._stored.faces(group.sku):
                continue
            new = [file for file in group.files if file not in held]
            # A removed product's SKU is free for other pictures.
            taken = group.sku if group.is_in_stock or new != group.files else ""
            doubtful = [file for file in new if not (taken and self._naming.is_named_exactly(file, taken))]
            apart = self._naming.apart(doubtful, taken)
            if any(sku != group.sku for sku in apart.values()):
                beside = set(new).union(*(parted.get(file, ()) for file in doubtful)).difference(doubtful)
                questions.append(Unlike(group.sku, apart))
                joinings.append(Joining(self._paths(doubtful), self._paths(beside), self._stored.faces(taken)))
        odd = yield from unlike_files(joinings)
        self.unlike = [question for question, is_odd in zip(questions, odd, strict=True) if is_odd]
        self.settle(self.unlike, together=False)

    def _held(self, skus: Sequence[str]) -> Task[set[int]]:
        """The files that their products have already."""
        held = set()
        for file, sku in enumerate(skus):
            yield Progress(tr("Comparing photos"), file, len(skus))
            if self._stored.has_file(sku, self.files[file]):
                held.add(file)
        return held

    def _parted_before(self, skus: Sequence[str], held: set[int]) -> dict[int, list[int]]:
        """For each new file, its namesakes that are other products already, as after an import that was stopped."""
        if len(held) in (0, len(skus)):
            return {}
        afresh = list(map(fold, Naming(self.files, self._named, ()).skus(ProductFrom.AUTO)))
        namesakes = defaultdict(list)
        for file in held:
            namesakes[afresh[file]].append(file)
        return {
            file: [other for other in namesakes[name] if fold(skus[other]) != fold(skus[file])]
            for file, name in enumerate(afresh)
            if file not in held and not names_a_view(self.files[file].stem)
        }

    def _paths(self, files: Iterable[int]) -> list[Path]:
        return [self.files[file] for file in files]

    def settle(self, questions: Iterable[Unlike], *, together: bool) -> None:
        skus = {file: group.sku for group in self._groups[ProductFrom.AUTO].values() for file in group.files}
        for each in questions:
            skus.update(dict.fromkeys(each.apart, each.sku) if together else each.apart)
        self._groups[ProductFrom.AUTO] = self._grouped([sku for _, sku in sorted(skus.items())])

    def shown(self, path: Path) -> Path:
        return self.known_as.get(path, path)

    def photo_files(self) -> list[PhotoFile]:
        """What to import, in the order in which it was found."""
        planned = {
            self.files[file]: self._photo_file(self.files[file], group.sku, file in self.display_only)
            for group in self.groups
            for file in group.files
            if file not in self.left_out
        }
        planned |= {path: self._photo_file(path, as_text(path.name), False) for path in self.strays}
        return [planned[path] for path in self._found if path in planned]

    def _photo_file(self, path: Path, sku: str, display_only: bool) -> PhotoFile:
        supplier, material = self.supplier.strip() or None, self.material.strip() or None
        return PhotoFile(
            path,
            Details(sku=sku, name=sku, supplier=supplier, material=material),
            display_only=display_only,
            is_matched_anyway=self.is_matched_anyway,
            known_as=self.known_as.get(path),
        )

    def _by_sku(self) -> dict[str, Group]:
        if self.rule not in self._groups:
            self._groups[self.rule] = self._grouped(self._naming.skus(self.rule))
        return self._groups[self.rule]

    def _grouped(self, skus: Sequence[str]) -> dict[str, Group]:
        groups: dict[str, Group] = {}
        for file, sku in enumerate(skus):
            if (key := fold(sku)) not in groups:
                groups[key] = self._new_group(sku)
            groups[key].files.append(file)
        return groups

    def _new_group(self, sku: str) -> Group:
        spelling = self.in_stock.get(fold(sku))
        return Group(spelling or sku.strip(), [], spelling is not None)


def plan_for(catalogue: Catalogue, paths: Sequence[Path]) -> Task[PhotoPlan]:
    """A plan for the files at and below the paths, and in those that are zips."""
    with ExitStack() as scratch:
        folders: dict[Path, Path] = {}
        for path in filter(is_zip_of_files, dict.fromkeys(paths)):
            with writing_to(catalogue):
                folders[path] = yield from zips.unpacked(path, catalogue.folder, scratch)
        plan = yield from _plan_of_folders(catalogue, [folders.get(path, path) for path in paths])
        for path, folder in folders.items():
            plan.known_as |= {file: path / file.relative_to(folder) for file in folder.rglob("*")}
        plan.scratch = scratch.pop_all()
        return plan


def is_zip_of_files(path: Path) -> bool:
    """Quick even for each of thousands of photos."""
    return path.suffix.lower() not in SUFFIXES and not is_litter(path) and zips.is_zip(path)


def _plan_of_folders(catalogue: Catalogue, paths: Sequence[Path]) -> Task[PhotoPlan]:
    found, strays = [], set()
    for file in find_files(paths, leave_out=catalogue.folder):
        found.append(file)
        if not _may_be_picture(file):
            strays.add(file)
        if len(found) % FILES_BETWEEN_REPORTS == 0:
            yield Progress(tr("Looking for photos"))
    with catalogue.reading() as db:
        in_stock = dict(db.execute("SELECT folded_sku, sku FROM products WHERE removed_at IS NULL"))
        removed = [sku for [sku] in db.execute("SELECT sku FROM products WHERE removed_at IS NOT NULL")]
    return PhotoPlan(found, in_stock, strays, named=paths, removed=removed, stored=StoredPhotos(catalogue))


def _may_be_picture(file: Path) -> bool:
    """Only a file with an unusual name is opened, since opening thousands on a slow disk would keep staff waiting."""
    if file.suffix.lower() in SUFFIXES:
        return True
    try:
        with opened(file):
            return True
    except UnreadablePictureError:
        return False
