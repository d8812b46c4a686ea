from itertools import count, islice

import pytest

from descriptors.files import replacing
from descriptors.tasks import Progress, Turns, core_count, finish, on_every_core, unless_long


def counting(log):
    try:
        for done in range(3):
            yield Progress("Counting", done, 3)
        return "the end"
    finally:
        log.append("cleaned up")


def test_finishing_reports_each_step_and_gives_the_result():
    steps = []
    assert finish(counting([]), steps.append) == "the end"
    assert [step.done for step in steps] == [0, 1, 2]


def test_a_watcher_that_raises_cancels_the_task():
    task = counting(log := [])
    with pytest.raises(ZeroDivisionError):
        finish(task, lambda step: 1 / 0)
    assert log == ["cleaned up"]


def test_parallel_work_keeps_its_order_and_stays_near_its_reader():
    endless = count()
    squares = on_every_core(lambda number: number**2, endless)
    assert list(islice(squares, 5)) == [0, 1, 4, 9, 16]
    squares.close()
    assert next(endless) <= 5 + 2 * core_count()


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "file").write_text("old")
    with pytest.raises(TypeError), replacing(path) as file:
        file.writelines([b"half", None])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_task_is_given_up_once_it_counts_too_much():
    assert finish(unless_long(counting([]), most=3)) == "the end"
    assert (finish(unless_long(counting(log := []), most=2)), log) == (None, ["cleaned up"])


def test_a_task_that_waits_its_turn_reports_the_running_one_and_follows_when_that_is_cancelled():
    turns = Turns()
    running, waiting = turns.take(counting(log := [])), turns.take(counting([]))
    assert [next(running).done for _ in range(2)] == [0, 1]
    assert next(waiting).done == 1
    running.close()
    assert (log, next(waiting).done, finish(waiting)) == (["cleaned up"], 0, "the end")
