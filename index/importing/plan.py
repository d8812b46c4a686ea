"""How a delivery's files will group into products, for staff to change before anything is added."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from gettext import gettext as tr
from pathlib import Path

from descriptors.pictures.reading import SUFFIXES, UnreadablePictureError
from descriptors.pictures.reading.opening import opened
from descriptors.tasks import Progress, Task
from index.importing.naming import suited_rule
from index.importing.sources import ProductFrom, Source, find_files, grouped
from index.model.records import Details
from index.store.catalogue import Catalogue
from index.store.database import fold

FILES_BETWEEN_REPORTS = 500


@dataclass(frozen=True, slots=True)
class Group:
    sku: str
    files: list[int]
    is_in_stock: bool


class Plan:
    """Files are known by their places in `files`. Each rule keeps the changes that were made under it."""

    def __init__(self, files: Sequence[Path], in_stock: Mapping[str, str], strays: Sequence[Path] = ()) -> None:
        self.files = files
        self.in_stock = in_stock
        """The catalogue's SKUs, by their folded form."""
        self.strays = strays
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
    def source_count(self) -> int:
        return self.photo_count + len(self.strays)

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

    def sources(self) -> Iterator[Source]:
        for group in self.groups:
            details = Details(sku=group.sku, name=group.sku)
            for file in group.files:
                if file not in self.left_out:
                    yield Source(self.files[file], details, display_only=file in self.display_only)
        yield from grouped(self.strays, ProductFrom.FILE)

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


def gather(catalogue: Catalogue, paths: Sequence[Path]) -> Task[list[Path]]:
    """`find_files` as a task, each file once."""
    files: list[Path] = []
    for file in find_files(paths, leave_out=catalogue.folder):
        files.append(file)
        if len(files) % FILES_BETWEEN_REPORTS == 0:
            yield Progress(tr("Looking for photos"))
    return list(dict.fromkeys(files))


def plan_for(catalogue: Catalogue, paths: Sequence[Path]) -> Task[Plan]:
    pictures: list[Path] = []
    strays: list[Path] = []
    for count, file in enumerate((yield from gather(catalogue, paths)), start=1):
        (pictures if _may_be_picture(file) else strays).append(file)
        if count % FILES_BETWEEN_REPORTS == 0:
            yield Progress(tr("Looking for photos"))
    with catalogue.reading() as db:
        in_stock = dict(db.execute("SELECT folded_sku, sku FROM products WHERE removed_at IS NULL"))
    return Plan(pictures, in_stock, strays)


def _may_be_picture(file: Path) -> bool:
    """Only a file with an unusual name is opened, since opening thousands on a slow disk would keep staff waiting."""
    if file.suffix.lower() in SUFFIXES:
        return True
    try:
        with opened(file):
            return True
    except UnreadablePictureError:
        return False
