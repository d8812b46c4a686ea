class CatalogueError(Exception):
    """Something that staff can put right. The message says what and how."""


class DamagedError(CatalogueError):
    """SQLite cannot read one of its files."""
