"""Which photos a product is to get: from a folder, from the workbook's cells, or by their addresses."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from gettext import gettext as tr
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from descriptors.pictures.reading import SUFFIXES, UnreadablePictureError
from descriptors.pictures.reading.opening import opened
from descriptors.tasks import Progress, Task
from index.importing.stored import hash_of
from index.model.errors import SheetError
from index.model.records import Original, Photo, Product
from index.model.text import as_text, fold
from index.sheets.files.cells import CellPicture
from index.sheets.files.limits import ROWS_BETWEEN_REPORTS
from index.sheets.pictures.photo_folder import Fit, PhotoFolder
from index.sheets.rows.entries import SheetEntry
from index.sheets.rows.mentions import Mention
from index.sheets.web.addresses import host_of, is_agreed
from index.sheets.web.log import FetchLog
from index.store.catalogue import Catalogue

LARGEST_ICON = 48
"""Pixels a side."""


class NewPhoto(NamedTuple):
    source: Path | CellPicture | str
    """Text is an address."""
    name: str
    place: str
    """For the user: its folder, which may be in a zip, or its host. Empty for a workbook's cell."""
    display_only: bool = False
    shade: str | None = None

    @property
    def known_as(self) -> Path:
        return Path(self.place, self.name)


class Photos(NamedTuple):
    new: Sequence[NewPhoto] = ()
    missing: Sequence[str] = ()
    """Named by the sheet, but not in the folder, not the product's already, and not to be fetched."""
    unfetched: Sequence[str] = ()
    """Those of them that wait only for the user to agree to their host."""


class PhotoFinder:
    """Serves one plan, and keeps count of what it could have taken had the user said so.

    `hosts` are those that may be fetched from, or None for any that the sheet needs.
    """

    def __init__(
        self, catalogue: Catalogue, folder: PhotoFolder, skus: Collection[str], hosts: Container[str] | None
    ) -> None:
        self._originals, self._log = catalogue.originals, FetchLog(catalogue.cache)
        self._folder, self._skus, self._hosts = folder, skus, hosts
        self._by_sku: Mapping[str, Sequence[Path]] = {}
        self._named: dict[tuple[str, Mention], Path] = {}
        self._icons: set[str] = set()
        self._taken: set[Path] = set()
        self._addresses: defaultdict[str, set[str]] = defaultdict(set)
        self.passed_over = Counter[str]()
        """By folder beside the sheet, the files that are named after a SKU but have nothing else to speak for them."""

    def survey(self, entries: Collection[SheetEntry]) -> Task[None]:
        """Settle what depends on the whole sheet. This comes first."""
        self._by_sku = yield from self._folder.by_sku(self._skus)
        claims: defaultdict[Path, dict[tuple[str, Mention], Fit]] = defaultdict(dict)
        for count, entry in enumerate(entries, start=1):
            for mention in entry.photos:
                is_by_name = mention.path and not mention.fingerprint
                if is_by_name and (found := self._folder.named(mention, fold(entry.sku), self._skus)):
                    claims[found[0]][fold(entry.sku), mention] = found[1]
            if count % ROWS_BETWEEN_REPORTS == 0:
                yield Progress(tr("Looking for photos"), count, len(entries))
        self._named = {claim: path for path, fits in claims.items() for claim in _upheld(fits)}
        self._icons = _icons(entries)

    @property
    def left_in_zip(self) -> list[str]:
        """The names of the pictures that no row has taken."""
        files = self._folder.files if self._folder.is_zip else ()
        return [as_text(path.name) for path in files if path not in self._taken]

    @property
    def hosts(self) -> dict[str, int]:
        """How many lacking pictures each has, the most first."""
        return dict(Counter({host: len(addresses) for host, addresses in self._addresses.items()}).most_common())

    def photos_for(self, entry: SheetEntry, product: Product | None, namesake: Product | None = None) -> Photos:
        """Those that the sheet names or holds. If none that it names is at hand, also those named after the SKU.

        `namesake` is another product, whose SKU is the code of this supplier's row.
        """
        had, sku = product.photos if product else (), fold(entry.sku)
        found: dict[Path, Mention] = {}
        elsewhere = []
        for mention in (mention for mention in entry.photos if mention.path):
            if mention.fingerprint and any(_is_named(photo, mention) for photo in had):
                self._taken.update(self._folder.called(mention))
            elif path := self._path_of(mention, sku):
                found.setdefault(path, mention)
            else:
                elsewhere.append(mention)
        lacking = self._lacking(elsewhere, had) if had else elsewhere
        has_none = len(lacking) == len(entry.photos) and not any(mention.fingerprint for mention in entry.photos)
        if has_none and (self._folder.is_chosen or not namesake):
            found = dict.fromkeys(self._named_after(sku, had), Mention(()))
        self._taken.update(found)
        stored = [*had, *(namesake.photos if namesake else ())]
        new = [self._file(path, mention) for path, mention in found.items() if not self._is_among(path, stored)]
        missing = []
        for mention in lacking:
            if mention.address and self._may_fetch(mention.address):
                new.append(NewPhoto(mention.address, mention.path[-1], host_of(mention.address)))
            else:
                missing.append(mention)
        pictures = {picture.name: picture for picture in entry.pictures if picture.name not in self._icons}.values()
        new += [NewPhoto(picture, picture.name, "") for picture in pictures if not _is_shown(picture, had)]
        unfetched = [mention.path[-1] for mention in missing if host_of(mention.address)]
        return Photos(new or (), [mention.path[-1] for mention in missing], unfetched or ())

    def _path_of(self, mention: Mention, sku: str) -> Path | None:
        if not mention.fingerprint:
            return self._named.get((sku, mention))
        found = self._folder.named(mention, sku, self._skus)
        return found[0] if found else None

    def _lacking(self, mentions: Sequence[Mention], had: Sequence[Photo]) -> list[Mention]:
        """A photo is known by what its address once gave. One that no address gave is known by its name."""
        gave = {mention: self._log.picture_at(mention.address) for mention in mentions if mention.address}
        names = Counter(fold(photo.file_name) for photo in had if not any(map(self._log.has_given, _files([photo]))))
        files, lacking = _files(had), []
        for mention in mentions:
            name = fold(mention.path[-1])
            if original := gave.get(mention):
                is_had = original in files
            elif mention.address:
                is_had = names[name] > 0 and name.endswith(SUFFIXES)
                names[name] -= 1
            else:
                is_had = any(fold(photo.file_name) == name for photo in had)
            if not is_had:
                lacking.append(mention)
        return lacking

    def _named_after(self, sku: str, had: Sequence[Photo]) -> Iterator[Path]:
        for path in self._by_sku.get(sku, ()):
            if self._folder.is_meant(path, self._skus):
                yield path
            elif not self._is_among(path, had):
                self.passed_over[as_text(path.relative_to(self._folder.root).parts[0])] += 1

    def _may_fetch(self, address: str) -> bool:
        if not (host := host_of(address)):
            return False
        for each in filter(None, (host, self._log.moved_to(address))):
            self._addresses[each].add(address)
        return self._hosts is None or is_agreed(host, self._hosts)

    def _file(self, path: Path, mention: Mention) -> NewPhoto:
        name = mention.path[-1] if mention.fingerprint else as_text(path.name)
        return NewPhoto(path, name, self._folder.place_of(path), mention.display_only, mention.shade)

    def _is_among(self, path: Path, photos: Sequence[Photo]) -> bool:
        """Only a file of the same size as one of them needs to be read."""
        with suppress(OSError):
            size = path.stat().st_size
            hashes = {file.hash for file in _files(photos) if self._originals.path(file).stat().st_size == size}
            return bool(hashes) and hash_of(path) in hashes
        return False


