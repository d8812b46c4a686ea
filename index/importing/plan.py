"""How a delivery's files will group into products, for staff to change before anything is added."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from gettext import gettext as tr
from pathlib import Path

from descriptors.pictures.reading import SUFFIXES, UnreadablePictureError
from descriptors.pictures.reading.opening import opened
from descriptors.tasks import Progress, Task
from index.importing.naming import suited_rule
from index.importing.sources import PhotoFile, ProductFrom, find_files, grouped
from index.model.records import Details
from index.model.text import fold
from index.store.catalogue import Catalogue

FILES_BETWEEN_REPORTS = 500


@dataclass(frozen=True, slots=True)
class Group:
    sku: str
    files: list[int]
    is_in_stock: bool


class PhotoPlan:
    """Files are known by their places in `files`. Each rule keeps the changes that were made under it."""

    def __init__(self, found: Sequence[Path], in_stock: Mapping[str, str], strays: Collection[Path] = ()) -> None:
        self._found = found
        self.files = files = [path for path in dict.fromkeys(found) if path not in strays]
        self.in_stock = in_stock
        """The catalogue's SKUs, by their folded form."""
        self.strays = [path for path in dict.fromkeys(found) if path in strays]
        """Files that are plainly not pictures. They are in no group, and the import reports them."""
        self.left_out: set[int] = set()
        self.display_only: set[int] = set()
        skus = {rule: [rule.sku(file) for file in files] for rule in ProductFrom}
        self._groups = {rule: self._grouped(skus[rule]) for rule in ProductFrom}
        self.rule = suited_rule(skus, in_stock)

    @property
    def groups(self) -> list[Group]:
        return list(self._groups[self.rule].values())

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
        before, after = self._groups[self.rule], {}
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

    def photo_files(self) -> list[PhotoFile]:
        """What to import, in the order in which it was found."""
        planned = {
            self.files[file]: PhotoFile(self.files[file], details, display_only=file in self.display_only)
            for group in self.groups
            for details in [Details(sku=group.sku, name=group.sku)]
            for file in group.files
            if file not in self.left_out
        }
        planned |= {each.path: each for each in grouped(self.strays, ProductFrom.FILE)}
        return [planned[path] for path in self._found if path in planned]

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
    """A plan for the files at and below the paths."""
    found, strays = [], set()
    for file in find_files(paths, leave_out=catalogue.folder):
        found.append(file)
        if not _may_be_picture(file):
            strays.add(file)
        if len(found) % FILES_BETWEEN_REPORTS == 0:
            yield Progress(tr("Looking for photos"))
    with catalogue.reading() as db:
        in_stock = dict(db.execute("SELECT folded_sku, sku FROM products WHERE removed_at IS NULL"))
    return PhotoPlan(found, in_stock, strays)


def _may_be_picture(file: Path) -> bool:
    """Only a file with an unusual name is opened, since opening thousands on a slow disk would keep staff waiting."""
    if file.suffix.lower() in SUFFIXES:
        return True
    try:
        with opened(file):
            return True
    except UnreadablePictureError:
        return False
