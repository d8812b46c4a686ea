"""Bringing a product's batches into line with a sheet's rows, which may tell less than the catalogue knows."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from gettext import gettext as tr
from itertools import chain, product, zip_longest
from math import isclose
from typing import NamedTuple, Self

from index.model.errors import Doubt, SheetError
from index.model.movements import (
    NO_BATCH,
    Ledger,
    Movement,
    Recount,
    last_from_sheet,
    repeats,
)
from index.model.records import Batch
from index.sheets.effects.counting import Place, as_movement, counted, place_of
from index.sheets.rows.entries import Count


class NewPlace(StrEnum):
    """What it means when a sheet has stock in a place where the catalogue has none, and is silent on another."""

    MOVED = "moved"
    ADDED = "added"


class Terms(NamedTuple):
    """What is known of a sheet's counts besides their rows."""

    saved_at: datetime
    new_place: NewPlace | None


class Restocked(NamedTuple):
    batches: tuple[Batch, ...]
    movements: dict[int, Movement]
    """By places in `batches`."""

    @classmethod
    def of(cls, settled: Sequence[Recount]) -> Self:
        movements = {place: each.movement for place, each in enumerate(settled) if each.movement}
        return cls(tuple(each.batch for each in settled), movements)


def restocked(
    stored: Sequence[Batch], ledger: Ledger, counts: Sequence[Count], terms: Terms, notes: list[str]
) -> Restocked:
    """No batch is spoken for twice, and a row is a new batch only if it can mean none of the stored ones."""
    if not (stored or ledger):
        return Restocked.of([counted(NO_BATCH, (), count, terms.saved_at, notes) for count in counts])
    stocktake = _Stocktake(stored, ledger, counts, terms, notes)
    by_place: defaultdict[Place, list[int]] = defaultdict(list)
    for row, count in enumerate(counts):
        by_place[place_of(count.batch)].append(row)
    unplaced: dict[str, list[int]] = defaultdict(list)
    # The rows that say most go first, so that a vague one cannot take the batch that an exact one means.
    for place in sorted(by_place, key=lambda place: place.count("")):
        if batches := stocktake.free_at(place):
            stocktake.settle(by_place[place], batches, is_moved=False)
        else:
            unplaced[place[0]] += by_place[place]
    unplaced = {shade: fresh for shade, rows in unplaced.items() if (fresh := stocktake.not_left_behind(rows))}
    if not unplaced:
        return stocktake.result()
    # Shades take the place of a total that had none.
    rows = sorted(chain(*unplaced.values()))
    if any(unplaced) and (total := stocktake.free_total(rows)):
        stocktake.settle_elsewhere(rows, total)
    else:
        for shade in sorted(unplaced, reverse=True):
            stocktake.settle_elsewhere(sorted(unplaced[shade]), stocktake.free_at((shade, "", "")))
    return stocktake.result()


