"""What staff are asked about a delivery of photos, before it is added and after."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from app.service import imports
from app.service.shop import Shop
from descriptors.tasks import Task
from index.importing import remedies
from index.importing.plan import PhotoPlan, is_zip_of_files
from index.importing.sources import ProductFrom
from index.model.changes import HistoryEntry, Who
from index.model.errors import InvalidError
from index.sheets.delivery import stock_sheets_in


def plan_delivery(shop: Shop, paths: Sequence[Path], rule: ProductFrom = ProductFrom.AUTO) -> Task[PhotoPlan]:
    """How the files would group. The automatic rule keeps apart what looks unlike, until told. Close the plan."""
    plan = yield from imports.plan_photos(shop, paths)
    plan.rule = rule
    with ExitStack() as if_stopped:
        if_stopped.callback(plan.close)
        if rule is ProductFrom.AUTO:
            yield from plan.keep_unlike_apart()
        if_stopped.pop_all()
    return plan


def is_zip_with_sheet(path: Path) -> bool:
    """A zip that cannot be used has none. Planning its photos says what is wrong with it."""
    with suppress(InvalidError, OSError):
        return is_zip_of_files(path) and bool(stock_sheets_in(path))
    return False


def make_matched(shop: Shop, who: Who, photo_ids: Collection[int]) -> HistoryEntry | None:
    return remedies.make_matched(shop.catalogue.by(who), photo_ids)
