"""Which classes were taken for which, and the pictures behind each count."""

from collections import Counter, defaultdict
from gettext import gettext as tr
from typing import NamedTuple

from app.reports.studies.sections import Captioned
from descriptors.analysis.studies.findings import Accuracy, Score, StudiedPicture

Place = tuple[int, int]
"""A true class, and the class that it was taken for."""


class Case(NamedTuple):
    picture: StudiedPicture
    nearest: StudiedPicture
    times: int
    tests: int

    @property
    def pictures(self) -> tuple[Captioned, Captioned]:
        tested = tr("{name}\nin {times:,} of its {tests:,} tests")
        return (
            Captioned(tested.format(name=self.picture["name"], **self._asdict()), self.picture["thumbnail"]),
            Captioned(tr("{}\nwas its nearest").format(self.nearest["name"]), self.nearest["thumbnail"]),
        )


class Confusion:
    def __init__(self, found: Accuracy, score: Score) -> None:
        self.classes = found["classes"]
        self.cases: dict[Place, list[Case]] = defaultdict(list)
        """The most frequent first."""
        self._counts = Counter[Place]()
        self._totals = Counter[int]()
        pictures, tests = found["pictures"], Counter[int]()
        for picture, _, times, _ in score["answers"]:
            tests[picture] += times
        for picture, taken_for, times, nearest in sorted(score["answers"], key=lambda answer: -answer[2]):
            place = pictures[picture]["of_class"], taken_for
            self.cases[place].append(Case(pictures[picture], pictures[nearest], times, tests[picture]))
            self._counts[place] += times
            self._totals[place[0]] += times

    def percent(self, place: Place) -> float:
        """Of the true class's tests."""
        return 100 * self._counts[place] / (self._totals[place[0]] or 1)

    def text(self, place: Place) -> str:
        """Rounding hides no mistake."""
        percent = self.percent(place)
        return "" if not percent else "<1" if percent < 1 else ">99" if 99 < percent < 100 else f"{percent:.0f}"

    def mistakes(self) -> list[Place]:
        """The worst first."""
        return sorted((place for place in self._counts if place[0] != place[1]), key=self.percent, reverse=True)

    def most_confused(self) -> list[int]:
        """Every class, with those that are taken for each other first and side by side."""
        return list(dict.fromkeys([*(each for place in self.mistakes() for each in place), *range(len(self.classes))]))

    def title(self, place: Place) -> str:
        true, told = (self.classes[each] for each in place)
        words = tr("{true}, found rightly: {percent}%") if true == told else tr("{true}, taken for {told}: {percent}%")
        return words.format(true=true, told=told, percent=self.text(place) or 0)
