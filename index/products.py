"""Reading and writing products, inside the caller's transaction."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, fields
from datetime import date
from decimal import Decimal
from typing import Any, cast
from uuid import uuid4

from sqlite_utils import Database

from index.database import fold
from index.errors import CatalogueError
from index.filters import Condition
from index.records import Batch, Details, Original, Photo, Product

DETAIL_COLUMNS = [field.name for field in fields(Details)]


def select(db: Database, where: Condition) -> list[Product]:
    """Whole products, in the order of their SKUs."""
    chosen = f"(SELECT id FROM products WHERE {where.sql})"
    batches: defaultdict[int, list[Batch]] = defaultdict(list)
    for row in db.query(f"SELECT * FROM batches WHERE product_id IN {chosen} ORDER BY id", where.values):
        batches[row["product_id"]].append(_batch(row))
    photos: defaultdict[int, list[Photo]] = defaultdict(list)
    for product_id, photo_id, file_name, *original in db.execute(
        f"""SELECT product_id, photos.id, file_name, hash, suffix
            FROM photos JOIN originals ON originals.id = original_id
            WHERE product_id IN {chosen} ORDER BY photos.id""",
        where.values,
    ):
        photos[product_id].append(Photo(photo_id, Original(*original), file_name))
    return [
        Product(row["id"], row["uuid"], _details(row), tuple(batches[row["id"]]), tuple(photos[row["id"]]))
        for row in db.query(f"SELECT * FROM products WHERE {where.sql} ORDER BY folded_sku, id", where.values)
    ]


def with_ids(db: Database, ids: Iterable[int]) -> dict[int, Product]:
    where = Condition("id IN (SELECT value FROM json_each(?))", (json.dumps(list(ids)),))
    return {product.id: product for product in select(db, where)}


def find(db: Database, sku: str) -> tuple[int, str] | None:
    """The id of the product with this SKU in any letter case, and the SKU as the catalogue spells it."""
    sql = "SELECT id, sku FROM products WHERE folded_sku = ? AND removed_at IS NULL"
    found: tuple[int, str] | None = db.execute(sql, [fold(sku)]).fetchone()
    return found


def create(db: Database, details: Details, batches: Iterable[Batch] = ()) -> int:
    row = _row(details) | {"uuid": str(uuid4()), "folded_sku": fold(details.sku)}
    product_id = cast(int, db.table("products").insert(row).last_pk)
    db.table("batches").insert_all(_row(batch) | {"product_id": product_id} for batch in batches)
    return product_id


def add_photo(db: Database, product_id: int, original: Original, file_name: str) -> bool:
    """Whether the photo is new to the product."""
    if not db.execute("SELECT 1 FROM originals WHERE hash = ?", [original.hash]).fetchone():
        db.execute("INSERT INTO originals (hash, suffix) VALUES (?, ?)", [original.hash, original.suffix])
    # INSERT OR IGNORE would use up an id, and so change the catalogue, for each duplicate.
    return bool(
        db.execute(
            """INSERT INTO photos (product_id, original_id, file_name)
               SELECT :product, id, :name FROM originals WHERE hash = :hash
               AND NOT EXISTS (SELECT 1 FROM photos WHERE product_id = :product AND original_id = originals.id)""",
            {"product": product_id, "name": file_name, "hash": original.hash},
        ).rowcount
    )


def remove(db: Database, sku: str) -> None:
    found = find(db, sku)
    if not found:
        raise CatalogueError(f"No product has the SKU {sku}.")
    db.execute("UPDATE products SET removed_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ?", [found[0]])


def bring_back(db: Database, sku_or_uuid: str) -> None:
    """Undo the latest removal of such a product."""
    removed = db.execute(
        """SELECT id, sku, uuid FROM products WHERE ? IN (folded_sku, uuid) AND removed_at IS NOT NULL
           ORDER BY removed_at DESC, id DESC LIMIT 1""",
        [fold(sku_or_uuid)],
    ).fetchone()
    if not removed:
        raise CatalogueError(f"No removed product has the SKU {sku_or_uuid}.")
    product_id, sku, uuid = removed
    if find(db, sku):
        raise CatalogueError(f"Another product now has the SKU {sku}. Remove that one, then bring back {uuid}.")
    db.execute("UPDATE products SET removed_at = NULL WHERE id = ?", [product_id])


def removed_with(db: Database, sku: str, original: Original) -> str | None:
    """The UUID of a removed product that had this SKU and this very photo."""
    found = db.execute(
        """SELECT uuid FROM originals JOIN photos ON original_id = originals.id
           JOIN products ON products.id = product_id
           WHERE hash = ? AND folded_sku = ? AND removed_at IS NOT NULL ORDER BY removed_at DESC LIMIT 1""",
        [original.hash, fold(sku)],
    ).fetchone()
    return str(found[0]) if found else None


def _row(record: Details | Batch) -> dict[str, Any]:
    # As text, a price keeps its exact digits.
    return {key: str(value) if isinstance(value, Decimal | date) else value for key, value in asdict(record).items()}


def _details(row: dict[str, Any]) -> Details:
    row = row | {"price": row["price"] and Decimal(row["price"])}
    return Details(**{column: row[column] for column in DETAIL_COLUMNS})


def _batch(row: dict[str, Any]) -> Batch:
    return Batch(
        shade=row["shade"],
        calibre=row["calibre"],
        quantity=row["quantity"],
        location=row["location"],
        counted_on=row["counted_on"] and date.fromisoformat(row["counted_on"]),
    )
