"""A line's size in millimetres: which unit each figure is in, and whether a tile can be like that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from gettext import gettext as tr
from math import isclose, prod

from index.model.errors import Doubt, NotationError, SheetError
from index.model.notation import DecimalMark, Notation, WorkbookNumber
from index.model.sizes import Measure, WrittenSize, read_length, read_size
from index.model.units import LengthUnit
from index.sheets.meanings.headings import Meaning, Role
from index.sheets.rows.lines import Cell

MM, CM, INCH = LengthUnit.MILLIMETRE, LengthUnit.CENTIMETRE, LengthUnit.INCH
# No tile or slab is this many centimetres across, or this many long.
ONLY_MILLIMETRES_ACROSS, ONLY_MILLIMETRES_LONG = 250, 450
# The rest are in millimetres.
NARROWEST, WIDEST_SLAB, WIDEST_ROLL, LONGEST_BOARD = 4, 2300, 5200, 5900
THINNEST, THICKEST_TILE, THICKEST_BLOCK = 0.3, 60, 200
THICKEST_SLAB = 32
THICKEST_BOARD, WIDEST_BOARD = 22, 260
LARGEST_PAVER, NARROWEST_SLAB = 600, 1000


@dataclass(slots=True)
class Dimensions:
    millimetres: dict[str, float] = field(default_factory=dict)
    """By the names in `Details`."""
    as_text: list[Cell] = field(default_factory=list)
    """Cells that say more than was taken from them."""
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Figures:
    sides: dict[str, Measure] = field(default_factory=dict)
    thickness: Measure | None = None
    is_one_cell: bool = False
    """The thickness stands in the size's cell, so that either may have the other's unit."""
    cells: dict[str, Cell] = field(default_factory=dict)
    with_more: list[Cell] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)


class SizeReader:
    def __init__(self, notation: Notation, chosen: LengthUnit | None) -> None:
        self._notation, self._chosen = notation, chosen
        self._seen: Counter[LengthUnit] = Counter()
        self._written: dict[tuple[str, str, bool], WrittenSize | None] = {}

    def learn(self, cells: Sequence[Cell]) -> None:
        """Note the unit that a line's sides are plainly in."""
        try:
            sides = list(self._figures(cells).sides.values())
        except SheetError:
            return
        if sides and (unit := sides[0].unit or (MM if _must_be_millimetres(sides) else None)):
            self._seen[unit] += 1

    def expect_inches(self) -> None:
        self._seen[INCH] += 1

    @property
    def usual_unit(self) -> LengthUnit | None:
        """The one unit of all the sizes that show theirs."""
        return next(iter(self._seen)) if len(self._seen) == 1 else None

    def read(self, cells: Sequence[Cell], piece_area: float | None) -> Dimensions:
        """`piece_area` is in m², if a box's contents tell it."""
        figures = self._figures(cells)
        found = Dimensions(as_text=[*figures.with_more, *figures.unread])
        found.notes += [
            tr("“{}” is not one size, so it is kept as a field.").format(text) for _, text in figures.unread
        ]
        unit = self._take_sides(figures, piece_area, found) if figures.sides else self._chosen
        if figures.thickness:
            _take_thickness(figures, figures.thickness, unit, found)
        return found

    def _figures(self, cells: Sequence[Cell]) -> _Figures:
        """The first that a line gives of each. A parcel's sides count only if nothing says that they are no tile's."""
        figures = _Figures()
        written = [(cell, self._as_written(cell)) for cell in cells]
        if _is_parcel(written):
            figures.with_more += [cell for cell in cells if cell.column.role is Role.PARCEL]
            written = [(cell, size) for cell, size in written if cell.column.role is not Role.PARCEL]
        for cell, size in written:
            if not size or size.has_more:
                (figures.with_more if size else figures.unread).append(cell)
            if not size:
                continue
            meaning, heading_unit = cell.column.meaning, cell.column.marks.length
            names = ("width_mm", "length_mm") if meaning is Meaning.SIZE else (f"{meaning}_mm",)
            given = {
                name: Measure(side.number, side.unit or heading_unit)
                for name, side in zip(names, size.sides, strict=False)
            }
            for name, measure in (given | ({"thickness_mm": size.thickness} if size.thickness else {})).items():
                # Shops write 0 for a side that nobody has measured.
                if measure.number and figures.cells.setdefault(name, cell) is cell:
                    if name == "thickness_mm":
                        figures.thickness, figures.is_one_cell = measure, meaning is Meaning.SIZE
                    else:
                        figures.sides[name] = measure
        return figures

    def _as_written(self, cell: Cell) -> WrittenSize | None:
        column, text = cell
        if (known := (column.heading, text, isinstance(text, WorkbookNumber))) not in self._written:
            notation = Notation(DecimalMark.POINT) if known[2] else self._notation
            read = read_size if column.meaning is Meaning.SIZE else read_length
            try:
                self._written[known] = read(text, lambda digits: notation.number(column.heading, digits)[0])
            except NotationError as error:
                if error.doubt:
                    raise cell.unreadable(error) from None
                self._written[known] = None
        return self._written[known]

    def _take_sides(self, figures: _Figures, piece_area: float | None, found: Dimensions) -> LengthUnit | None:
        """Returns their unit."""
        sides = list(figures.sides.values())
        cells = list(dict.fromkeys(figures.cells[name] for name in figures.sides))
        units = list(self._units_for(figures, piece_area))
        if not units:
            cause = tr("nothing says whether it is in millimetres, centimetres or inches")
            raise cells[0].unreadable(NotationError(cause, Doubt.SIZE_UNIT))
        unit = next((each for each in units if _is_possible(sides, each)), None)
        if (
            not unit
            and _must_be_millimetres(sides)
            and _is_possible(bare := [Measure(side.number) for side in sides], MM)
        ):
            sides, unit = bare, MM
            found.notes.append(_taken_for_millimetres(cells))
        if not unit:
            _refuse(cells, found)
            return None
        lengths = [side.in_millimetres(unit) for side in sides]
        if len(cells) < len(sides) and not figures.thickness and _may_be_a_boards_end(lengths):
            found.as_text += cells
            found.notes.append(
                tr("“{}” may be a thickness and a width, so it is kept as a field.").format(_quoted(cells))
            )
        else:
            found.millimetres |= zip(figures.sides, lengths, strict=True)
        return unit

    def _units_for(self, figures: _Figures, piece_area: float | None) -> Iterator[LengthUnit]:
        """For the sides that name none, the likeliest first."""
        sides = list(figures.sides.values())
        if own := next((side.unit for side in sides if side.unit), None):
            yield own
            return
        for unit in (MM, CM, INCH) if piece_area and len(sides) == 2 else ():
            if isclose(prod(side.in_millimetres(unit) / 1000 for side in sides), piece_area or 0, rel_tol=0.25):
                yield unit
        if self._chosen:
            yield self._chosen
        if (usual := self.usual_unit) and _could_be(usual, sides):
            yield usual
        beside = figures.thickness.unit if figures.thickness and figures.is_one_cell else None
        if beside and (beside is not MM or _could_be(MM, sides)):
            yield beside
        if _must_be_millimetres(sides):
            yield MM


