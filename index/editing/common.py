"""What several products have in common, for editing them at once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from sqlite_utils import Database

from index.editing.details import removed_meanwhile
from index.model.edits import MIXED, Common
from index.model.records import Batch
from index.store import products
from index.store.catalogue import Catalogue

CHOSEN = "(SELECT value FROM json_each(:ids))"


def in_common(catalogue: Catalogue, ids: Sequence[int]) -> Common:
    with catalogue.reading() as db:
        if not (ids := products.present(db, ids)):
            raise removed_meanwhile()
        bound = {"ids": json.dumps(ids), "count": len(ids)}
        first = products.with_ids(db, ids[:1])[ids[0]]
        columns = [column for column in products.DETAIL_COLUMNS if column != "fields"]
        details = _shared(db, f"products WHERE id IN {CHOSEN}", bound, columns, first.details)
        # The outer join makes a product with no batch count as having a blank one.
        batches = "json_each(:ids) LEFT JOIN batches ON product_id = value"
        columns = [field.name for field in fields(Batch) if field.name != "id"]
        every_batch = _shared(db, batches, bound, columns, next(iter(first.batches), Batch()))
        free = db.execute(
            f"""SELECT key, min(value), min(value) = max(value) AND count(*) = :count
                FROM products, json_each(fields) WHERE products.id IN {CHOSEN} GROUP BY key""",
            bound,
        )
        free_fields = {heading: text if is_shared else MIXED for heading, text, is_shared in free}
    return Common(ids, details, free_fields, every_batch)


def _shared(
    db: Database, rows: str, bound: Mapping[str, Any], columns: Sequence[str], example: object
) -> dict[str, Any]:
    tests = ", ".join(f"min({each}) IS max({each}) AND count({each}) IN (0, count(*))" for each in columns)
    are_shared = db.execute(f"SELECT {tests} FROM {rows}", dict(bound)).fetchone()
    return {
        column: getattr(example, column) if is_shared else MIXED
        for column, is_shared in zip(columns, are_shared, strict=True)
    }
