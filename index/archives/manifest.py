"""What a backup file says of itself."""

import json
import platform
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from gettext import gettext as tr
from typing import Self
from uuid import NAMESPACE_URL, UUID, uuid5

from index.archives.limits import NAME_LETTERS
from index.model.errors import RefusedFileError
from index.store.catalogue import Catalogue, setting

LAYOUT = 1


@dataclass(frozen=True)
class Manifest:
    source: str
    name: str
    """Of the shop. It may be empty."""
    made_at: datetime
    products: int
    lineage: str
    """Unlike `source`, it stays the same when the catalogue is moved, copied or restored."""

    def text(self) -> str:
        return json.dumps({"swatchmatch": LAYOUT} | asdict(self), default=datetime.isoformat, indent=1)

    @classmethod
    def read(cls, content: bytes) -> Self:
        try:
            said = json.loads(content)
            if said["swatchmatch"] > LAYOUT:
                raise from_newer_release()
            made_at = datetime.fromisoformat(said["made_at"]).astimezone().astimezone(UTC)
            source, name = str(UUID(said["source"])), tidy_name(said["name"])
            return cls(source, name, made_at, int(said["products"]), str(said.get("lineage", "")))
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
            raise RefusedFileError(tr("its description of itself cannot be read")) from error


def source_of(catalogue: Catalogue) -> str:
    """Depends on the catalogue's place too, so that a branch which began as a copy is a source of its own."""
    with catalogue.reading() as db:
        return str(uuid5(NAMESPACE_URL, ascii((setting(db, "seed"), platform.node(), str(catalogue.folder.resolve())))))


def lineage_of(catalogue: Catalogue) -> str:
    with catalogue.reading() as db:
        return str(uuid5(NAMESPACE_URL, ascii(setting(db, "seed"))))


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:NAME_LETTERS].strip()


def from_newer_release() -> RefusedFileError:
    return RefusedFileError(tr("it was saved by a newer Swatchmatch, so update Swatchmatch first"))
