"""Helper processes, on however few cores."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest
from helper_tasks import Stamping, measured

from redraft.core.options import Device, Scope, Settings
from redraft.formats.limits import MEGABYTE
from redraft.jobs import local_workers, memory, parallel_checking, workers
from redraft.jobs.edit_run import EditOptions
from redraft.jobs.helper import Helper
from redraft.jobs.journal import Journal, batched
from redraft.jobs.local_workers import LocalWorkers
from redraft.jobs.warning_log import collecting_warnings

ITEMS = list(range(500))


@pytest.fixture
def started(monkeypatch):
    """The cores of each helper. They start at once, and memory is plenty."""
    cores = []
    monkeypatch.setattr(local_workers, "SECONDS_ALONE", 0)
    monkeypatch.setattr(local_workers, "Helper", lambda own: cores.append(own) or Helper(own))
    monkeypatch.setattr(memory, "free_bytes", lambda: 2**40)
    return cores


def results_of(task, cores=4, items=ITEMS, journal=None):
    with closing(LocalWorkers(cores, 2)) as local:
        return [result for _, results in local.results(task, batched(items, 100), journal) for result in results]


def test_results_come_in_order_and_go_into_the_journal(started, tmp_path, caplog):
    results = results_of(Stamping(tmp_path), cores=6, journal=Journal(tmp_path / "out"))
    helpers = {pid for _, pid in results} - {os.getpid()}
    assert ([item for item, _ in results], started, caplog.messages) == (ITEMS, [2, 2], [])
    assert helpers
    assert not any(map(psutil.pid_exists, helpers))
    assert (results_of(Stamping(tmp_path), journal=Journal(tmp_path / "out")), started) == (results, [2, 2])


def test_a_single_batch_is_divided(started, tmp_path):
    with closing(LocalWorkers(4, 2)) as local:
        list(local.results(Stamping(tmp_path), batched(ITEMS, 100), None))
        [(_, results)] = local.results(measured, [ITEMS[:64]], None)
    assert results == [(item, 32) for item in ITEMS[:64]]


def test_a_short_run_starts_no_helper(started, monkeypatch):
    assert results_of(list, items=ITEMS[:60]) == ITEMS[:60]
    monkeypatch.setattr(local_workers, "SECONDS_ALONE", 600)
    assert (results_of(list), started) == (ITEMS, [])


@pytest.mark.parametrize(("megabytes", "cores"), [(-5, []), (1000, []), (1500, [8])])
def test_memory_limits_the_helpers(started, monkeypatch, megabytes, cores):
    monkeypatch.setattr(memory, "own_bytes", lambda: 1000 * MEGABYTE)
    monkeypatch.setattr(memory, "free_bytes", lambda: megabytes * MEGABYTE)
    assert (results_of(list, cores=16), started) == (ITEMS, cores)


@pytest.mark.parametrize(
    ("behaviour", "warning"),
    [
        ("warn", "100% sure of nothing"),
        ("die", "a helper process failed, and its work was done again: it ended early, perhaps for lack of memory"),
        ("fail", "a helper process failed, and its work was done again: MemoryError: too much"),
    ],
)
def test_a_helpers_trouble_is_a_warning_of_the_run(started, tmp_path, behaviour, warning):
    with collecting_warnings(warnings := []):
        results = results_of(Stamping(tmp_path, behaviour))
    assert ([item for item, _ in results], warnings) == (ITEMS, [warning])


def test_a_helper_that_cannot_start(started, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/no/python")
    assert results_of(list) == ITEMS
    assert caplog.messages == [
        "a helper process cannot be started: No such file or directory; the run goes on without it"
    ]


def test_an_error_comes_in_its_turn_and_spares_the_next_task(started, tmp_path, caplog):
    with closing(LocalWorkers(4, 2)) as local:
        results = local.results(Stamping(tmp_path, refused=150), batched(ITEMS * 2, 100), None)
        assert next(results)[0] == ITEMS[:100]
        with pytest.raises(ValueError, match="no 150"):
            next(results)
        assert list(local.results(list, [ITEMS], None)) == [(ITEMS, ITEMS)]
    assert not caplog.messages


UNGUARDED_SCRIPT = """
import signal, sys
from pathlib import Path
from helper_tasks import Stamping
from redraft.jobs import local_workers, memory, workers

