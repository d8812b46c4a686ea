"""A merge in words."""

from collections import Counter
from gettext import gettext as tr

from app import wording
from index.importing.offers import Fate
from index.sharing.merge import MergeReport


def merged(result: MergeReport) -> str:
    tally = Counter(arrival.fate for arrival in result.arrivals)
    fates = {
        Fate.UPDATED: tr("{:,} updated"),
        Fate.UNCHANGED: tr("{:,} unchanged"),
        Fate.REMOVED: tr("{:,} no longer listed and removed"),
        Fate.STILL_STOCKED: tr("{:,} no longer listed by them but kept"),
        Fate.LEFT_OUT: tr("{:,} that you removed left out"),
        Fate.KEPT: tr("{:,} of yours with their figures beside"),
    }
    parts = [text.format(tally[fate]) for fate, text in fates.items() if tally[fate]]
    added = tr("{} added").format(wording.products(tally[Fate.ADDED]))
    return tr("From {provider}: {tally}.").format(provider=result.provider, tally=", ".join([added, *parts]))


def remarks(result: MergeReport) -> list[str]:
    """The SKU clashes, and then each product that the provider has withdrawn."""
    clash = tr("SKU clash: another product has {theirs}, so theirs is listed as {ours}.")
    withdrawal = {
        Fate.REMOVED: tr("They no longer list {}, so it was removed."),
        Fate.STILL_STOCKED: tr("They no longer list {}. It stays, without their figures."),
    }
    return [
        *(clash.format(theirs=each.clash, ours=each.sku) for each in result.arrivals if each.clash),
        *(withdrawal[each.fate].format(each.sku) for each in result.arrivals if each.fate in withdrawal),
    ]
