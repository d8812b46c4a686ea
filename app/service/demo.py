"""A catalogue of synthetic materials to try Swatchmatch on."""

from collections.abc import Sequence
from pathlib import Path

from app.service.shop import Shop
from descriptors.tasks import Task
from index import demo
from index.demo import FACE_SIDE, SAMPLE_COUNT, demo_folder
from index.model.changes import Who
from resources.materials import Design

__all__ = ["FACE_SIDE", "SAMPLE_COUNT", "build", "demo_folder", "refuse_real_stock", "samples"]


def refuse_real_stock(shop: Shop) -> None:
    demo.refuse_real_stock(shop.catalogue)


def build(shop: Shop, designs: Sequence[Design], who: Who, side: int = FACE_SIDE) -> Task[None]:
    """Add whichever of the designs are not there yet."""
    return demo.build_demo(shop.catalogue.by(who), designs, side)


def samples(shop: Shop) -> list[Path]:
    """The customers' photos to try."""
    return demo.samples(shop.catalogue)
