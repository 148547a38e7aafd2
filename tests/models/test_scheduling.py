import threading
import time

import pytest

from redraft.core.cores import usable_cores
from redraft.models.scheduling import Batcher, in_turn, model_cores, side_by_side


def test_waiting_requests_share_a_call_and_each_gets_its_own_answer():
    count, sizes = min(model_cores(), 80) + 8, []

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
    assert list(side_by_side(lambda text: seen.append(text) or text.upper(), "abab", remembered=2)) == list("ABAB")
    assert sorted(seen) == ["a", "b"]


def test_results_come_out_before_the_input_fails():
    results = side_by_side(sum, ([int(text)] for text in "12x"))
    assert [next(results), next(results)] == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(results)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"sys/fs/cgroup/cpu.max": "max 100000\n"}, 8),
        ({"sys/fs/cgroup/cpu.max": "150000 100000\n"}, 2),
        ({"sys/fs/cgroup/cpu.max": "3200000 100000\n"}, 8),
        ({"proc/self/cgroup": "0::/jobs/mine\n", "sys/fs/cgroup/jobs/cpu.max": "300000 100000\n"}, 3),
        ({"sys/fs/cgroup/cpu/cpu.cfs_quota_us": "50000\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_a_quota_limits_the_cores(files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert usable_cores(tmp_path) == cores
