"""How a delivery went, in words that the window and the command line share."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as tr
from gettext import ngettext

from app import wording
from index.importing.delivery import Arrival
from index.importing.photos import Status


def summary(arrivals: Sequence[Arrival]) -> str:
    repeats = sum(arrival.repeats is not None for arrival in arrivals)
    rooms = sum(arrival.is_likely_room for arrival in arrivals)
    of_repeats = ngettext("{:,} looks like a near-duplicate.", "{:,} look like near-duplicates.", repeats)
    of_rooms = ngettext("{:,} looks like a room scene.", "{:,} look like room scenes.", rooms)
    return wording.joined(
        wording.import_summary(Counter(arrival.outcome.status for arrival in arrivals)),
        of_repeats.format(repeats) if repeats else "",
        of_rooms.format(rooms) if rooms else "",
        between=" ",
    )


def fate(arrival: Arrival) -> str:
    match arrival.outcome.status:
        case Status.ADDED:
            return tr("Added for display only") if arrival.display_only else tr("Added")
        case Status.DUPLICATE:
            return tr("Already there, for display only") if arrival.display_only else tr("Already there")
        case Status.FAILED:
            cause = arrival.outcome.error or ""
            return cause[:1].upper() + cause[1:]


def repetition(arrival: Arrival) -> str:
    if arrival.repeats is None:
        return ""
    if arrival.is_same_file:
        message = tr("The very same file as {file} of {sku}.")
    else:
        message = tr("Looks like {file} of {sku}, saved again.")
    return message.format(file=arrival.repeats.photo.file_name, sku=arrival.repeats.sku)
