"""Checks, backups and merges in words, the same in the window and on the command line."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from gettext import gettext as tr
from gettext import ngettext
from pathlib import Path

from app import wording
from index.backups.backup import Saved
from index.backups.findings import CheckFinding, CheckState, is_sound
from index.backups.restore import Restored
from index.model.snapshots import Occasion, Snapshot
from index.sharing.merge import MergeReport
from index.sharing.provider import Fate


def moment(when: datetime) -> str:
    local = when.astimezone()
    return f"{wording.day(local)}, {local:%H:%M}"


def snapshot(each: Snapshot, product_count: int | None) -> str:
    occasion = {Occasion.MIGRATION: tr("before an update"), Occasion.RESTORE: tr("before a restore")}
    holds = tr("damaged") if product_count is None else wording.products(product_count)
    return wording.joined(moment(each.made_at), holds, occasion.get(each.occasion))


def contents_warning() -> str:
    return tr(
        "The file holds everything: photos, prices, suppliers, stock and its locations, your own fields, removed "
        "products, the history of changes and saved studies. Whoever you send it to can read all of that."
    )


def finding(each: CheckFinding) -> str:
    remark = {
        CheckState.REPAIRABLE: tr("Can be repaired: {}"),
        CheckState.REPAIRED: tr("Repaired: {}"),
        CheckState.UNTIDY: tr("Can be tidied: {}"),
    }
    return remark.get(each.state, "{}").format(each.message)


def verdict(findings: Sequence[CheckFinding]) -> str:
    if is_sound(findings):
        return tr("The catalogue is sound")
    count = sum(each.is_fault for each in findings)
    return ngettext("The catalogue has {:,} fault", "The catalogue has {:,} faults", count).format(count)


def saved(result: Saved, path: Path) -> str:
    counts = {"products": wording.products(result.products), "photos": wording.photos(result.photos)}
    return tr("Saved {products} and {photos} in {file}.").format(**counts, file=path)


def restored(result: Restored) -> str:
    former = tr("What was there is kept as {}.").format(result.former) if result.former else ""
    return wording.joined(tr("Restored {}.").format(wording.products(result.products)), former, between=" ")


def merged(result: MergeReport) -> str:
    tally = Counter(arrival.fate for arrival in result.arrivals)
    fates = {
        Fate.UPDATED: tr("{:,} updated"),
        Fate.UNCHANGED: tr("{:,} unchanged"),
        Fate.REMOVED: tr("{:,} no longer listed and removed"),
        Fate.STILL_STOCKED: tr("{:,} no longer listed but kept for your own stock"),
        Fate.LEFT_OUT: tr("{:,} that you removed left out"),
        Fate.KEPT: tr("{:,} already here and left alone"),
    }
    parts = [text.format(tally[fate]) for fate, text in fates.items() if tally[fate]]
    added = tr("{} added").format(wording.products(tally[Fate.ADDED]))
    return tr("From {provider}: {tally}.").format(provider=result.provider, tally=", ".join([added, *parts]))


def remarks(result: MergeReport) -> list[str]:
    """The SKU clashes, and then each product that the provider has withdrawn."""
    clash = tr("SKU clash: another product has {theirs}, so theirs is listed as {ours}.")
    withdrawal = {
        Fate.REMOVED: tr("They no longer list {}, so it was removed."),
        Fate.STILL_STOCKED: tr("They no longer list {}. It stays, with your own stock only."),
    }
    return [
        *(clash.format(theirs=each.clash, ours=each.sku) for each in result.arrivals if each.clash),
        *(withdrawal[each.fate].format(each.sku) for each in result.arrivals if each.fate in withdrawal),
    ]


def lost(photos: Sequence[str]) -> list[str]:
    return [tr("The photo {} is missing or damaged, and was left out.").format(photo) for photo in photos]
