"""Progress in words, with the time left."""

from collections import deque
from collections.abc import Callable
from gettext import gettext as tr
from math import ceil
from time import monotonic

from app.wording import joined
from descriptors.tasks import Progress

# Only the recent pace counts, since a resumed import races through what is already there.
RECENT_STEPS = 60
SECONDS_BEFORE_GUESSING = 2


class Pace:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._stage = ""
        self._started = clock()
        self._recent: deque[tuple[float, int]] = deque(maxlen=RECENT_STEPS)

    def describe(self, step: Progress) -> str:
        if not step.total:
            return f"{step.stage}…"
        return joined(tr("{stage}: {done:,} of {total:,}").format(**step._asdict()), self._time_left(step))

    def _time_left(self, step: Progress) -> str:
        now = self._clock()
        # The first step also pays for warming up, so the count starts after it.
        if step.stage != self._stage or step.done <= 1:
            self._stage, self._started = step.stage, now
            self._recent.clear()
        self._recent.append((now, step.done))
        then, done_then = self._recent[0]
        if now - self._started < SECONDS_BEFORE_GUESSING or step.done in (done_then, step.total):
            return ""
        seconds = (step.total - step.done) * (now - then) / (step.done - done_then)
        if seconds < 55:
            return tr("{} s left").format(5 * ceil(seconds / 5))
        hours, minutes = divmod(round(seconds / 60), 60)
        return tr("{0} h {1} min left").format(hours, minutes) if hours else tr("{} min left").format(minutes)
