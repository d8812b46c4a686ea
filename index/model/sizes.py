"""Sizes in millimetres, from such cells as `600`, `3/8"` and `60 x 120 cm`."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from gettext import gettext as tr

from index.model.errors import Doubt, NotationError
from index.model.notation import ordinary
from index.model.units import MILLIMETRES, LengthUnit, Marks

SIDES = ("width_mm", "length_mm", "thickness_mm")
# No tile or slab is this many centimetres across, or this many long.
ONLY_MILLIMETRES_ACROSS = 250
ONLY_MILLIMETRES_LONG = 450


def split_size(text: str) -> list[str]:
    """The two or three sides of a size, or none if it is not of that form, as `Random` is not."""
    found = re.split(r"[xX*]", ordinary(text))
    return [part.strip() for part in found] if len(found) in (2, 3) and all(re.search(r"\d", p) for p in found) else []


def must_be_millimetres(sides: Sequence[Decimal]) -> bool:
    return max(sides) >= ONLY_MILLIMETRES_LONG or (len(sides) > 1 and min(sides) >= ONLY_MILLIMETRES_ACROSS)


def measures(
    parts: Sequence[str],
    names: Sequence[str],
    heading_unit: LengthUnit | None,
    read: Callable[[str], tuple[Decimal, Marks]],
) -> dict[str, tuple[Decimal, LengthUnit | None]]:
    """Each part's number and unit, by its side's name. A unit also holds for the sides before it that have none."""
    numbers = list(map(read, parts))
    if any(beside.unit or beside.currency or number < 0 for number, beside in numbers):
        raise NotationError(tr("it is not a length"))
    units = [beside.length for _, beside in numbers]
    found = {}
    for position, (name, (number, _)) in enumerate(zip(names, numbers, strict=False)):
        # Under "Size (cm)", the millimetres of "60x120x9mm" are the thickness's alone.
        later = units[position:2] if heading_unit and position < 2 else units[position:]
        if number:  # Shops write 0 for a side that nobody has measured.
            found[name] = number, next(filter(None, later), heading_unit)
    return found


def in_millimetres(name: str, number: Decimal, unit: LengthUnit | None, usual: LengthUnit | None) -> float:
    """`usual` is the unit of the widths and lengths that name none. A bare thickness is metric only in millimetres."""
    if not unit and name == "thickness_mm":
        unit = LengthUnit.INCH if usual is LengthUnit.INCH and number < 2 else LengthUnit.MILLIMETRE
    if not (unit := unit or usual):
        raise NotationError(tr("nothing says whether it is in millimetres, centimetres or inches"), Doubt.SIZE_UNIT)
    return float(round(number * MILLIMETRES[unit], 6))
