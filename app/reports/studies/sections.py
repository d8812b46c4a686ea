"""The pieces that a study is shown in."""

from collections.abc import Sequence
from gettext import gettext as tr
from typing import NamedTuple

from descriptors.analysis.studies.findings import Entrant, Thumbnail


class ReportCell(NamedTuple):
    text: str
    value: float | None = None
    """What it sorts by, if it is a figure."""
    is_marked: bool = False


class ReportTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[ReportCell]]

    def has_figures(self, column: int) -> bool:
        return any(row[column].value is not None for row in self.rows)


class Curve(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]


class Plot(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]
    """Plots that are shown together have the same labels in the same order."""
    is_percent: bool = False
    is_doubling: bool = False
    """Whether x doubles from step to step."""


class Captioned(NamedTuple):
    caption: str
    thumbnail: Thumbnail


class Section(NamedTuple):
    title: str
    explanation: str
    table: ReportTable | None = None
    plots: Sequence[Plot] = ()
    pictures: Sequence[Sequence[Captioned]] = ()
    """In groups, each of which starts a row."""


def figure(value: float | None, places: int = 1, *, is_marked: bool = False) -> ReportCell:
    return ReportCell("") if value is None else ReportCell(f"{value:,.{places}f}", value, is_marked)


def time_cell(entrant: Entrant) -> ReportCell:
    return figure(spent := entrant["milliseconds"], 2 if spent and spent < 1 else 1)


def names_of(entrants: Sequence[Entrant]) -> list[str]:
    """With its distance, for a descriptor that was tried with several."""
    tried = {(each["descriptor"], each["distance"]) for each in entrants}
    names = [name for name, _ in tried]
    return [
        f"{each['descriptor']}:{each['distance']}" if names.count(each["descriptor"]) > 1 else each["descriptor"]
        for each in entrants
    ]


def naming_headings() -> list[str]:
    return [tr("Descriptor"), tr("In the menus")]


def naming_cells(name: str, entrant: Entrant) -> list[ReportCell]:
    """A variant's settings are in its name already."""
    return [
        ReportCell(name),
        ReportCell(entrant["label"].partition(" (")[0] if entrant["label"] != name else entrant["family"]),
    ]