class _Stocktake:
    """Rows and stored batches are known by their positions."""

    def __init__(
        self, stored: Sequence[Batch], ledger: Ledger, counts: Sequence[Count], terms: Terms, notes: list[str]
    ) -> None:
        self._stored, self._counts, self._terms, self._notes = stored, counts, terms, notes
        self._ledgers: defaultdict[int | None, list[Movement]] = defaultdict(list)
        self._once_at: defaultdict[Place, set[int | None]] = defaultdict(set)
        for movement in ledger:
            self._ledgers[movement.batch.id].append(movement)
            self._once_at[place_of(movement.batch)].add(movement.batch.id)
        self._kept = {position: Recount(batch) for position, batch in enumerate(stored)}
        self._added: dict[int, Recount] = {}
        self._free = {position: place_of(batch) for position, batch in enumerate(stored)}
        self._covered_by: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for position, place in self._free.items():
            for vaguer in set(product(*((part, "") for part in place))):
                self._covered_by[vaguer].append(position)

    def free_at(self, place: Place) -> list[int]:
        """The batches that no row has spoken for, and that agree with all that the place tells."""
        return [position for position in self._covered_by.get(place, ()) if position in self._free]

    def free_total(self, rows: Sequence[int]) -> list[int]:
        """The free batches with no shade, if the rows hold just as much or no other stock is left unspoken for."""
        total = [position for position, place in self._free.items() if not place[0]]
        others = [position for position, place in self._free.items() if place[0]]
        is_meant = not self._stored_total(others) or isclose(self._stored_total(total), self._sheet_total(rows))
        return total if is_meant else []

    def not_left_behind(self, rows: Sequence[int]) -> list[int]:
        """Without the rows that tell of stock as it was before staff moved it or took it off the list."""
        return [row for row in rows if not self._is_overtaken([row], self._once_at[place_of(self._counts[row].batch)])]

    def settle_elsewhere(self, rows: Sequence[int], batches: Sequence[int]) -> None:
        """Those rows name no place of those batches. They may be the same stock, or more."""
        given = [place_of(self._counts[row].batch) for row in rows]
        # Another calibre is other stock.
        batches = [
            at for at in batches if any(not (mine := self._free[at][1]) or place[1] in ("", mine) for place in given)
        ]
        locations = {place[2] for place in given}
        unnamed = [at for at in batches if self._free[at][2] not in locations and "" not in locations]
        stocked = [at for at in unnamed if self._stored[at].quantity]
        if stocked and not self._only_labels(rows, batches, unnamed):
            moved = self._moved(rows, stocked)
            batches = [at for at in batches if at not in unnamed or at in moved]
        self.settle(rows, batches, is_moved=True)

    def _only_labels(self, rows: Sequence[int], batches: Sequence[int], unnamed: Sequence[int]) -> bool:
        """Whether the rows just give a place to stock that had none, or sum up several shades."""
        can_label = len({self._free[at][0] for at in batches}) > 1 or not any(self._free[at][2] for at in unnamed)
        return can_label and (self._is_uncounted(rows) or isclose(self._stored_total(batches), self._sheet_total(rows)))

    def _moved(self, rows: Sequence[int], stocked: list[int]) -> list[int]:
        """Which of those batches, whose places the sheet does not name, have gone to the rows' places."""
        if self._terms.new_place is None:
            raise self._doubt(rows, stocked)
        if self._terms.new_place is NewPlace.ADDED:
            return []
        total = self._sheet_total(rows)
        if len(stocked) <= len(rows) or self._is_uncounted(rows) or isclose(self._stored_total(stocked), total):
            return stocked
        if len(alike := [at for at in stocked if isclose(self._stored_total([at]), total)]) == 1:
            return alike
        message = tr("It is not clear which of {} it has moved from. Give each of them a row, with 0 if it is empty.")
        raise SheetError(message.format(self._locations(stocked)))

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
        if (is_moved or len(rows) != len(batches)) and self._is_overtaken(
            rows, [self._stored[at].id for at in batches]
        ):
            return
        before, after = self._stored_total(batches), self._sheet_total(rows)
        gains_shade = is_moved and batches and not places[0][0] and any(self._counts[row].batch.shade for row in rows)
        if batches and (len(rows) != len(batches) or (gains_shade and after)) and not isclose(before, after):
            message = tr("Its batches are now as the sheet has them: {after:,.10g} in place of {before:,.10g}.")
            self._notes.append(message.format(before=before, after=after))
        for row, position in self._paired(rows, batches):
            if row is not None and position is not None:
                self._kept[position] = self._updated(self._stored[position], self._counts[row])
            elif row is not None:
                shade = self._stored[batches[0]].shade if batches else None
                self._added[row] = self._updated(Batch(shade=shade), self._counts[row])
            elif position is not None:
                del self._kept[position]

    def _paired(self, rows: Sequence[int], batches: Sequence[int]) -> list[tuple[int | None, int | None]]:
        """A row goes first to the batch that had its figure, so that the order of rows does not matter."""
        if len(rows) == len(batches) == 1:
            return [(rows[0], batches[0])]
        waiting: defaultdict[float | None, deque[int]] = defaultdict(deque)
        for at in batches:
            last = last_from_sheet(self._ledgers[self._stored[at].id])
            waiting[last.counted if last else self._stored[at].quantity].append(at)
        pairs = {row: alike.popleft() for row in rows if (alike := waiting[self._counts[row].batch.quantity])}
        rest = zip_longest((row for row in rows if row not in pairs), sorted(chain(*waiting.values())))
        return [*pairs.items(), *rest]

    def result(self) -> Restocked:
        shades = {shade for count in self._counts if (shade := place_of(count.batch)[0])}
        for position, place in self._free.items():
            if (batch := self._stored[position]).quantity and shades and place[0] in (*shades, ""):
                message = tr("It keeps another batch of {:,.10g}, which the sheet does not list.")
                self._notes.append(message.format(batch.quantity))
        return Restocked.of([*self._kept.values(), *(self._added[row] for row in sorted(self._added))])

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

    def _updated(self, batch: Batch, count: Count) -> Recount:
        return counted(batch, self._ledgers[batch.id], count, self._terms.saved_at, self._notes)

    def _is_overtaken(self, rows: Sequence[int], batch_ids: Iterable[int | None]) -> bool:
        """Whether those batches have had a movement that the rows know nothing of. A note then says so."""
        for count, ledger in product((self._counts[row] for row in rows), map(self._ledgers.__getitem__, batch_ids)):
            movement = as_movement(count, self._terms.saved_at)
            is_old_news = self._terms.new_place is None and repeats(movement, count.batch.counted_on, ledger)
            if ledger and (ledger[-1].at > movement.at or (is_old_news and not ledger[-1].is_from_sheet)):
                self._notes.append(
                    tr("Its stock has been counted or moved since the sheet's count, so it is left alone.")
                )
                return True
        return False

    def _doubt(self, rows: Sequence[int], batches: Sequence[int]) -> SheetError:
        there = ", ".join(dict.fromkeys(self._counts[row].batch.location or "" for row in rows))
        message = tr(
            "The sheet has it at {there}, and the catalogue {held:,.10g} at {here}. "
            "Has it moved, or is it a second place?"
        )
        known = {"there": there, "here": self._locations(batches), "held": self._stored_total(batches)}
        return SheetError(message.format(**known), Doubt.NEW_PLACE)

    def _locations(self, batches: Sequence[int]) -> str:
        return ", ".join(dict.fromkeys(self._stored[at].location or tr("no named place") for at in batches))

    def _is_uncounted(self, rows: Sequence[int]) -> bool:
        return all(self._counts[row].batch.quantity is None for row in rows)

    def _stored_total(self, batches: Sequence[int]) -> float:
        return sum(self._stored[position].quantity or 0 for position in batches)

    def _sheet_total(self, rows: Sequence[int]) -> float:
        return sum(self._counts[row].batch.quantity or 0 for row in rows)
