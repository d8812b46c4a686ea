"""A line's price, cost, stock and box, each in the unit that belongs to it."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from index.model.units import PIECES, SQUARE_METRES, Marks
from index.sheets.meanings.headings import Meaning, Role
from index.sheets.rows.lines import Cell


class Figure(NamedTuple):
    number: Decimal
    marks: Marks
    """Its cell's, or else its heading's."""
    cell: Cell

    @property
    def unit(self) -> str | None:
        return (unit := self.marks.unit or self.marks.length) and str(unit)

    @property
    def area_unit(self) -> str | None:
        units = self.marks.unit, self.marks.second_unit, self.cell.column.marks.unit, self.cell.column.marks.second_unit
        return next((unit for unit in units if unit in SQUARE_METRES), None)


class Customs(NamedTuple):
    """What holds for the whole sheet, where a line does not tell."""

    of_prices: Marks
    area_unit: str


@dataclass(slots=True)
class Settled:
    details: dict[str, Any] = field(default_factory=dict)
    """By the names in `Details`."""
    cost: Figure | None = None
    quantity: float | None = None
    counted_in: str | None = None
    piece_area: float | None = None
    """In m²."""
    unused: list[Cell] = field(default_factory=list)


def settled(figures: list[Figure], units: dict[Role | None, str], customs: Customs) -> Settled:
    """A figure is in its own unit, else in that of its own Unit column, else in that of the general one.

    The product is sold by the unit of its price. Beside stock alone, a unit says only what that counts.
    """
    found, given = Settled(), {figure.cell.column.role or figure.cell.column.meaning: figure for figure in figures}
    priced_by, counted_by = (units.get(role) or units.get(None) for role in (Role.PRICE_UNIT, Role.STOCK_UNIT))
    count = next((figure for figure in figures if figure.cell.column.meaning is Meaning.QUANTITY), None)
    sold_by = units.get(Role.PRICE_UNIT) if count else priced_by
    if price := _chosen(figures, Meaning.PRICE, priced_by, found):
        terms = price.marks.completed_by(customs.of_prices)
        sold_by = price.unit or priced_by or terms.unit
        found.details = {
            "price": _as_price(price.number),
            "currency": terms.currency,
            "includes_tax": terms.includes_tax,
        }
    if cost := _chosen(figures, Meaning.COST, sold_by, found):
        found.cost = Figure(_as_price(cost.number), cost.marks._replace(unit=cost.unit or priced_by), cost.cell)
    if count:
        found.quantity, found.counted_in = float(count.number), count.unit or counted_by

    area = pieces = None
    if (box := given.get(Meaning.M2_PER_BOX)) and box.number:
        others = (unit for unit in (sold_by, found.counted_in) if unit in SQUARE_METRES)
        area = round(float(box.number) * SQUARE_METRES[box.area_unit or next(others, customs.area_unit)], 10)
    if (box := given.get(Meaning.PIECES_PER_BOX)) and box.number:
        pieces = float(box.number)
    if area and pieces:
        found.piece_area = area / pieces
    elif (piece := given.get(Role.PIECE_AREA)) and piece.number:
        found.piece_area = _area_of(piece)
        _count_by_that_area(found, sold_by)
    found.details |= {"unit": sold_by, "m2_per_box": area, "pieces_per_box": pieces}
    found.details = {name: value for name, value in found.details.items() if value is not None}
    return found


def _chosen(figures: list[Figure], meaning: Meaning, unit: str | None, found: Settled) -> Figure | None:
    """Of sums by several units, that by the line's own, or else that by area."""

    def unfitness(figure: Figure) -> tuple[bool, bool, bool]:
        return not figure.number, not unit or figure.unit not in (unit, None), figure.unit not in SQUARE_METRES

    sums = [figure for figure in figures if figure.cell.column.meaning is meaning]
    if sums[1:]:
        sums.sort(key=unfitness)
        found.unused += (figure.cell for figure in sums[1:])
    return sums[0] if sums else None


def _area_of(piece: Figure) -> float:
    """From `0.96` under SF per sheet, or `11` under Sheets per m²."""
    is_count = piece.cell.column.marks.unit in SQUARE_METRES
    return SQUARE_METRES[piece.area_unit or ""] * float(1 / piece.number if is_count else piece.number)


def _count_by_that_area(found: Settled, sold_by: str | None) -> None:
    """The product will not know it, and its size may be that of a mosaic's chips."""
    areas = SQUARE_METRES | dict.fromkeys(PIECES, found.piece_area or 0)
    if found.quantity and found.counted_in in areas and sold_by in areas:
        found.quantity, found.counted_in = round(found.quantity * areas[found.counted_in] / areas[sold_by], 6), sold_by


def _as_price(number: Decimal) -> Decimal:
    """With the digits as written, unless they are a formula's endless fraction or a database's padding."""
    whole, _, fraction = f"{number:f}".partition(".")
    is_padded = len(fraction) > 3 and not fraction[2:].strip("0")
    return round(number, 2) if len(fraction) > 6 or is_padded else Decimal(f"{whole}.{fraction}")
