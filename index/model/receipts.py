"""What a provider last said of a product that they brought, which tells their changes from our own."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from hashlib import sha256
from typing import Any, Self

from index.model.records import Details

Parts = dict[str, Any]
"""A description in pieces: each detail as `detail:name`, and each field as `field:heading`."""
NOT_DESCRIBING = ("sku", "price", "cost", "fields")


@dataclass(frozen=True)
class Receipt:
    digests: Mapping[str, str] = field(default_factory=dict)
    """Of each part. One that differs from ours has been changed by staff, and is theirs to keep."""
    photos: Mapping[str, str] = field(default_factory=dict)
    """From the hash of each of their originals to that of our copy."""
    display_only: Sequence[str] = field(default_factory=list)
    """Their hashes of those that they do not match by."""
    is_withdrawn: bool = False
    """The product was removed because they stopped listing it, and not by staff."""

    @classmethod
    def read(cls, text: str | None) -> Self:
        return cls(**json.loads(text or "{}"))

    def text(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"), sort_keys=True)


def parts_of(details: Details) -> Parts:
    """Without a name that only repeats the SKU."""
    values = {each.name: getattr(details, each.name) for each in fields(Details) if each.name not in NOT_DESCRIBING}
    if details.name == details.sku:
        del values["name"]
    return {f"detail:{name}": value for name, value in values.items() if value is not None} | {
        f"field:{heading}": text for heading, text in details.fields.items()
    }


def described_by(parts: Parts, details: Details) -> Details:
    """The details with that description in place of their own."""

    def of_kind(kind: str) -> Parts:
        return {key.removeprefix(kind): part for key, part in parts.items() if key.startswith(kind)}

    ours: Parts = {"sku": details.sku, "name": details.sku, "price": details.price, "cost": details.cost}
    return Details(**ours | of_kind("detail:"), fields=of_kind("field:"))


def digest(part: object) -> str:
    """Stored, so it is made of values alone and not of how this release happens to print them."""
    return sha256(json.dumps(part, default=str).encode()).hexdigest()[:12]
