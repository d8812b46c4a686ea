"""Which photos a product is to get: from a folder, from the workbook's cells, or by their addresses."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from descriptors.pictures.reading import SUFFIXES
from index.model.errors import SheetError
from index.model.records import Original, Photo, Product
from index.model.text import as_text, fold
from index.sheets.files.cells import CellPicture
from index.sheets.pictures.photo_folder import PhotoFolder, hash_of
from index.sheets.rows.entries import SheetEntry
from index.sheets.rows.mentions import Mention
from index.sheets.web.addresses import host_of, is_agreed
from index.sheets.web.log import FetchLog
from index.store.catalogue import Catalogue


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


class PhotoFinder:
    """Serves one plan, and keeps count of what it could have taken had the user said so.

    `hosts` are those that may be fetched from, or None for any that the sheet needs.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        folder: PhotoFolder,
        by_sku: Mapping[str, Sequence[Path]],
        skus: Container[str],
        hosts: Container[str] | None,
    ) -> None:
        self._originals, self._log = catalogue.originals, FetchLog(catalogue.cache)
        self._folder, self._by_sku, self._skus, self._hosts = folder, by_sku, skus, hosts
        self._addresses: defaultdict[str, set[str]] = defaultdict(set)
        self.passed_over = Counter[str]()
        """By folder beside the sheet, the files that are named after a SKU but have nothing else to speak for them."""

    @property
    def hosts(self) -> dict[str, int]:
        """How many lacking pictures each has, the most first."""
        return dict(Counter({host: len(addresses) for host, addresses in self._addresses.items()}).most_common())

    def photos_for(self, entry: SheetEntry, product: Product | None) -> Photos:
        """Those that the sheet names or holds. If none that it names is at hand, also those named after the SKU."""
        had, sku = product.photos if product else (), fold(entry.sku)
        found: dict[Path, Mention] = {}
        elsewhere = []
        for mention in entry.photos:
            if not mention.path or (mention.fingerprint and any(_is_named(photo, mention) for photo in had)):
                continue
            if path := self._folder.named(mention, sku, self._skus):
                found.setdefault(path, mention)
            else:
                elsewhere.append(mention)
        lacking = self._lacking(elsewhere, had) if had else elsewhere
        if len(lacking) == len(entry.photos) and not any(mention.fingerprint for mention in entry.photos):
            found = dict.fromkeys(self._named_after(sku, had), Mention(()))
        new = [self._file(path, mention) for path, mention in found.items() if not self._is_among(path, had)]
        missing = []
        for mention in lacking:
            if mention.address and self._may_fetch(mention.address):
                new.append(NewPhoto(mention.address, mention.path[-1], host_of(mention.address)))
            else:
                missing.append(mention.path[-1])
        pictures = {picture.name: picture for picture in entry.pictures}.values()
        new += [NewPhoto(picture, picture.name, "") for picture in pictures if not _is_shown(picture, had)]
        return Photos(new or (), missing)

    def _lacking(self, mentions: Sequence[Mention], had: Sequence[Photo]) -> list[Mention]:
        """A photo is known by what its address once gave, or else by its name, which many addresses may share."""
        gave = {mention: self._log.picture_at(mention.address) for mention in mentions if mention.address}
        spoken_for = set(filter(None, gave.values()))
        names = Counter(fold(photo.file_name) for photo in had if spoken_for.isdisjoint(_files([photo])))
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


def _files(photos: Sequence[Photo]) -> list[Original]:
    return [file for photo in photos for file in (photo.original, photo.uncropped) if file]


def _is_named(photo: Photo, mention: Mention) -> bool:
    return any(file.hash.startswith(mention.fingerprint) for file in _files([photo]))


def _is_shown(picture: CellPicture, photos: Sequence[Photo]) -> bool:
    """By its content, since next year's workbook gives the same names to other pictures."""
    with suppress(SheetError):
        return bool(photos) and sha256(picture.read()).hexdigest() in {file.hash for file in _files(photos)}
    return False
