"""Checking a catalogue, backing it up and restoring it, and taking in another shop's file."""

from gettext import gettext as tr
from pathlib import Path

from app.service.shop import Shop
from descriptors.tasks import Task
from index.archives.archive import manifest_of
from index.archives.manifest import Manifest
from index.backups import backup
from index.backups import check as checking
from index.backups import restore as restoring
from index.backups.backup import Saved
from index.backups.findings import CheckFinding
from index.backups.restore import Restored
from index.model.changes import Who
from index.model.errors import NotFoundError
from index.model.snapshots import Occasion, Snapshot
from index.sharing import merge as merging
from index.sharing.merge import MergeReport, Offer
from index.store.snapshots import Snapshots, product_count


def check(shop: Shop, *, repair: bool = False) -> Task[list[CheckFinding]]:
    return checking.check(shop.catalogue, repair=repair)


def shop_name(shop: Shop) -> str:
    return shop.catalogue.shop_name()


def back_up(shop: Shop, path: Path, name: str | None = None) -> Task[Saved]:
    """`name` is the shop's, and is remembered."""
    return backup.back_up(shop.catalogue, path, name)


def automatic_backups(folder: Path) -> list[tuple[Snapshot, int | None]]:
    """The latest first, each with its count of products, or None if it is damaged. The catalogue need not open."""
    return [(each, product_count(each)) for each in Snapshots(folder).listed()]


def latest_backup(folder: Path) -> Snapshot:
    """The automatic backup to offer first: the latest that is sound and was not made by a restore."""
    for snapshot in Snapshots(folder).listed():
        if snapshot.occasion is not Occasion.RESTORE and product_count(snapshot) is not None:
            return snapshot
    message = tr("{} has no daily backup. Restore a backup file, or add its photos to a new catalogue.")
    raise NotFoundError(message.format(folder))


def describe_file(path: Path) -> Manifest:
    return manifest_of(path)


def restore(folder: Path, backup_path: Path) -> Task[Restored]:
    """No shop may have the folder open."""
    return restoring.restore(folder, backup_path)


def offer_in(shop: Shop, path: Path) -> Offer:
    return merging.offer_in(shop.catalogue, path)


def merge(shop: Shop, path: Path, who: Who, name: str = "", *, even_if_older: bool = False) -> Task[MergeReport]:
    report = yield from merging.merge(shop.catalogue.by(who), path, name, even_if_older=even_if_older)
    shop.note_new_photos(shop.catalogue.import_descriptors())
    return report
