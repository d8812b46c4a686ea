"""The most that a backup file may hold. docs/reference/backups.md states them."""

from gettext import gettext as tr

from index.model.errors import RefusedFileError

ENTRIES = 1_000_000
MANIFEST_BYTES = 65_536
DATABASE_BYTES = 8_000_000_000
PHOTO_BYTES = 2_000_000_000
VECTORS_BYTES = 100_000_000_000
INFLATION = 100
"""Times the file's own size, beyond `ANY_INFLATION_BYTES`."""
ANY_INFLATION_BYTES = 250_000_000

PRODUCTS = 1_000_000
ROWS = 20_000_000
HIGHEST_ID = 100_000_000
"""A search keeps a flag for every id up to the highest."""
TEXT_BYTES = 200_000
JSON_BYTES = 10_000_000
LARGEST_NUMBER = 1e30


def at_most(limit: int, found: int, subject: str) -> None:
    if found > limit:
        message = tr("it is past a limit, with {found:,} for {subject} where the most is {limit:,}")
        raise RefusedFileError(message.format(found=found, subject=subject, limit=limit))
