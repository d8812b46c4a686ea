"""The migration to format 4: a provider's figures leave our products for offers, and a cost leaves the fields.

Format 3 kept, in a merged product's `received`, a digest of each part as the provider sent it. Whatever still has
that digest is theirs, and anything else is ours. The history is converted as well, state by state, so that no Undo
brings their stock back as ours.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlite_utils import Database

from index.model.prices import cost_in
from index.model.receipts import Receipt, digest
from index.model.records import Details
from index.model.text import fold

Row = dict[str, Any]
State = dict[tuple[str, int], Row]
"""One product's rows, by table and id."""
Step = tuple[int, bool, str, int, str | None]
"""Its change, whether that is undone, the table, the row's id and its other side."""


def separate_ours_from_theirs(db: Database) -> None:
    providers = {row["id"]: row for row in db.query("SELECT * FROM providers")}
    merged = """SELECT id FROM products WHERE provider_id NOT NULL UNION
                SELECT row_id FROM steps WHERE table_name = 'products' AND json_extract(other_side, '$.provider_id')"""
    steps: dict[int, list[Step]] = {product_id: [] for [product_id] in db.execute(merged)}
    for product_id, *step in db.execute(
        f"""SELECT product_id, change_id, is_undone, table_name, row_id, other_side FROM steps
            JOIN changes ON changes.id = change_id
            WHERE table_name != 'photos' AND product_id IN ({merged}) ORDER BY steps.id"""
    ):
        steps[product_id].append(tuple(step))
    db.execute(f"DELETE FROM steps WHERE table_name = 'batches' AND product_id IN ({merged})")
    for product_id, own in steps.items():
        _move_to_offer(db, product_id, own, providers)
    # Each offer has its product's id, which one that waits to be redone must find free.
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'offers'")
    db.execute("INSERT INTO sqlite_sequence SELECT 'offers', seq FROM sqlite_sequence WHERE name = 'products'")

    stocked = {each for [each] in db.execute("SELECT product_id FROM batches WHERE quantity > 0")}

    def converted(product: Row) -> Row:
        return _without_theirs(_with_cost(product), is_stocked=product["id"] in stocked)

    rows = map(converted, list(db.query("SELECT * FROM products WHERE provider_id NOT NULL OR fields != '{}'")))
    sql = "UPDATE products SET price = :price, cost = :cost, fields = :fields, received = :received WHERE id = :id"
    db.conn.executemany(sql, rows)
    db.conn.create_function("converted", 1, lambda row: json.dumps(converted(json.loads(row))))
    db.execute(
        "UPDATE steps SET other_side = converted(other_side) WHERE table_name = 'products' AND other_side NOT NULL"
    )


def _move_to_offer(db: Database, product_id: int, steps: Sequence[Step], providers: Mapping[int, Row]) -> None:
    def separated(state: State) -> State:
        return _separated(state, product_id, providers)

    present: State = {
        (table, row["id"]): row
        for table, key in (("products", "id"), ("batches", "product_id"))
        for row in db.query(f"SELECT * FROM {table} WHERE {key} = ? ORDER BY id", [product_id])
    }
    for outwards in ([step for step in reversed(steps) if not step[1]], [step for step in steps if step[1]]):
        state = dict(present)
        for change_id, of_change in groupby(outwards, key=lambda step: step[0]):
            near = separated(state)
            for *_, table, row_id, other_side in of_change:
                state.pop((table, row_id), None)
                state |= {(table, row_id): json.loads(other_side)} if other_side else {}
            far = separated(state)
            db.conn.executemany(
                "INSERT INTO steps (change_id, product_id, table_name, row_id, other_side) VALUES (?, ?, ?, ?, ?)",
                [
                    (change_id, product_id, *key, json.dumps(far[key]) if key in far else None)
                    for key in sorted(near.keys() | far.keys())
                    if near.get(key) != far.get(key)
                ],
            )
    after = separated(present)
    db.conn.executemany(
        "DELETE FROM batches WHERE id = ?", [key[1:] for key in present.keys() - after.keys() if key[0] == "batches"]
    )
    if offer := after.get(("offers", product_id)):
        db.execute(
            f"INSERT INTO offers ({', '.join(offer)}) VALUES ({', '.join('?' * len(offer))})", list(offer.values())
        )


