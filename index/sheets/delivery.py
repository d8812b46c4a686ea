"""A sheet and its photos as the user hands them over. Either may come in a zip."""

import os
from collections.abc import Sequence
from gettext import gettext as tr
from pathlib import Path
from tempfile import TemporaryDirectory

from descriptors.tasks import Progress, Task
from index.importing.zips import is_zip, sheets_in, unpack
from index.model.errors import SheetError
from index.model.text import as_text, fold
from index.sheets.pictures.photo_folder import PhotoFolder
from index.sheets.tables.table import SheetTable, read_table

MOST_NAMED = 10
UNDATED_UNTIL = 315_705_600
"""3 January 1980. A zip's calendar starts two days before, which is what programs write that keep no dates."""


class WhichSheetError(SheetError):
    def __init__(self, path: Path, sheets: Sequence[str]) -> None:
        names = ", ".join(sheets[:MOST_NAMED]) + ("…" if sheets[MOST_NAMED:] else "")
        message = tr("Choose one of the sheets in {file}: {names}.")
        super().__init__(message.format(file=as_text(path.name), names=names))


class Delivery:
    """Zips stay unpacked in scratch folders until it is closed, which must wait for the import to end."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheets: Sequence[str] = ()
        """Those in its zip, once `read` has looked."""
        self._scratch: dict[Path, TemporaryDirectory[str]] = {}
        self._folders: dict[Path | None, PhotoFolder] = {}

    def read(
        self, *, sheet: str | None = None, encoding: str | None = None, worksheets: Sequence[str] = ()
    ) -> Task[SheetTable]:
        yield Progress(tr("Reading the sheet"))
        if is_zip(path := self.path):
            self.sheets = sheets_in(path)
            name = self._chosen(sheet)
            path = (yield from self._unpacked(self.path)) / name
            if path.stat().st_mtime < UNDATED_UNTIL:
                os.utime(path, (packed_at := self.path.stat().st_mtime, packed_at))
        elif sheet:
            raise SheetError(tr("{} is not a zip, so it has no sheets to choose from.").format(path))
        return (yield from read_table(path, encoding=encoding, worksheets=worksheets))

    def photos(self, chosen: Path | None, leave_out: Path) -> Task[PhotoFolder]:
        """The pictures in that folder or zip, or else those that came with the sheet."""
        if chosen not in self._folders:
            if is_zip(place := chosen or self.path):
                search = PhotoFolder.chosen((yield from self._unpacked(place)), leave_out, shown_as=place)
            else:
                search = PhotoFolder.chosen(chosen, leave_out) if chosen else PhotoFolder.beside(place, leave_out)
            self._folders[chosen] = yield from search
        return self._folders[chosen]

    def close(self) -> None:
        while self._scratch:
            self._scratch.popitem()[1].cleanup()

    def _chosen(self, wanted: str | None) -> str:
        """By its path in the zip, or by its name if no other has that."""
        if not self.sheets:
            message = tr("{} holds no stock sheet. Add it as you would a folder of photos.")
            raise SheetError(message.format(as_text(self.path.name)))
        named = [sheet for sheet in self.sheets if not wanted or fold(wanted) == fold(sheet)]
        named = named or [sheet for sheet in self.sheets if fold(wanted) == fold(Path(sheet).name)]
        if len(named) != 1:
            raise WhichSheetError(self.path, self.sheets)
        return named[0]

    def _unpacked(self, path: Path) -> Task[Path]:
        if path not in self._scratch:
            scratch = TemporaryDirectory(prefix="swatchmatch-", ignore_cleanup_errors=True)
            try:
                yield from unpack(path, Path(scratch.name, _folder_name(path)))
            except BaseException:
                scratch.cleanup()
                raise
            self._scratch[path] = scratch
        return Path(self._scratch[path].name, _folder_name(path))


def _folder_name(path: Path) -> str:
    """A zip may be named after a SKU, as a folder may."""
    return path.stem.strip(". ") or "_"