def _take_thickness(figures: _Figures, thickness: Measure, sides_unit: LengthUnit | None, found: Dimensions) -> None:
    cell, sides = figures.cells["thickness_mm"], list(found.millimetres.values())
    unit = thickness.unit or _unit_of_bare(thickness, sides_unit, sides, is_one_cell=figures.is_one_cell)
    millimetres = thickness.in_millimetres(unit)
    is_plain = thickness.unit or thickness.number > 3 or (unit is sides_unit and millimetres >= 1)
    if thickness.unit in (CM, INCH) and millimetres > THICKEST_TILE and max(sides, default=0) >= LARGEST_PAVER:
        millimetres = float(thickness.number)
        found.notes.append(_taken_for_millimetres([cell]))
    if not THINNEST <= millimetres <= min([THICKEST_BLOCK, *sides]):
        _refuse([cell], found)
        return
    if millimetres > THICKEST_TILE or not is_plain:
        found.notes.append(tr("Check its thickness of {:g} mm.").format(millimetres))
    found.millimetres["thickness_mm"] = millimetres


def _unit_of_bare(
    thickness: Measure, sides_unit: LengthUnit | None, sides: list[float], *, is_one_cell: bool
) -> LengthUnit:
    """Millimetres, unless it is small enough for the sides' unit. Slabs that are sold in inches are 2 or 3 cm."""
    if sides_unit is INCH and thickness.number in (2, 3) and min(sides, default=0) >= NARROWEST_SLAB:
        return CM
    if sides_unit in (CM, INCH) and thickness.in_millimetres(sides_unit) <= THICKEST_SLAB:
        return sides_unit if is_one_cell or thickness.number < 2 else MM
    return MM


def _is_parcel(written: Sequence[tuple[Cell, WrittenSize | None]]) -> bool:
    parcel = {cell.column.meaning: (cell, size) for cell, size in written if cell.column.role is Role.PARCEL}
    if Meaning.LENGTH in parcel and any(size and cell.column.meaning is Meaning.SIZE for cell, size in written):
        return True
    cell, height = parcel.get(Meaning.THICKNESS, (None, None))
    return bool(cell and height and height.sides[0].in_millimetres(cell.column.marks.length or MM) > THICKEST_SLAB)


def _must_be_millimetres(sides: Sequence[Measure]) -> bool:
    numbers = [side.number for side in sides]
    return max(numbers) >= ONLY_MILLIMETRES_LONG or (len(numbers) > 1 and min(numbers) >= ONLY_MILLIMETRES_ACROSS)


def _could_be(unit: LengthUnit, sides: Sequence[Measure]) -> bool:
    """Whether it is a usual size in that unit. Among millimetres or inches, `60x120` is more likely centimetres."""
    short, long = min(side.number for side in sides), max(side.number for side in sides)
    if unit is MM:
        return long >= 150 or short == long == 100 or len(sides) == 1
    is_round = len(sides) > 1 and short % 5 == long % 5 == 0
    return long <= 48 or not is_round if unit is INCH else unit is CM


def _may_be_a_boards_end(lengths: Sequence[float]) -> bool:
    """A liner is as narrow, but longer."""
    return min(lengths) <= THICKEST_BOARD and 3 * min(lengths) <= max(lengths) <= WIDEST_BOARD


def _is_possible(sides: Sequence[Measure], unit: LengthUnit) -> bool:
    """As a tile, a slab or a board, or else as a roll, which nobody measures in centimetres or inches."""
    lengths = [side.in_millimetres(unit) for side in sides]
    across = min(lengths) if lengths[1:] else 0
    may_be_roll = across <= WIDEST_ROLL and not {side.unit or unit for side in sides} <= {CM, INCH}
    return min(lengths) >= NARROWEST and (may_be_roll or (across <= WIDEST_SLAB and max(lengths) <= LONGEST_BOARD))


def _taken_for_millimetres(cells: Sequence[Cell]) -> str:
    return tr("“{}” is too large for its unit, so it is taken for millimetres.").format(_quoted(cells))


def _refuse(cells: Sequence[Cell], found: Dimensions) -> None:
    found.as_text += cells
    found.notes.append(tr("No tile measures “{}”, so that is kept as a field.").format(_quoted(cells)))


def _quoted(cells: Sequence[Cell]) -> str:
    return " x ".join(cell.text for cell in cells)
