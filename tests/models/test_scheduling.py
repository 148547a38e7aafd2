import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from redraft.core.cores import usable_cores
from redraft.core.repeats import RepeatCache
from redraft.models.scheduling import Batcher, in_turn, side_by_side


def test_waiting_requests_share_a_call_and_each_gets_its_own_answer():
    count, sizes = min(usable_cores(), 80) + 8, []

    def run(numbers):
        everyone_waits.wait()
        sizes.append(len(numbers))
        return [-number for number in numbers]

    def work(number):
        # The turn comes to the last only when all others have given it up to wait.
        arrived.append(number)
        if len(arrived) == count:
            everyone_waits.set()
        return batcher(number)

    batcher, arrived, everyone_waits = Batcher(run, 4), [], threading.Event()
    assert list(side_by_side(work, range(count))) == [-number for number in range(count)]
    assert max(sizes) == 4


def test_only_one_segment_at_a_time_runs_python():
    inside, batcher = [], Batcher(list, 2)

    def work(number):
        batcher(number)
        inside.append(number)
        time.sleep(0.001)
        return [inside.pop(), *inside]

    assert list(side_by_side(work, range(40))) == [[number] for number in range(40)]


def test_a_failure_of_the_model_reaches_its_callers_and_frees_the_turn():
    with pytest.raises(ZeroDivisionError):
        list(side_by_side(Batcher(lambda numbers: [1 / number for number in numbers], 4), [1, 0, 2]))
    assert in_turn(lambda: "done") == "done"


def test_a_repeated_item_is_worked_on_once():
    seen = []
    assert list(side_by_side(lambda text: seen.append(text) or text.upper(), "abab", RepeatCache(1000))) == list("ABAB")
    assert sorted(seen) == ["a", "b"]


def test_results_come_out_before_the_input_fails():
    results = side_by_side(sum, ([int(text)] for text in "12x"))
    assert [next(results), next(results)] == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_a_long_request_leaves_room_on_shared_threads():
    items = iter(range(1000))
    with ThreadPoolExecutor(2) as threads:
        long = side_by_side(abs, items, shared_threads=threads)
        assert next(long) == 0
        assert next(items) == 32
        long.close()
        assert list(side_by_side(abs, [-1], shared_threads=threads)) == [1]
