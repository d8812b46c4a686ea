"""What a stock sheet does, in words: the same in the window and on the command line."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as tr
from gettext import ngettext

from app import wording
from app.wording import deliveries
from app.wording.columns import meanings
from index.model.text import as_text
from index.sheets.headings import Meaning
from index.sheets.plan import RowOutcome, RowStatus

MOST_NAMED = 5


def summary(outcomes: Sequence[RowOutcome], *, is_done: bool) -> str:
    tally = Counter(outcome.status for outcome in outcomes)
    photos = sum(outcome.photos for outcome in outcomes)
    missing = sum(len(outcome.missing_photos) for outcome in outcomes)
    noted = sum(1 for outcome in outcomes if outcome.notes)
    failed = len({outcome.row for outcome in outcomes if outcome.error})
    counts = {
        tr("{} created") if is_done else tr("{} to create"): tally[RowStatus.CREATED],
        tr("{} updated") if is_done else tr("{} to update"): tally[RowStatus.UPDATED],
        tr("{} unchanged"): tally[RowStatus.UNCHANGED],
        tr("{} with a note"): noted,
    }
    products: list[str] = []
    for text, count in counts.items():
        if count:
            products.append(text.format(f"{count:,}" if products else wording.products(count)))
    added = tr("{} added.") if is_done else tr("{} to add.")
    bad_rows = ngettext("{:,} row failed.", "{:,} rows failed.", failed)
    if not is_done:
        bad_rows = ngettext("{:,} row cannot be imported.", "{:,} rows cannot be imported.", failed)
    return wording.joined(
        f"{', '.join(products)}." if products else tr("No products."),
        added.format(wording.photos(photos)) if photos else "",
        deliveries.flags([photo for outcome in outcomes for photo in outcome.flagged]),
        tr("{} not found.").format(wording.photos(missing)) if missing else "",
        bad_rows.format(failed) if failed else "",
        between=" ",
    )


def effect(outcome: RowOutcome) -> str:
    photos = wording.photos(outcome.photos) if outcome.photos else ""
    match outcome.status:
        case RowStatus.CREATED:
            return tr("New, with {}").format(photos) if photos else tr("New")
        case RowStatus.UPDATED:
            return tr("Updated: {}").format(wording.joined(*map(_detail, outcome.changed), photos, between=", "))
        case RowStatus.UNCHANGED:
            return tr("Unchanged")
    return tr("Left out")


def remarks(outcome: RowOutcome) -> str:
    """What needs a look, if anything does."""
    flagged = (f"{as_text(photo.file.name)}: {deliveries.remarks(photo)}" for photo in outcome.flagged[:MOST_NAMED])
    missing = ", ".join(outcome.missing_photos[:MOST_NAMED]) + ("…" if outcome.missing_photos[MOST_NAMED:] else "")
    return wording.joined(
        outcome.error, *outcome.notes, *flagged, missing and tr("Not found: {}.").format(missing), between=" "
    )


def _detail(name: str) -> str:
    others = {
        "fields": tr("other fields"),
        "batches": tr("stock"),
        "is_price_followed": tr("the price is now your own"),
        "offer": tr("the supplier's figures"),
    }
    return others.get(name) or meanings()[Meaning(name.removesuffix("_mm").replace("_", "-"))].lower()