signal.signal(signal.SIGINT, lambda *_: sys.exit(130))
signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
print("begun", file=sys.stderr)
local_workers.SECONDS_ALONE, memory.free_bytes = 0, lambda: 2**40
with workers.workers_of(None) as local:
    list(local.results(Stamping(Path.cwd(), "hang"), [[0] * 100] * 3, None))
"""


@pytest.mark.parametrize(
    ("send", "number", "status"), [(os.killpg, "SIGINT", 130), (os.kill, "SIGTERM", 143), (os.kill, "SIGKILL", -9)]
)
def test_no_helper_outlives_a_script(write, tmp_path, send, number, status):
    (tmp_path / "scripts").mkdir()
    write("pickle.py", "raise SystemExit('a file in the working directory was imported')")
    command = [sys.executable, write("scripts/script.py", UNGUARDED_SCRIPT)]
    environment = os.environ | {"OMP_NUM_THREADS": "4", "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, process_group=0) as script:
        try:
            helper = psutil.Process(Stamping(tmp_path).wait_for_helper())
            send(script.pid, getattr(signal, number))
            assert (script.stderr.read(), script.wait()) == (b"begun\n", status)
            # Not every container reaps an orphan that has ended.
            with suppress(psutil.NoSuchProcess):
                assert any(psutil.wait_procs([helper], 0.1)[0] or helper.status() == "zombie" for _ in range(300))
        finally:
            script.kill()


@pytest.mark.parametrize(
    ("cores", "scope", "device", "has_helpers"),
    [
        (3, "terms", "cpu", 0),
        (4, "terms", "cpu", 1),
        (15, "full", "cpu", 0),
        (16, "full", "cpu", 1),
        (64, "full", "cuda", 0),
    ],
)
def test_which_machines_get_helpers(monkeypatch, cores, scope, device, has_helpers):
    monkeypatch.setattr(workers, "usable_cores", lambda: cores)
    options = EditOptions(Settings(Scope(scope)), None, Device(device), None, (), False)
    with workers.workers_of(None, options.cores_each) as chosen:
        assert isinstance(chosen, LocalWorkers) == has_helpers


@pytest.fixture
def helper_first(started, monkeypatch):
    """Otherwise this process, which has its models loaded, would be done before the helper is ready."""
    work_here = LocalWorkers._work_here

    def after_the_helper(local, part):
        with local._changed:
            assert local._changed.wait_for(lambda: not (local._helpers and local._waiting), timeout=120)
        work_here(local, part)

    monkeypatch.setattr(LocalWorkers, "_work_here", after_the_helper)


@pytest.mark.parametrize(
    ("arguments", "summary"), [(["edit"], "38 of 600 changed"), (["check", "--quick"], "38 of 600 with violations")]
)
@pytest.mark.usefixtures("helper_first")
def test_the_same_bytes_with_a_helper(started, command, write, monkeypatch, caplog, arguments, summary):
    write("terms.csv", "en,fr\nbattery,accumulateur\n")
    drafts = ("Chargez l'accumulateur", "Chargez la batterie")
    records = ({"source": f"Charge the battery {n}.", "draft": f"{drafts[n % 16 == 0]} {n}."} for n in range(600))
    write("in.jsonl", "".join(f"{json.dumps(record)}\n" for record in records))
    monkeypatch.setattr(parallel_checking, "_BATCHES_ALONE", 0)

    def written(processes):
        monkeypatch.setattr(workers, "usable_cores", lambda: processes * workers.CORES_FOR_TERMS)
        monkeypatch.setattr(parallel_checking, "usable_cores", lambda: processes)
        done = command(*arguments, "in.jsonl", "-g", "terms.csv", "--target-lang", "fr")
        assert (summary in done.stderr, len(started), caplog.messages) == (True, processes - 1, [])
        return done.stdout_bytes, done.stderr

    assert written(processes=1) == written(processes=2)
