"""Taking a supplier's or another branch's backup file into this catalogue.

All that could refuse the file comes before the first product changes. After that a merge may stop at any moment, and
merging the file again finishes it.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from gettext import gettext as tr
from pathlib import Path
from secrets import token_hex

from sqlite_utils import Database

from descriptors.tasks import Progress, Task
from index.archives import archive, vectors
from index.archives.manifest import Manifest, source_of, tidy_name
from index.archives.vetting import refuse_long_texts, vetted_copy
from index.model.changes import Action
from index.model.errors import ConflictError, OlderFileError
from index.model.records import Original, Product
from index.sharing.provider import Held, MergeOutcome, Provider, held_as
from index.sharing.unpacking import take_photos
from index.store import products
from index.store.catalogue import DATABASE_NAME, Catalogue, writing_to
from index.store.originals import Originals, shown_by
from index.store.snapshots import scratch_in

AT_ONCE = 250
"""Products in a transaction. Other programs get their turn to write in between."""


@dataclass(frozen=True)
class Offer:
    """What a file would be merged as."""

    manifest: Manifest
    provider: Provider
    newer_merged: datetime | None
    """When a file of this provider's was made that has been merged and is newer than this one."""


@dataclass(frozen=True)
class MergeReport:
    provider: str
    arrivals: list[MergeOutcome]
    lost: list[str]
    """Photos that the file lists but does not hold."""


def offer_in(catalogue: Catalogue, path: Path) -> Offer:
    manifest = archive.manifest_of(path)
    if manifest.source == source_of(catalogue):
        raise ConflictError(tr("{} is this catalogue's own backup. To go back to it, restore it.").format(path))
    with catalogue.reading() as db:
        known = db.execute(
            """SELECT id, name, file_made_at, EXISTS (SELECT 1 FROM products WHERE provider_id = providers.id)
               FROM providers WHERE uuid = ?""",
            [manifest.source],
        ).fetchone()
    if not known:
        name = manifest.name or tidy_name(path.stem) or tr("Provider")
        return Offer(manifest, Provider(None, name, manifest.made_at), None)
    own_id, name, made_at, has_products = known
    last = datetime.fromisoformat(made_at).astimezone() if has_products else manifest.made_at
    return Offer(manifest, Provider(own_id, name, manifest.made_at), last if last > manifest.made_at else None)


def merge(catalogue: Catalogue, path: Path, name: str = "", *, even_if_older: bool = False) -> Task[MergeReport]:
    """One step of Undo. `name` is what to call the provider from now on."""
    offer = offer_in(catalogue, path)
    if offer.newer_merged and not even_if_older:
        message = tr("{file} is older than a file from {provider} that has been merged, so nothing was changed.")
        raise OlderFileError(message.format(file=path, provider=offer.provider.name))
    provider = replace(offer.provider, name=tidy_name(name) or offer.provider.name)
    with archive.opened(path) as packed, writing_to(catalogue), scratch_in(catalogue.folder) as scratch:
        yield Progress(tr("Reading the database"))
        yield from vetted_copy(packed.unpack_database(scratch), copy := scratch / DATABASE_NAME)
        with closing(sqlite3.connect(copy)) as connection:
            refuse_long_texts(theirs := Database(connection, execute_plugins=False))
            wanted = yield from _photos_wanted(catalogue, theirs, provider)
            absent = yield from take_photos(catalogue, packed, wanted, Originals(scratch / "photos"))
            foreign = {each.hash for each in wanted} - _own_hashes(catalogue)
            yield from vectors.adopt(packed, catalogue.features, foreign)
            with catalogue.writing() as db:
                provider = provider.registered(db, packed.manifest)
            arrivals = yield from _take_products(catalogue, theirs, provider, absent)
            return MergeReport(provider.name, arrivals, shown_by(connection, absent))


def _listed(theirs: Database, stage: str) -> Iterator[tuple[Progress, list[Product]]]:
    ids = [each for [each] in theirs.execute("SELECT id FROM products WHERE removed_at IS NULL ORDER BY id")]
    for start in range(0, len(ids), AT_ONCE):
        yield Progress(stage, start, len(ids)), list(products.with_ids(theirs, ids[start : start + AT_ONCE]).values())


def _photos_wanted(catalogue: Catalogue, theirs: Database, provider: Provider) -> Task[set[Original]]:
    wanted: set[Original] = set()
    for progress, some in _listed(theirs, tr("Comparing products")):
        yield progress
        with catalogue.reading() as db:
            for product in some:
                held = held_as(db, product.uuid)
                if held is None or provider.speaks_for(held, is_second_hand=product.provider is not None):
                    wanted.update(filter(None, (each for p in product.photos for each in (p.original, p.uncropped))))
    return wanted


def _own_hashes(catalogue: Catalogue) -> set[str]:
    """Nobody else's numbers may stand for our own products' photos, even where ours are yet to be computed."""
    sql = """SELECT hash FROM originals JOIN photos ON original_id = originals.id
             JOIN products ON products.id = product_id WHERE provider_id IS NULL"""
    with catalogue.reading() as db:
        return {photo_hash for [photo_hash] in db.execute(sql)}


def _take_products(
    catalogue: Catalogue, theirs: Database, provider: Provider, absent: set[Original]
) -> Task[list[MergeOutcome]]:
    """Removals and new SKUs come first, so that a SKU which the provider has passed on is free when it is needed."""
    changing = partial(catalogue.changing, Action.MERGE_FILE, token_hex(8))
    with changing() as change:
        gone, renamed = _gone_and_renamed(change.db, theirs, provider)
        arrivals = [provider.withdraw(change, held) for held in gone]
        for held in renamed.values():
            change.update("products", held.id, {"folded_sku": token_hex(16)})
        first = products.with_ids(theirs, renamed).values()
        arrivals += [provider.receive(change, _without(absent, product)) for product in first]
    for progress, some in _listed(theirs, tr("Merging products")):
        yield progress
        with changing() as change:
            arrivals += [provider.receive(change, _without(absent, each)) for each in some if each.id not in renamed]
    return arrivals


def _gone_and_renamed(db: Database, theirs: Database, provider: Provider) -> tuple[Sequence[Held], dict[int, Held]]:
    """The renamed are keyed by their ids in the file."""
    gone, renamed = [], {}
    sql = "SELECT id, sku, removed_at NOT NULL, provider_id NOT NULL FROM products WHERE uuid = ?"
    for [uuid] in db.execute("SELECT uuid FROM products WHERE provider_id NOT NULL AND removed_at IS NULL"):
        held, row = held_as(db, uuid), theirs.execute(sql, [uuid]).fetchone()
        assert held is not None
        their_id, sku, is_removed, is_second_hand = row or (0, "", True, False)
        if provider.speaks_for(held, is_second_hand=is_second_hand) if row else held.provider_id == provider.id:
            if is_removed:
                gone.append(held)
            elif not held.receipt.names(sku):
                renamed[their_id] = held
    return gone, renamed


def _without(absent: set[Original], product: Product) -> Product:
    photos = [photo for photo in product.photos if photo.original not in absent]
    return replace(product, photos=tuple(replace(p, uncropped=None) if p.uncropped in absent else p for p in photos))