def _upheld(fits: Mapping[tuple[str, Mention], Fit]) -> list[tuple[str, Mention]]:
    """Of the rows that claim one file. It stands for one path or address only: that which fits best, if one does."""

    def source(mention: Mention) -> str:
        return mention.address or fold("/".join(mention.path))

    best = max(fits.values())
    sources = {source(mention) for (_, mention), fit in fits.items() if fit == best}
    return [(sku, mention) for sku, mention in fits if {source(mention)} == sources]


def _icons(entries: Iterable[SheetEntry]) -> set[str]:
    """The names of tiny pictures that several products have, such as a mark for what is new."""
    pictures: dict[str, CellPicture] = {}
    uses = Counter[str]()
    for entry in entries:
        if own := {picture.name: picture for picture in entry.pictures}:
            pictures |= own
            uses.update(own.keys())
    return {name for name, count in uses.items() if count > 1 and _is_tiny(pictures[name])}


def _is_tiny(picture: CellPicture) -> bool:
    with suppress(SheetError, UnreadablePictureError), opened(picture.read()) as image:
        return max(image.size) <= LARGEST_ICON
    return False


def _files(photos: Sequence[Photo]) -> list[Original]:
    return [file for photo in photos for file in (photo.original, photo.uncropped) if file]


def _is_named(photo: Photo, mention: Mention) -> bool:
    return any(file.hash.startswith(mention.fingerprint) for file in _files([photo]))


def _is_shown(picture: CellPicture, photos: Sequence[Photo]) -> bool:
    """By its content, since next year's workbook gives the same names to other pictures."""
    with suppress(SheetError):
        return bool(photos) and sha256(picture.read()).hexdigest() in {file.hash for file in _files(photos)}
    return False
