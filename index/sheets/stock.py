"""Bringing a product's batches into line with a sheet's rows, which may tell less than the catalogue knows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from gettext import gettext as tr
from itertools import chain, product, zip_longest
from math import isclose

from index.model.records import Batch
from index.model.text import fold
from index.sheets.entries import Count
from index.sheets.files.cells import one_line

Place = tuple[str, str, str]
"""A shade, a calibre and a location, each blank if it is not known."""


def restocked(stored: Sequence[Batch], counts: Sequence[Count], today: date, notes: list[str]) -> tuple[Batch, ...]:
    """No batch is spoken for twice, and a row is a new batch only if it can mean none of the stored ones."""
    stocktake = _Stocktake(stored, counts, today, notes)
    by_place: defaultdict[Place, list[int]] = defaultdict(list)
    for row, count in enumerate(counts):
        by_place[_place(count.batch)].append(row)
    unplaced: defaultdict[str, list[int]] = defaultdict(list)
    # The rows that say most go first, so that a vague one cannot take the batch that an exact one means.
    for place in sorted(by_place, key=lambda place: place.count("")):
        if batches := stocktake.free_at(place):
            stocktake.settle(by_place[place], batches, is_moved=False)
        else:
            unplaced[place[0]] += by_place[place]
    # Shades take the place of a total that had none.
    if any(unplaced) and (total := stocktake.free_total()):
        stocktake.settle(sorted(chain(*unplaced.values())), total, is_moved=True)
    else:
        for shade in sorted(unplaced, reverse=True):
            stocktake.settle(sorted(unplaced[shade]), stocktake.free_at((shade, "", "")), is_moved=True)
    return stocktake.result()


class _Stocktake:
    """Rows and stored batches are known by their positions."""

    def __init__(self, stored: Sequence[Batch], counts: Sequence[Count], today: date, notes: list[str]) -> None:
        self._stored, self._counts, self._today, self._notes = stored, counts, today, notes
        self._kept = dict(enumerate(stored))
        self._added: dict[int, Batch] = {}
        self._free = {position: _place(batch) for position, batch in enumerate(stored)}
        self._covered_by: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for position, place in self._free.items():
            for vaguer in set(product(*((part, "") for part in place))):
                self._covered_by[vaguer].append(position)

    def free_at(self, place: Place) -> list[int]:
        """The batches that no row has spoken for, and that agree with all that the place tells."""
        return [position for position in self._covered_by.get(place, ()) if position in self._free]

    def free_total(self) -> list[int]:
        """The free batches that have no shade, if no stock has been counted by shade."""
        if any(batch.shade and batch.quantity is not None for batch in self._stored):
            return []
        return [position for position, place in self._free.items() if not place[0]]

    def settle(self, rows: Sequence[int], batches: Sequence[int], *, is_moved: bool) -> None:
        """Those rows speak of those batches. Moved ones name another place than the catalogue has."""
        places = [self._free.pop(position) for position in batches]
        spans_shades = len({place[0] for place in places}) > 1
        spans_places = not is_moved and len(set(places)) > 1
        would_lose_count = (
            len(rows) != len(batches)
            and any(self._counts[row].batch.quantity is None for row in rows)
            and any(self._stored[position].quantity is not None for position in batches)
        )
        if spans_shades or spans_places or would_lose_count:
            self._check_total(rows, batches)
            return
        before, after = self._stored_total(batches), self._sheet_total(rows)
        gains_shade = is_moved and batches and not places[0][0] and any(self._counts[row].batch.shade for row in rows)
        if batches and (len(rows) != len(batches) or (gains_shade and after)) and not isclose(before, after):
            message = tr("Its batches are now as the sheet has them: {after:,.10g} in place of {before:,.10g}.")
            self._notes.append(message.format(before=before, after=after))
        for row, position in zip_longest(rows, batches):
            if row is None:
                del self._kept[position]
            elif position is None:
                shade = self._stored[batches[0]].shade if batches else None
                self._added[row] = self._updated(Batch(shade=shade), self._counts[row], is_new=True)
            else:
                self._kept[position] = self._updated(self._stored[position], self._counts[row])

    def result(self) -> tuple[Batch, ...]:
        shades = {shade for count in self._counts if (shade := _place(count.batch)[0])}
        for position, place in self._free.items():
            if (batch := self._stored[position]).quantity and place[0] in shades:
                message = tr("Shade {shade} keeps another batch of {quantity:,.10g}, which the sheet does not list.")
                self._notes.append(message.format(shade=batch.shade, quantity=batch.quantity))
        return (*self._kept.values(), *(self._added[row] for row in sorted(self._added)))

    def _check_total(self, rows: Sequence[int], batches: Sequence[int]) -> None:
        """A total cannot be shared out among batches, unless it is nought."""
        before, after = self._stored_total(batches), self._sheet_total(rows)
        quantities = [self._counts[row].batch.quantity for row in rows]
        if all(quantity == 0 for quantity in quantities):
            for position in batches:
                nought = Batch(quantity=0.0, counted_on=self._counts[rows[0]].batch.counted_on)
                self._kept[position] = self._updated(self._stored[position], Count(nought))
        elif None in quantities:
            if any(self._counts[row].batch.location for row in rows) or len(rows) > len(batches):
                self._notes.append(tr("Its batches are left alone: the sheet has others, without their quantities."))
        elif not isclose(before, after):
            message = tr(
                "The sheet has {after:,.10g} where {batches} batches hold {before:,.10g}. It does not say which has "
                "changed, so they are left alone."
            )
            self._notes.append(message.format(after=after, before=before, batches=len(batches)))

    def _updated(self, batch: Batch, count: Count, *, is_new: bool = False) -> Batch:
        given = count.batch
        names = ("shade", "calibre", "location")
        codes = zip(names, _place(batch), _place(given), strict=True)
        batch = replace(batch, **{name: getattr(given, name) for name, old, new in codes if new and new != old})
        if given.quantity is not None and not (batch.quantity is not None and isclose(batch.quantity, given.quantity)):
            return replace(
                batch,
                quantity=given.quantity,
                counted_on=given.counted_on or (None if count.is_undated and is_new else self._today),
            )
        if given.counted_on and (is_new or given.quantity is not None):
            return replace(batch, counted_on=given.counted_on)
        return batch

    def _stored_total(self, batches: Sequence[int]) -> float:
        return sum(self._stored[position].quantity or 0 for position in batches)

    def _sheet_total(self, rows: Sequence[int]) -> float:
        return sum(self._counts[row].batch.quantity or 0 for row in rows)


def _place(batch: Batch) -> Place:
    return _code(batch.shade), _code(batch.calibre), _code(batch.location)


@lru_cache(maxsize=4096)
def _code(text: str | None) -> str:
    """A CSV file that has been through Excel has 7 for 007, and one that has been through a script may have 7.0."""
    code = fold(one_line(text or ""))
    return (code.removesuffix(".0").lstrip("0") or "0") if code.removesuffix(".0").isdigit() else code
