"""Which products to look among."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from index.store.database import fold, plain

SIZE_TOLERANCE_MM = 5.0
THICKNESS_TOLERANCE_MM = 0.5
MOST_WORDS = 50


class Condition(NamedTuple):
    """SQL over the table `products`, with its bound values."""

    sql: str
    values: tuple[object, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Filter:
    text: str = ""
    """Each of its words is part of a word of the product's, whatever the case and accents."""
    material: str | None = None
    supplier: str | None = None
    finish: str | None = None
    size_mm: tuple[float, float] | None = None
    """Either way round."""
    size_tolerance_mm: float = SIZE_TOLERANCE_MM
    thickness_mm: float | None = None
    in_stock: bool = False
    discontinued: bool | None = None
    removed: bool = False
    """Look among the removed products instead."""

    def condition(self) -> Condition:
        parts = [Condition("removed_at IS NOT NULL" if self.removed else "removed_at IS NULL")]
        if words := plain(self.text).split()[:MOST_WORDS]:
            all_found = " AND ".join("instr(words, ?)" for _ in words)
            parts.append(Condition(f"products.id IN (SELECT product_id FROM listings WHERE {all_found})", tuple(words)))
        for column, text in {"material": self.material, "supplier": self.supplier, "finish": self.finish}.items():
            if text is not None:
                # The limit keeps SQLite from calling back into Python for every product.
                spellings = f"(SELECT DISTINCT {column} AS spelling FROM products LIMIT -1)"
                parts.append(
                    Condition(f"{column} IN (SELECT * FROM {spellings} WHERE fold(spelling) = ?)", (fold(text),))
                )
        if self.size_mm:
            parts.append(_within("min(width_mm, length_mm)", min(self.size_mm), self.size_tolerance_mm))
            parts.append(_within("max(width_mm, length_mm)", max(self.size_mm), self.size_tolerance_mm))
        if self.thickness_mm is not None:
            parts.append(_within("thickness_mm", self.thickness_mm, THICKNESS_TOLERANCE_MM))
        if self.in_stock:
            parts.append(Condition("EXISTS (SELECT 1 FROM batches WHERE product_id = products.id AND quantity > 0)"))
        if self.discontinued is not None:
            parts.append(Condition("discontinued = ?", (self.discontinued,)))
        return Condition(" AND ".join(part.sql for part in parts), tuple(v for part in parts for v in part.values))


EVERY_PRODUCT = Filter()


@dataclass(frozen=True)
class Choices:
    """The values that some product has, to filter by or to suggest."""

    materials: tuple[str, ...] = ()
    suppliers: tuple[str, ...] = ()
    finishes: tuple[str, ...] = ()
    currencies: tuple[str, ...] = ()
    sizes_mm: tuple[tuple[float, float], ...] = ()
    thicknesses_mm: tuple[float, ...] = ()


def choices(db: Database) -> Choices:
    rows = db.execute(
        """SELECT DISTINCT material, supplier, finish, currency, min(width_mm, length_mm), max(width_mm, length_mm),
           thickness_mm FROM products WHERE removed_at IS NULL"""
    ).fetchall()

    def texts(column: int) -> tuple[str, ...]:
        spellings = sorted({row[column] for row in rows if row[column]}, reverse=True)
        return tuple(sorted({fold(text): text for text in spellings}.values(), key=plain))

    sizes = {(short, long) for *_, short, long, _ in rows if short}
    thicknesses = {thickness for *_, thickness in rows if thickness}
    return Choices(texts(0), texts(1), texts(2), texts(3), tuple(sorted(sizes)), tuple(sorted(thicknesses)))


def typed_size(text: str) -> tuple[float, float] | None:
    """A size in millimetres from such text as `300x600` or `30 x 60 cm`."""
    side = r"(\d+(?:[.,]\d{1,2})?|\d+\.\d+)"
    if not (found := re.fullmatch(f"{side}[x*]{side}(?:mm|cm)?", text := plain(text).replace(" ", ""))):
        return None
    width, length = (float(side.replace(",", ".")) * (10 if text.endswith("cm") else 1) for side in found.groups())
    return width, length


def _within(measure: str, wanted: float, tolerance: float) -> Condition:
    return Condition(f"abs({measure} - ?) <= ?", (wanted, tolerance))
