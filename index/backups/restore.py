"""Putting a backup in the catalogue's place.

Photos and features are only added to. The database is swapped last and at one step, after the former has been kept.
"""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from gettext import gettext as tr
from pathlib import Path

from descriptors.files import put_in_place
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.tasks import Progress, Task, each_with_progress
from index.archives import archive, limits, vectors
from index.archives.vetting import vetted_copy
from index.backups.former import continue_from, keep_former
from index.model.errors import DamagedDatabaseError, RefusedFileError
from index.model.records import Original
from index.store import place, presence
from index.store.catalogue import DATABASE_NAME, VECTORS_NAME, database_of, is_catalogue
from index.store.features import FeatureStore
from index.store.migrations import formats_applied
from index.store.originals import Originals, originals_in, pieces_of, shown_by
from index.store.snapshots import scratch_in


@dataclass(frozen=True)
class Restored:
    products: int
    former: Path | None
    """Where the database that was there is kept."""
    lost: list[str]
    """Photos of listed products that neither the backup nor the folder has."""


def restore(folder: Path, backup: Path) -> Task[Restored]:
    """`backup` is a backup file, or a database from the folder `backups` of this or another catalogue."""
    place.refuse_unfit(folder := folder.absolute())
    with suppress(DamagedDatabaseError), database_of(folder).peeking() as db:
        formats_applied(db)
    with ExitStack() as stack:
        stack.enter_context(archive.refusals_naming(backup))
        packed = None if _is_database(backup) else stack.enter_context(archive.opened(backup))
        folder.mkdir(parents=True, exist_ok=True)
        stack.enter_context(closing(presence.alone(folder)))
        scratch = stack.enter_context(scratch_in(folder))
        yield Progress(tr("Reading the database"))
        yield from vetted_copy(packed.unpack_database(scratch) if packed else backup, fresh := scratch / DATABASE_NAME)
        had_catalogue = is_catalogue(folder)
        with closing(sqlite3.connect(fresh)) as new:
            originals = originals_in(new)
            lost = shown_by(new, (yield from _put_photos_back(folder, originals, packed or backup)))
            if packed:
                with closing(FeatureStore(folder / VECTORS_NAME)) as store:
                    yield from vectors.adopt(packed, store, {original.hash for original in originals})
            yield Progress(tr("Keeping what was there"))
            former, last_ids = keep_former(folder) if had_catalogue else (None, {})
            continue_from(new, last_ids)
            [count] = new.execute("SELECT count(*) FROM products WHERE removed_at IS NULL").fetchone()
        # The former's log must never be read as the new database's.
        for ending in ("-wal", "-shm", "-journal"):
            (folder / f"{DATABASE_NAME}{ending}").unlink(missing_ok=True)
        put_in_place(fresh, folder / DATABASE_NAME)
    return Restored(count, former, lost)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            return False
    limits.at_most(limits.DATABASE_BYTES, path.stat().st_size, tr("the bytes of {}").format(path.name))
    if Path(f"{path}-wal").exists():
        raise RefusedFileError(tr("it is a database in use, whose latest changes are in another file"))
    return True


def _put_photos_back(folder: Path, originals: list[Original], backup: archive.Archive | Path) -> Task[list[Original]]:
    """Returns those that are still unsound. One bad photo does not stand in the way of all the rest."""
    ours = Originals(folder / "photos")
    if isinstance(backup, archive.Archive):
        absent = [original for original in originals if not ours.path(original).exists()]
        archive.need_room(folder, sum(backup.sizes.get(archive.photo_name(original), 0) for original in absent))

    def content(original: Original) -> Iterable[bytes]:
        if isinstance(backup, archive.Archive):
            return backup.pieces(name) if (name := archive.photo_name(original)) in backup.sizes else ()
        path = Originals(backup.absolute().parent.parent / "photos").path(original)
        return pieces_of(path) if path.is_file() else ()

    mended = yield from each_with_progress(tr("Restoring photos"), partial(_mend, ours, content), originals)
    return [original for original, is_sound in zip(originals, mended, strict=True) if not is_sound]


def _mend(ours: Originals, content: Callable[[Original], Iterable[bytes]], original: Original) -> bool:
    try:
        if not ours.is_sound(original):
            ours.write(content(original), original)
    except (UnreadablePictureError, RefusedFileError):
        return False
    return True
