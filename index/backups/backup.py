"""Writing the whole catalogue as one file, while it is in use."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from gettext import gettext as tr
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from descriptors.files import replacing
from descriptors.tasks import Progress, Task, on_every_core
from index.archives import archive, vectors
from index.archives.manifest import Manifest, lineage_of, source_of, tidy_name
from index.model.errors import CatalogueError, ConflictError, UnavailableError
from index.store.catalogue import DATABASE_NAME, Catalogue
from index.store.originals import originals_in, shown_by
from index.store.snapshots import copy_verified

SUFFIX = ".swatchmatch"


@dataclass(frozen=True)
class Saved:
    products: int
    photos: int
    lost: list[str]
    """Photos of listed products that are missing or damaged here, and so are not in the file."""


def back_up(catalogue: Catalogue, path: Path, shop_name: str | None = None) -> Task[Saved]:
    """The file is whole or absent. `shop_name` is how it is known to those who merge it, and is remembered."""
    _refuse_to_overwrite(catalogue, path)
    if shop_name is not None and tidy_name(shop_name) != catalogue.shop_name():
        catalogue.name_shop(tidy_name(shop_name))
    yield Progress(tr("Copying the database"))
    try:
        with (
            TemporaryDirectory() as scratch,
            replacing(path) as out,
            ZipFile(out, "w", strict_timestamps=False) as file,
        ):
            return (yield from _write(catalogue, file, Path(scratch, DATABASE_NAME)))
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise UnavailableError(tr("{file} was not saved: {cause}.").format(file=path, cause=cause.lower())) from error


def _write(catalogue: Catalogue, file: ZipFile, copy: Path) -> Task[Saved]:
    with catalogue.reading() as db:
        made_at = datetime.now(UTC)
        copy_verified(db, copy)
    with closing(sqlite3.connect(copy)) as frozen:
        # Free pages may still hold text that was deleted.
        frozen.execute("VACUUM")
        [count] = frozen.execute("SELECT count(*) FROM products WHERE removed_at IS NULL").fetchone()
        manifest = Manifest(source_of(catalogue), catalogue.shop_name(), made_at, count, lineage_of(catalogue))
        file.writestr(archive.MANIFEST_NAME, manifest.text())
        file.write(copy, DATABASE_NAME, ZIP_DEFLATED, compresslevel=1)
        originals, unsound = originals_in(frozen), []
        with closing(on_every_core(catalogue.originals.is_sound, originals)) as verdicts:
            for done, (original, is_sound) in enumerate(zip(originals, verdicts, strict=True)):
                yield Progress(tr("Saving photos"), done, len(originals))
                if is_sound:
                    file.write(catalogue.originals.path(original), archive.photo_name(original))
                else:
                    unsound.append(original)
        lost = shown_by(frozen, unsound)
    yield from vectors.write(file, catalogue.features, {original.hash for original in originals})
    return Saved(count, len(originals) - len(unsound), lost)


def _refuse_to_overwrite(catalogue: Catalogue, path: Path) -> None:
    """Another catalogue's backup may be all that is left of it."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    try:
        lineage = archive.manifest_of(path).lineage
    except CatalogueError as error:
        raise ConflictError(tr("{} exists, and is not a backup file. Choose another name.").format(path)) from error
    if lineage != lineage_of(catalogue):
        raise ConflictError(tr("{} is the backup of another catalogue. Choose another name.").format(path))
