"""How a delivery went, in words that the window and the command line share."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as tr
from gettext import ngettext

from app import wording
from index.importing.arrivals import Arrival, ArrivalStatus
from index.importing.plan import Unlike


def tally(arrivals: Sequence[Arrival]) -> str:
    counts = Counter(arrival.status for arrival in arrivals)
    duplicates, failures = counts[ArrivalStatus.DUPLICATE], counts[ArrivalStatus.FAILED]
    removed = counts[ArrivalStatus.REMOVED]
    return wording.joined(
        tr("{} added").format(wording.photos(counts[ArrivalStatus.ADDED])),
        tr("{:,} already there").format(duplicates) if duplicates else "",
        tr("{:,} of removed products passed over").format(removed) if removed else "",
        tr("{} not readable").format(wording.files(failures)) if failures else "",
        between=", ",
    )


def flags(arrivals: Sequence[Arrival]) -> str:
    """How many deserve a second look."""
    repeats = sum(arrival.repeats is not None for arrival in arrivals)
    aside = sum(arrival.is_set_aside for arrival in arrivals)
    rooms = sum(arrival.is_likely_room for arrival in arrivals) - aside
    counted = (
        (repeats, ngettext("{:,} looks like a near-duplicate.", "{:,} look like near-duplicates.", repeats)),
        (aside, ngettext("{:,} room scene is for display only.", "{:,} room scenes are for display only.", aside)),
        (rooms, ngettext("{:,} looks like a room scene.", "{:,} look like room scenes.", rooms)),
    )
    return " ".join(message.format(count) for count, message in counted if count)


def summary(arrivals: Sequence[Arrival]) -> str:
    return wording.joined(f"{tally(arrivals)}.", flags(arrivals), between=" ")


def remarks(arrival: Arrival) -> str:
    """What needs a look, if anything does."""
    if arrival.error:
        return f"{arrival.error}."
    if arrival.status is ArrivalStatus.REMOVED:
        return tr("Passed over, since {} has been removed.").format(arrival.sku)
    return wording.joined(repetition(arrival), room(arrival), between=" ")


def room(arrival: Arrival) -> str:
    if arrival.is_set_aside:
        return tr("Looks like a room scene. It is shown with its product, but not matched.")
    still_matched = tr("Looks like a room scene. It is matched, since its product has no other photo to match by.")
    return still_matched if arrival.is_likely_room else ""


def unlike(question: Unlike) -> str:
    message = ngettext(
        "{photos} is named as {sku}, but looks unlike its other photos.",
        "{photos} are named as {sku}, but look unlike.",
        count := len(question.apart),
    )
    return message.format(photos=wording.photos(count), sku=question.sku)


def fate(arrival: Arrival) -> str:
    match arrival.status:
        case ArrivalStatus.ADDED:
            return tr("Added for display only") if arrival.display_only else tr("Added")
        case ArrivalStatus.DUPLICATE:
            return tr("Already there, for display only") if arrival.display_only else tr("Already there")
        case ArrivalStatus.REMOVED:
            return tr("Passed over, since its product has been removed")
        case ArrivalStatus.FAILED:
            cause = arrival.error or ""
            return cause[:1].upper() + cause[1:]


def repetition(arrival: Arrival) -> str:
    if arrival.repeats is None:
        return ""
    if arrival.is_same_file:
        message = tr("The very same file as {file} of {sku}.")
    else:
        message = tr("Looks like {file} of {sku}, saved again.")
    return message.format(file=arrival.repeats.photo.file_name, sku=arrival.repeats.sku)
