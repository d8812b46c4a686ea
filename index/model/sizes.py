"""Sizes as people write them: `600`, `3/8"`, `14x190x1900 mm`, `24x48 (60x120cm)` or `12X24 FIELD`."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from math import isclose
from typing import NamedTuple

from index.model.notation import ordinary
from index.model.units import MILLIMETRES, LengthUnit, marks

INCH_PARTS = (2, 4, 8, 16, 32, 64)
THINNER_BY = 2.5
"""Of three figures, one that is so much less than the others is the thickness, wherever it stands."""

_MEASURE = re.compile(
    r"""(?P<number>\d\d?\ \d{3}(?![\d/])|\d+(?:[.,]\d+)*(?:e[-+]\d\d?)?|[.,]\d+)
        (?:(?:[ -](?P<above>\d+))?/(?P<below>\d+(?:[.,]\d+)?))?(?![\d.,]*\d)
        (?:\ ?(?P<unit>[mc]m|(?:milli|centi)?met(?:re|er)s?|m|
                       in(?:ch(?:es)?)?|ft|feet|foot|yd|''|\u2032+|["\u201d'])\.?)?
        (?:\ ?[wlht]\b)?(?![a-wyz]{2}|\ mils?\b|(?<=[a-z])[a-wyz\d])""",
    re.VERBOSE,
)
_TIMES = re.compile(r" *(?:x|\*|by) *")
_RANGE = re.compile(r" *(?:-|\u2013|~|to) *")
_ANY_LENGTH = re.compile(r"x *(?:rl|r/l|random|var|mixed)", re.IGNORECASE)
_TWO_SIZES = re.compile(r"^(\d+x\d+)/(?=\d+x\d+)")

ReadNumber = Callable[[str], Decimal]


class Measure(NamedTuple):
    number: Decimal
    unit: LengthUnit | None = None

    def in_millimetres(self, otherwise: LengthUnit) -> float:
        return float(round(self.number * MILLIMETRES[self.unit or otherwise], 6))


class WrittenSize(NamedTuple):
    sides: tuple[Measure, ...]
    thickness: Measure | None = None
    has_more: bool = False
    """The text says something else as well."""


def begins_with_size(text: str) -> bool:
    return bool((first := _MEASURE.match(text := ordinary(text[:100]).lower())) and _TIMES.match(text, first.end()))


def read_size(text: str, read: ReadNumber) -> WrittenSize | None:
    """None unless it gives one width, by one length or any. A unit that one side has holds for the other."""
    groups, has_more = _groups(text, read)
    if len(groups) == 1 and len(groups[0]) < 3 and _ANY_LENGTH.search(ordinary(text[:200])):
        return _board(groups[0])
    if not (sized := _one_of([group for group in groups if len(group) > 1])) or len(sized) > 3:
        return None
    apart = [group[0] for group in groups if len(group) == 1]
    if len(sized) == 3:
        thickness: Measure | None = sized.pop(_place_of_thickness(sized))
    else:
        thickness = apart[0] if len(apart) == 1 and apart[0].unit else None
    unit = sized[1].unit or sized[0].unit
    return WrittenSize(
        tuple(Measure(side.number, side.unit or unit) for side in sized), thickness, has_more or bool(apart)
    )


def read_length(text: str, read: ReadNumber) -> WrittenSize | None:
    """One side. Of a thickness and its wear layer, as in `14/3 mm`, it is the first."""
    groups, has_more = _groups(text, read)
    if len(groups) == 2 and re.search("[/+]", text):
        whole, layer = (group[0] for group in groups)
        if whole.unit == layer.unit and whole.number > layer.number:
            groups, has_more = groups[:1], True
    found = _one_of(groups)
    return WrittenSize((found[0],), None, has_more) if found and len(found) == 1 else None


def _groups(text: str, read: ReadNumber) -> tuple[list[list[Measure]], bool]:
    """Runs of measures that are multiplied together, and whether there is other text. A range gives none."""
    text = _TWO_SIZES.sub(r"\1 / ", ordinary(text[:200]).lower())
    groups: list[list[Measure]] = []
    end, has_more = 0, False
    for found in _MEASURE.finditer(text):
        between, end = text[end : found.start()], found.end()
        # In "60x60 - 9mm" the dash parts the size from its thickness.
        is_parted = bool(groups and groups[-1][1:]) and found["unit"] and " " in between
        if _RANGE.fullmatch(between) and not is_parted:
            return [], True
        if not (groups and _TIMES.fullmatch(between)):
            groups.append([])
            has_more |= any(map(str.isalnum, between))
        measure, has_wear_layer = _measure(found, read)
        groups[-1].append(measure)
        has_more |= has_wear_layer
    return groups, has_more or any(map(str.isalnum, text[end:]))


def _measure(found: re.Match[str], read: ReadNumber) -> tuple[Measure, bool]:
    """Also whether a wear layer follows it. A fraction is of an inch."""
    number, unit = read(found["number"]), marks(found["unit"] or "").length
    if not found["below"]:
        return Measure(number, unit), False
    whole, above = (number, Decimal(found["above"])) if found["above"] else (0, number)
    if (below := read(found["below"])) in INCH_PARTS and above < below and unit is not LengthUnit.MILLIMETRE:
        return Measure(whole + above / below, unit or LengthUnit.INCH), False
    return Measure(number, unit), True


def _board(measures: Sequence[Measure]) -> WrittenSize:
    """Of a width, or of a thickness and a width."""
    unit = measures[-1].unit or measures[0].unit
    own = (Measure(each.number, each.unit or unit) for each in measures)
    *thickness, width = sorted(own, key=lambda each: each.in_millimetres(LengthUnit.MILLIMETRE))
    return WrittenSize((width,), next(iter(thickness), None), has_more=True)


def _one_of(groups: Sequence[list[Measure]]) -> list[Measure] | None:
    """The only one, or the metric one if the same is given in inches too."""
    if len(groups) != 2:
        return groups[0] if len(groups) == 1 else None
    inches, metric = sorted(groups, key=lambda group: group[0].number)
    for unit in (LengthUnit.CENTIMETRE, LengthUnit.MILLIMETRE):
        pairs = zip(inches[:2], metric[:2], strict=False)
        if all(
            isclose(one.in_millimetres(LengthUnit.INCH), other.in_millimetres(unit), rel_tol=0.15)
            for one, other in pairs
        ):
            return [
                Measure(each.number, each.unit or (unit if place < 2 else None)) for place, each in enumerate(metric)
            ]
    return None


def _place_of_thickness(three: Sequence[Measure]) -> int:
    units = [each.unit for each in three]
    if units.count(LengthUnit.MILLIMETRE) == 1 and len(set(units) - {None}) > 1:
        return units.index(LengthUnit.MILLIMETRE)
    lengths = [each.in_millimetres(LengthUnit.MILLIMETRE) if all(units) else float(each.number) for each in three]
    least, next_least, _ = sorted(lengths)
    return lengths.index(least) if least * THINNER_BY <= next_least else 2
