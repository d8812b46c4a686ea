"""Where to turn in the window, after something has failed."""

from gettext import gettext as tr

from app import wording
from app.wording.failures import foreseen
from descriptors.errors import MissingModelError
from index.model.errors import BetterBackupError, DamagedDatabaseError, OvertakenError


def explained(error: BaseException) -> str:
    """Empty for a fault of the program's."""
    return wording.joined(foreseen(error), _advice(error), between=" ")


def _advice(error: BaseException) -> str:
    match error:
        case DamagedDatabaseError():
            return tr("Restore a backup from the Catalogue menu.")
        case MissingModelError():
            return tr("The Help menu takes the model from a folder.")
        case BetterBackupError():
            return tr("Choose Check in the Catalogue menu, and mend them from that file.")
        case OvertakenError():
            return tr("The Edit menu shows the latest change.")
    return ""
