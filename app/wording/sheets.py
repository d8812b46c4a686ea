"""What a stock sheet does, in words: the same in the window and on the command line."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from gettext import gettext as tr
from gettext import ngettext
from os.path import commonpath

from app import wording
from app.wording import deliveries
from app.wording.columns import meanings
from index.model.text import as_text
from index.sheets.effects.differences import Difference
from index.sheets.plan import RowOutcome, RowStatus

MOST_NAMED = 5
LONGEST_VALUE = 60


def summary(outcomes: Sequence[RowOutcome], *, is_done: bool) -> str:
    tally = Counter(outcome.status for outcome in outcomes)
    photos = sum(outcome.photos for outcome in outcomes)
    missing = sum(len(outcome.lost_photos) for outcome in outcomes)
    unfetched = sum(len(outcome.unfetched_photos) for outcome in outcomes)
    noted = sum(1 for outcome in outcomes if outcome.notes)
    failed = len({outcome.position for outcome in outcomes if outcome.error})
    jumps = sum(1 for outcome in outcomes if outcome.jump)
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
    withdrawn = tr("{} withdrawn.") if is_done else tr("{} to withdraw.")
    return wording.joined(
        f"{', '.join(products)}." if products else tr("No products."),
        ngettext("{:,} large jump in price.", "{:,} large jumps in price.", jumps).format(jumps) if jumps else "",
        added.format(wording.photos(photos)) if photos else "",
        deliveries.flags([photo for outcome in outcomes for photo in outcome.flagged]),
        tr("{} not found.").format(wording.photos(missing)) if missing else "",
        tr("{} on the web not fetched.").format(wording.photos(unfetched)) if unfetched else "",
        bad_rows.format(failed) if failed else "",
        f"{dropped_lines(tally[RowStatus.DROPPED])}." if tally[RowStatus.DROPPED] else "",
        withdrawn.format(dropped_lines(tally[RowStatus.WITHDRAWN])) if tally[RowStatus.WITHDRAWN] else "",
        between=" ",
    )


def dropped_lines(count: int) -> str:
    return ngettext("{:,} dropped line", "{:,} dropped lines", count).format(count)


def on_dropped(count: int) -> str:
    message = ngettext(
        "This list lacks {:,} line of their earlier ones.", "This list lacks {:,} lines of their earlier ones.", count
    )
    return message.format(count)


def counted(places: Mapping[str, int]) -> list[str]:
    """Hosts or folders, each with its count of photos."""
    return [f"{place} ({wording.photos(count)})" for place, count in places.items()]


def photo_places(outcomes: Sequence[RowOutcome]) -> list[str]:
    """Where on this computer the new photos are. A folder for each product is named by the folder above."""
    photos = [photo for outcome in outcomes for photo in outcome.new_photos if not isinstance(photo.source, str)]
    places = Counter(photo.place or tr("the workbook") for photo in photos)
    if len(places) > MOST_NAMED:
        above = commonpath([photo.place for photo in photos if photo.place])
        places = Counter(tr("folders in {}").format(above) if photo.place else tr("the workbook") for photo in photos)
    return counted(places)


def row(outcome: RowOutcome) -> str:
    return wording.joined(outcome.worksheet, str(outcome.row or ""), between=" ")


def effect(outcome: RowOutcome) -> str:
    photos = wording.photos(outcome.photos) if outcome.photos else ""
    match outcome.status:
        case RowStatus.CREATED:
            return tr("New, with {}").format(photos) if photos else tr("New")
        case RowStatus.UPDATED:
            return tr("Updated: {}").format(wording.joined(*_changes(outcome), photos, between=", "))
        case RowStatus.DROPPED | RowStatus.WITHDRAWN:
            fate = tr("Dropped; their offer stays") if outcome.status is RowStatus.DROPPED else tr("Offer withdrawn")
            prices = (tr("(last price {})").format(_value(each.old)) for each in outcome.differences)
            return wording.joined(fate, *prices, between=" ")
        case RowStatus.UNCHANGED:
            return tr("Unchanged")
    return tr("Left out")


def remarks(outcome: RowOutcome) -> str:
    """What needs a look, if anything does."""
    flagged = (f"{as_text(photo.file.name)}: {deliveries.remarks(photo)}" for photo in outcome.flagged[:MOST_NAMED])
    missing = tr("Not found: {}.").format(some_of(outcome.lost_photos)) if outcome.lost_photos else ""
    unfetched = tr("Not fetched: {}.").format(some_of(outcome.unfetched_photos)) if outcome.unfetched_photos else ""
    jump = tr("A large jump in price: {:+,.0%}.").format(outcome.jump) if outcome.jump else ""
    return wording.joined(outcome.error, jump, *outcome.notes, *flagged, missing, unfetched, between=" ")


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + ("…" if names[MOST_NAMED:] else "")


def _changes(outcome: RowOutcome) -> list[str]:
    """With old and new values, but for what has none."""
    told = {each.name for each in outcome.differences} | {each.part for each in outcome.differences}
    untold = [name for name in outcome.changed if (name if name != "batches" else "stock") not in told]
    return [*map(_difference, outcome.differences), *map(_detail, untold)]


def _difference(each: Difference) -> str:
    if each.old == ():
        return tr("new batches {}").format(_value(each.new))
    what = each.name if each.part == "fields" else _detail(each.name)
    what = tr("their {}").format(what) if each.part == "offer" else what
    message = tr("{what} {new} (was {old}, {jump:+,.0%})") if each.jump else tr("{what} {new} (was {old})")
    return message.format(what=what, new=_value(each.new), old=_value(each.old), jump=each.jump)


def _value(value: object) -> str:
    match value:
        case None | ():
            return tr("none")
        case bool():
            return tr("yes") if value else tr("no")
        case Decimal():
            return f"{value:,f}"
        case float() | int():
            return wording.quantity(value, None)
        case tuple():
            return f"[{some_of([wording.batch(each, None) for each in value])}]"
    text = " ".join(str(value).split())
    return f"“{text[:LONGEST_VALUE]}{'…' if text[LONGEST_VALUE:] else ''}”"


def _detail(name: str) -> str:
    return _labels().get(name) or name.removeprefix("is_").replace("_", " ")


@cache
def _labels() -> dict[str, str]:
    return {meaning.replace("-", "_"): label.lower() for meaning, label in meanings().items()} | {
        "width_mm": tr("width in mm"),
        "length_mm": tr("length in mm"),
        "thickness_mm": tr("thickness in mm"),
        "includes_tax": tr("price includes tax"),
        "fields": tr("other fields"),
        "quantity": tr("stock"),
        "batches": tr("batches"),
        "is_price_followed": tr("the price is now your own"),
        "offer": tr("the supplier's figures"),
        "lead_days": tr("lead time in days"),
        "is_discontinued": tr("discontinued"),
    }
