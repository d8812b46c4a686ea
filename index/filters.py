"""Which products to look among."""

from dataclasses import dataclass
from typing import NamedTuple

from index.database import fold

SIZE_TOLERANCE_MM = 5.0
THICKNESS_TOLERANCE_MM = 0.5


class Condition(NamedTuple):
    """SQL over the table `products`, with its bound values."""

    sql: str
    values: tuple[object, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Filter:
    material: str | None = None
    supplier: str | None = None
    finish: str | None = None
    size_mm: tuple[float, float] | None = None
    """Either way round."""
    size_tolerance_mm: float = SIZE_TOLERANCE_MM
    thickness_mm: float | None = None
    in_stock: bool = False
    removed: bool = False
    """Look among the removed products instead."""

    def condition(self) -> Condition:
        parts = [Condition("removed_at IS NOT NULL" if self.removed else "removed_at IS NULL")]
        for column, text in {"material": self.material, "supplier": self.supplier, "finish": self.finish}.items():
            if text is not None:
                parts.append(Condition(f"fold({column}) = ?", (fold(text),)))
        if self.size_mm:
            parts.append(_within("min(width_mm, length_mm)", min(self.size_mm), self.size_tolerance_mm))
            parts.append(_within("max(width_mm, length_mm)", max(self.size_mm), self.size_tolerance_mm))
        if self.thickness_mm is not None:
            parts.append(_within("thickness_mm", self.thickness_mm, THICKNESS_TOLERANCE_MM))
        if self.in_stock:
            parts.append(Condition("EXISTS (SELECT 1 FROM batches WHERE product_id = products.id AND quantity > 0)"))
        return Condition(" AND ".join(part.sql for part in parts), tuple(v for part in parts for v in part.values))


EVERY_PRODUCT = Filter()


def _within(measure: str, wanted: float, tolerance: float) -> Condition:
    return Condition(f"abs({measure} - ?) <= ?", (wanted, tolerance))
