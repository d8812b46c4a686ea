import pytest

from app.wording.pace import Pace
from descriptors.tasks import Progress


def after(seconds_a_step, total):
    now = 0
    pace = Pace(lambda: now)
    text = pace.describe(Progress("Adding", 0, total))
    for done, seconds in enumerate(seconds_a_step, start=1):
        now += seconds
        text = pace.describe(Progress("Adding", done, total))
    return text


@pytest.mark.parametrize(
    ("seconds_a_step", "total", "text"),
    [
        ([], 0, "Adding…"),
        ([0.1] * 3, 900, "Adding: 3 of 900"),
        ([1] * 10, 22, "Adding: 10 of 22 · 15 s left"),
        ([1] * 10, 4000, "Adding: 10 of 4,000 · 1 h 6 min left"),
        ([30, 1, 1, 1], 124, "Adding: 4 of 124 · 2 min left"),
        ([0] * 500 + [1] * 100, 720, "Adding: 600 of 720 · 2 min left"),
    ],
    ids=["unknown", "too soon to say", "seconds", "hours", "slow warm-up", "resumed"],
)
def test_time_left(seconds_a_step, total, text):
    assert after(seconds_a_step, total) == text
