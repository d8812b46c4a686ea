"""How a delivery went, in words that the window and the command line share."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as tr
from gettext import ngettext

from app import wording
from index.importing.arrivals import Arrival, ArrivalStatus


def tally(arrivals: Sequence[Arrival]) -> str:
    counts = Counter(arrival.status for arrival in arrivals)
    duplicates, failures = counts[ArrivalStatus.DUPLICATE], counts[ArrivalStatus.FAILED]
    return wording.joined(
        tr("{} added").format(wording.photos(counts[ArrivalStatus.ADDED])),
        tr("{:,} already there").format(duplicates) if duplicates else "",
        tr("{} not readable").format(wording.files(failures)) if failures else "",
        between=", ",
    )


def flags(arrivals: Sequence[Arrival]) -> str:
    """How many deserve a second look."""
    repeats = sum(arrival.repeats is not None for arrival in arrivals)
    rooms = sum(arrival.is_likely_room for arrival in arrivals)
    of_repeats = ngettext("{:,} looks like a near-duplicate.", "{:,} look like near-duplicates.", repeats)
    of_rooms = ngettext("{:,} looks like a room scene.", "{:,} look like room scenes.", rooms)
    return wording.joined(
        of_repeats.format(repeats) if repeats else "", of_rooms.format(rooms) if rooms else "", between=" "
    )


def summary(arrivals: Sequence[Arrival]) -> str:
    return wording.joined(f"{tally(arrivals)}.", flags(arrivals), between=" ")


def remarks(arrival: Arrival) -> str:
    """What needs a look, if anything does."""
    if arrival.error:
        return f"{arrival.error}."
    room = tr("Looks like a room scene.") if arrival.is_likely_room else ""
    return wording.joined(repetition(arrival), room, between=" ")


def fate(arrival: Arrival) -> str:
    match arrival.status:
        case ArrivalStatus.ADDED:
            return tr("Added for display only") if arrival.display_only else tr("Added")
        case ArrivalStatus.DUPLICATE:
            return tr("Already there, for display only") if arrival.display_only else tr("Already there")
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