def _separated(state: State, product_id: int, providers: Mapping[int, Row]) -> State:
    """Our batches and their offer."""
    batches = [row for (table, _), row in sorted(state.items()) if table == "batches"]
    product = state.get(("products", product_id), {})
    if not (provider := providers.get(product.get("provider_id", 0))):
        return {("batches", row["id"]): row for row in batches}
    digests = _digests(product)
    theirs = _their_batches(batches, digests)
    counted = [row["quantity"] for row in theirs if row["quantity"] is not None]
    unmarked = product["sku"].rpartition(" (")[0]
    code = unmarked if digests.get("detail:sku") == digest(unmarked) else product["sku"]
    offer = {name: product[name] for name in ("id", "uuid", "currency", "unit", "m2_per_box")} | {
        "product_id": product_id,
        "provider_id": provider["id"],
        "code": code,
        "folded_code": fold(code),
        "price": product["price"] if _has_their_price(product) else None,
        "quantity": round(sum(counted), 6) if counted else None,
        "is_discontinued": product["discontinued"],
        "as_of": datetime.fromisoformat(provider["file_made_at"]).astimezone().isoformat(),
    }
    return {("batches", row["id"]): row for row in batches if row not in theirs} | {("offers", product_id): offer}


def _their_batches(batches: Sequence[Row], digests: Mapping[str, str]) -> list[Row]:
    """Those that are as they were sent, even if staff have moved or renamed them. One that staff recounted is ours."""
    piles = defaultdict(list)
    for row in batches:
        piles["pile:" + json.dumps([fold(row[name]) for name in ("shade", "calibre", "location")])].append(row)
    gone = {key: each for key, each in digests.items() if key.startswith("pile:") and key not in piles}
    relabelled, places = list(gone.values()), {json.loads(key.removeprefix("pile:"))[2] for key in gone}
    theirs = []
    for key, rows in piles.items():
        wanted = [digests[key]] if key in digests else relabelled
        # Staff's own may follow theirs in the same pile.
        for sent in (rows[:count] for count in range(len(rows), 0, -1)):
            if found := next((each for each in _pile_digests(sent, places) if each in wanted), None):
                wanted.remove(found)
                theirs += sent
                break
    return theirs


def _pile_digests(rows: Sequence[Row], former_places: set[str]) -> Iterator[str]:
    """As release 0.2.0 made it, and as the first code of format 3 did. That held the place, now known only folded."""
    yield digest([[row["quantity"], row["counted_on"]] for row in rows])
    spellings = (
        spelt or None for place in former_places for spelt in (place, place.title(), place.capitalize(), place.upper())
    )
    for place in (rows[0]["location"], *spellings):
        yield digest([[row["shade"], row["calibre"], row["quantity"], place, row["counted_on"]] for row in rows])


def _with_cost(product: Row) -> Row:
    digests, fields = _digests(product), json.loads(product.get("fields", "{}"))
    known = ("sku", "name", "width_mm", "length_mm", "currency", "unit", "m2_per_box")
    details = Details(**{name: product[name] for name in known if name in product})
    for heading, text in fields.items():
        if digests.get(f"field:{heading}") != digest(text) and (cost := cost_in(details, heading, text)) is not None:
            others = {key: fields[key] for key in fields if key != heading}
            return product | {"cost": str(cost), "fields": json.dumps(others)}
    return product | {"cost": None}


def _without_theirs(product: Row, *, is_stocked: bool) -> Row:
    """A shop that has stock of its own has been selling it at their price, which is therefore its own too."""
    if not product.get("provider_id"):
        return product
    digests, left_out = _digests(product), {"detail:sku", "detail:price"}
    if digests.get("detail:name") == digests.get("detail:sku"):
        left_out.add("detail:name")
    receipt = Receipt(
        {key: each for key, each in digests.items() if key.startswith(("detail:", "field:")) and key not in left_out},
        {(photo_hash := key.split(":")[1]): photo_hash for key in digests if key.startswith("photo:")},
        is_withdrawn=bool(json.loads(product["received"] or "{}").get("is_withdrawn")),
    )
    price = None if _has_their_price(product) and not is_stocked else product["price"]
    return product | {"price": price, "received": receipt.text()}


def _has_their_price(product: Row) -> bool:
    return _digests(product).get("detail:price") == digest(product["price"])


def _digests(product: Row) -> dict[str, str]:
    return dict(json.loads(product.get("received") or "{}").get("digests", {}))
