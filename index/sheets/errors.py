"""What can be wrong with a sheet."""

from enum import StrEnum

from index.model.errors import CatalogueError


class Doubt(StrEnum):
    """Something that the file does not tell, and the user can."""

    ENCODING = "encoding"
    COLUMNS = "columns"
    DECIMAL_MARK = "decimal-mark"
    DATE_ORDER = "date-order"
    SIZE_UNIT = "size-unit"


class SheetError(CatalogueError):
    """The file, or one of its rows, cannot be used."""

    def __init__(self, message: str, doubt: Doubt | None = None) -> None:
        super().__init__(message)
        self.doubt = doubt
