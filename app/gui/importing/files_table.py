"""What became of each file of a delivery."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtCore import Qt

from app import wording
from app.gui.widgets.listing import Listing
from app.gui.widgets.text import plain_tip
from app.wording import deliveries as delivery_wording
from index.importing.arrivals import Arrival
from index.model.text import as_text

WIDTHS = (340, 220)


class FilesTable(Listing[Arrival]):
    def __init__(self, title: str, arrivals: Sequence[Arrival]) -> None:
        super().__init__(title, (tr("File"), tr("Product"), tr("What happened")), WIDTHS, _cell)
        self.setWordWrap(False)
        self.show_items(arrivals)
        self.setColumnHidden(1, not arrivals[0].sku)


def _cell(arrival: Arrival, column: int, role: int) -> str | None:
    file = arrival.file
    if role == Qt.ItemDataRole.DisplayRole:
        start = next((each for each in file.parents if each.suffix.lower() == ".zip"), file.parent)
        in_folder = as_text(str(file.relative_to(start.parent)))
        return (in_folder, arrival.sku, delivery_wording.fate(arrival))[column]
    if role == Qt.ItemDataRole.ToolTipRole:
        return plain_tip(wording.joined(as_text(str(file)), arrival.error, between="\n"))
    return None
