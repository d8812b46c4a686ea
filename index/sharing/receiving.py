"""Bringing a provider's product up to date here, without losing what staff have changed in it.

A product is taken as a set of parts: each detail, field, pile of stock and photo. Its column `received` holds a digest
of each part as the provider last sent it. Only a part that the provider has changed since then replaces ours.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, count
from typing import Any, Self

from index.editing.batches import pile
from index.editing.photos import files_of
from index.model.records import Batch, Details, Photo, Product
from index.store import products
from index.store.history import Change

Parts = dict[str, Any]
SKU = "detail:sku"


@dataclass(frozen=True)
class Receipt:
    """What the provider last said of a product."""

    digests: Mapping[str, str]
    is_second_hand: bool = False
    """The provider had itself merged it from elsewhere."""
    is_withdrawn: bool = False

    @classmethod
    def of(cls, product: Product) -> Self:
        return cls({key: _digest(part) for key, part in _parts(product).items()}, product.provider is not None)

    @classmethod
    def read(cls, text: str | None) -> Self:
        said = json.loads(text or "{}")
        return cls(said.get("digests", {}), bool(said.get("is_second_hand")), bool(said.get("is_withdrawn")))

    def text(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    def names(self, sku: str) -> bool:
        return self.digests.get(SKU) == _digest(sku)

    def covers(self, batch: Batch) -> bool:
        return _pile_key(batch) in self.digests

    def without_stock(self) -> Self:
        return replace(self, digests={key: each for key, each in self.digests.items() if not key.startswith("pile:")})


def brought_up_to_date(ours: Product, before: Receipt, theirs: Product) -> Product:
    parts, sent = _parts(ours), _parts(theirs)
    relabelled = _relabelled(parts, before)
    parts = {relabelled.get(key, key): part for key, part in parts.items()}
    for key in sent.keys() & relabelled.values():
        labels = {name: getattr(parts[key][0], name) for name in ("shade", "calibre", "location")}
        sent[key] = [replace(batch, **labels) for batch in sent[key]]
    for key in before.digests.keys() - sent.keys():
        parts.pop(key, None)
    parts |= {key: part for key, part in sent.items() if _digest(part) != before.digests.get(key)}

    def of_kind(kind: str) -> Parts:
        return {key.removeprefix(kind): part for key, part in parts.items() if key.startswith(kind)}

    details = Details(**of_kind("detail:"), fields=of_kind("field:"))
    batches = tuple(chain.from_iterable(of_kind("pile:").values()))
    return replace(ours, details=details, batches=batches, photos=tuple(of_kind("photo:").values()))


def _relabelled(ours: Parts, before: Receipt) -> dict[str, str]:
    """The provider's piles that staff have moved or renamed, known by their counts: from our key to theirs."""
    unknown = {_digest(ours[key]): key for key in ours if key.startswith("pile:") and key not in before.digests}
    gone = {digest: key for key, digest in before.digests.items() if key.startswith("pile:") and key not in ours}
    return {unknown[digest]: gone[digest] for digest in gone.keys() & unknown.keys()}


def free_sku(change: Change, sku: str, provider: str, product_id: int | None) -> str:
    """That SKU or, if another product has it, one with the provider's name after it."""
    choices = chain([sku, f"{sku} ({provider})"], (f"{sku} ({provider} {number})" for number in count(2)))
    return next(each for each in choices if (products.find(change.db, each) or [product_id])[0] == product_id)


def set_photos(change: Change, product_id: int, held: tuple[Photo, ...], wanted: tuple[Photo, ...]) -> None:
    """One that is cropped anew keeps its row, and so its place among the others."""
    by_file = {photo.original: photo for photo in wanted}
    ids = {photo.original: photo.id for photo in held}
    going = [photo for photo in held if photo.original not in by_file]
    for photo in by_file.values():
        row = {"product_id": product_id, "file_name": photo.file_name, "display_only": photo.display_only}
        row |= {"shade": photo.shade} | files_of(change, photo.original, photo.uncropped)
        if photo.original in ids:
            change.update("photos", ids[photo.original], row)
        elif former := next((each for each in going if _whole(each) == _whole(photo)), None):
            going.remove(former)
            change.update("photos", former.id, row)
        else:
            change.insert("photos", row)
    for photo in going:
        change.delete("photos", photo.id)


def _parts(product: Product) -> Parts:
    piles: defaultdict[str, list[Batch]] = defaultdict(list)
    for batch in product.batches:
        piles[_pile_key(batch)].append(batch)
    details = {name: getattr(product.details, name) for name in products.DETAIL_COLUMNS if name != "fields"}
    return {
        **{f"detail:{name}": value for name, value in details.items() if value is not None},
        **{f"field:{heading}": text for heading, text in product.details.fields.items()},
        **piles,
        **_photo_parts(product),
    }


def _pile_key(batch: Batch) -> str:
    return f"pile:{json.dumps(pile(batch))}"


def _photo_parts(product: Product) -> Parts:
    """A photo stays the same part however either side crops it. Further cuts from one file are numbered."""
    parts, seen = {}, Counter[str]()
    for photo in product.photos:
        whole = _whole(photo)
        parts[f"photo:{whole}:{seen[whole]}" if seen[whole] else f"photo:{whole}"] = photo
        seen[whole] += 1
    return parts


def _whole(photo: Photo) -> str:
    return (photo.uncropped or photo.original).hash


def _digest(part: object) -> str:
    """Stored, so it is made of values alone and not of how this release happens to print them."""
    match part:
        case Photo():
            part = [part.file_name, part.display_only, part.uncropped and part.original.hash, part.shade]
        case list():
            part = [[each.quantity, each.counted_on] for each in part]
    return sha256(json.dumps(part, default=str).encode()).hexdigest()[:12]
