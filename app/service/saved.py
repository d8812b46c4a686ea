"""The studies and inspectors that are kept in a catalogue under a name."""

from app.service.shop import Shop
from index.model.records import SavedItem, SavedKind
from index.store.saved_items import SavedItems


def listed(shop: Shop, kind: SavedKind) -> list[SavedItem]:
    """The latest first."""
    return SavedItems(shop.catalogue, kind).listed()


def refuse_taken(shop: Shop, kind: SavedKind, name: str) -> None:
    """Raise `NameTakenError` now, ahead of the long work whose result is to have the name."""
    SavedItems(shop.catalogue, kind).refuse_taken(name)


def remove(shop: Shop, kind: SavedKind, name: str) -> None:
    SavedItems(shop.catalogue, kind).remove(name)


def bring_back(shop: Shop, kind: SavedKind, name: str) -> None:
    SavedItems(shop.catalogue, kind).bring_back(name)
