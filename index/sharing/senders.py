"""Whose file it is. A sender is one catalogue in one folder, so a branch that began as a copy is one of its own."""

from dataclasses import dataclass, replace
from datetime import datetime
from gettext import gettext as tr
from itertools import chain, count
from pathlib import Path

from sqlite_utils import Database

from index.archives import archive
from index.archives.manifest import Manifest, source_of
from index.model.errors import ConflictError
from index.model.records import Provider
from index.model.text import fold, tidy_name
from index.store import listings, offers
from index.store.catalogue import Catalogue


@dataclass(frozen=True)
class MergePreview:
    manifest: Manifest
    provider: Provider
    """Under a name that no other provider has."""
    newer_merged: datetime | None
    """When a file of this provider's was made that has been merged and is newer than this one."""


def preview_of(catalogue: Catalogue, path: Path, name: str = "") -> MergePreview:
    """`name` is what to call the sender. If a provider has it already, the file is theirs, as when they have moved."""
    manifest, name = archive.manifest_of(path), tidy_name(name)
    if manifest.source == source_of(catalogue):
        message = (
            tr("{} is this catalogue's own range.")
            if manifest.is_range
            else tr("{} is this catalogue's own backup. To go back to it, restore it.")
        )
        raise ConflictError(message.format(path))
    with catalogue.reading() as db:
        provider = _sender(db, manifest, name, tidy_name(path.stem) or tr("Provider"))
        sql = "SELECT file_made_at FROM providers WHERE id = ? AND id IN (SELECT provider_id FROM offers)"
        row = db.execute(sql, [provider.id]).fetchone()
    last = datetime.fromisoformat(row[0]).astimezone() if row else manifest.made_at
    return MergePreview(manifest, provider, last if last > manifest.made_at else None)


def register(db: Database, preview: MergePreview) -> Provider:
    manifest, name = preview.manifest, preview.provider.name
    provider_id = preview.provider.id or offers.registered(db, name).id or 0
    is_renamed = offers.providers(db)[provider_id].name != name
    offers.release_source(db, manifest.source)
    sql = "UPDATE providers SET uuid = ?, name = ?, file_made_at = ? WHERE id = ?"
    db.execute(sql, [manifest.source, name, manifest.made_at.isoformat(), provider_id])
    provider = offers.providers(db)[provider_id]
    if is_renamed:
        listings.renew(db, offers.offered_by(db, provider))
    return provider


def _sender(db: Database, manifest: Manifest, name: str, file_name: str) -> Provider:
    row = db.execute("SELECT id FROM providers WHERE uuid = ?", [manifest.source]).fetchone()
    named = offers.provider_named(db, name) if name else None
    if row:
        known = offers.providers(db)[row[0]]
        if not named or fold(name) == fold(known.name):
            return replace(known, name=name or known.name)
        if offers.product_counts(db).get(row[0]):
            message = tr("The file is from “{known}”. If that is “{name}” too, forget “{known}” first.")
            raise ConflictError(message.format(known=known.name, name=named.name))
    if name:
        return named or Provider(None, name)
    name = manifest.name or file_name
    if (named := offers.provider_named(db, name)) and not named.sends_files:
        return named
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return Provider(None, next(each for each in names if not offers.provider_named(db, each)))
