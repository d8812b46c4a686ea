"""The catalogue's format. Migrations are recorded by name: add one, and never rename or edit a released one."""

from sqlite_utils import Database, Migrations

from index.database import DatabaseFile
from index.errors import CatalogueError

MIGRATIONS = Migrations("catalogue")


@MIGRATIONS()
def format_1(db: Database) -> None:
    db.executescript("""
        CREATE TABLE products (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            uuid TEXT NOT NULL UNIQUE,
            sku TEXT NOT NULL,
            folded_sku TEXT NOT NULL,
            name TEXT NOT NULL,
            material TEXT,
            supplier TEXT,
            finish TEXT,
            width_mm REAL,
            length_mm REAL,
            thickness_mm REAL,
            price TEXT,
            currency TEXT,
            unit TEXT,
            added_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
            removed_at TEXT
        );
        CREATE UNIQUE INDEX one_product_a_sku ON products (folded_sku) WHERE removed_at IS NULL;

        CREATE TABLE batches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            product_id INTEGER NOT NULL REFERENCES products (id),
            shade TEXT,
            calibre TEXT,
            quantity REAL,
            location TEXT,
            counted_on TEXT
        );
        CREATE INDEX batches_of_product ON batches (product_id);

        CREATE TABLE originals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash TEXT NOT NULL UNIQUE,
            suffix TEXT NOT NULL,
            stamp TEXT NOT NULL DEFAULT (lower(hex(randomblob(8))))
        );

        CREATE TABLE photos (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            product_id INTEGER NOT NULL REFERENCES products (id),
            original_id INTEGER NOT NULL REFERENCES originals (id),
            file_name TEXT NOT NULL,
            added_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
            UNIQUE (product_id, original_id)
        );
        CREATE INDEX photos_of_original ON photos (original_id);

        CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
        INSERT INTO settings VALUES ('revision', lower(hex(randomblob(8))));
    """)


def bring_up_to_date(file: DatabaseFile) -> None:
    """Apply the migrations that are due. A catalogue from a newer release is refused before anything is written."""
    with file.reading() as db:
        applied = {migration.name for migration in MIGRATIONS.applied(db)}
        due = MIGRATIONS.pending(db)
    if applied - _known():
        raise CatalogueError("This catalogue was saved by a newer Swatchmatch. Update Swatchmatch to open it.")
    file.enable_wal()
    if due:
        with file.writing() as db:
            MIGRATIONS.apply(db)


def _known() -> set[str]:
    with Database(memory=True, execute_plugins=False) as blank:
        return {migration.name for migration in MIGRATIONS.pending(blank)}
