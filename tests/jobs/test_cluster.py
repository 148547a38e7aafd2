"""Resuming, and a real Dask scheduler with two workers on loopback."""

import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import pytest
from distributed import Client

from redraft.jobs.batch_editing import BATCH_SIZE
from redraft.models.folder import BUNDLED

SIZE = 4 * BATCH_SIZE
IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}


def drafts(first, last):
    """Each is different, and one in 64 needs the model."""
    for number in range(first, last):
        battery = "den Akku" if number % 64 else "die Batterie"
        yield {"source": f"Charge the battery {number} times.", "draft": f"Laden Sie {battery} {number} Mal."}


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def edited(first, last):
    for record in drafts(first, last):
        output = record["draft"].replace("die Batterie", "den Akku")
        yield record | {"output": output, "status": "compliant" if output == record["draft"] else "fixed"}


def written(path):
    """The records, each with its term's status in the place of its terms."""
    records = [json.loads(line) for line in path.read_text().splitlines()]
    return [record | {"status": terms[0]["status"]} for record in records if (terms := record.pop("terms"))]


@pytest.fixture(autouse=True)
def _files(write):
    write("terms.csv", "source,target\nbattery,Akku\n")
    write("in.jsonl", lines(drafts(0, SIZE)))


@contextmanager
def running(folder, module, *arguments, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, stderr=stderr, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, "it ended too early"
        time.sleep(0.01)


def batches_done(folder):
    return sum(path.read_bytes().count(b"\n") for path in folder.glob(".*.journal"))


def test_a_killed_run_resumes_with_only_what_still_holds(redraft, write, tmp_path):
    """The run is killed while it waits for a pipe. The files before that must not be edited a second time."""
    first = write("first.jsonl", lines(drafts(-9, 0)))
    arguments = ["edit", "first.jsonl", "in.jsonl", "-g", "terms.csv", "--in-place"]
    os.mkfifo(tmp_path / "pipe.jsonl")
    with running(tmp_path, "redraft", *arguments, "pipe.jsonl") as run:
        wait_until(lambda: batches_done(tmp_path) == 1 + SIZE // BATCH_SIZE, run)
    assert first.read_text() == lines(drafts(-9, 0))

    changed = [*drafts(-64, -63), *drafts(1, SIZE)]
    write("in.jsonl", lines(changed))
    done = redraft(*arguments)
    assert done.stderr.startswith(
        f"{9 + SIZE - BATCH_SIZE} results were taken over from an interrupted run.\nSegments: 16 "
    )
    assert written(first) == list(edited(-9, 0))
    assert written(tmp_path / "in.jsonl") == [*edited(-64, -63), *edited(1, SIZE)]
    assert not list(tmp_path.glob(".*"))


class Cluster(NamedTuple):
    address: str
    client: Client
    workers: list[subprocess.Popen]


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", 0, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with running(folder, "dask", "scheduler", *options, "--scheduler-file", file, stderr=subprocess.DEVNULL) as process:
        wait_until(file.exists, process)
        with Client(scheduler_file=str(file), set_as_default=False) as client:
            yield client


@pytest.fixture
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with scheduler(folder) as client, ExitStack() as stack:
        address = client.scheduler.address
        options = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard", "--no-nanny"]
        workers = [
            stack.enter_context(
                running(folder, "dask", "worker", address, *options, "--name", name, stderr=subprocess.DEVNULL)
            )
            for name in range(2)
        ]
        client.wait_for_workers(2, timeout=120)
        yield Cluster(address, client, workers)


def test_a_cluster(redraft, write, tmp_path, cluster, monkeypatch):
    """One test, since a cluster takes seconds to start and this uses it up."""
    on_cluster = ["--cluster", cluster.address, "-o", "out.jsonl"]
    output = tmp_path / "out.jsonl"

    write("text.de", "".join(f"Zeile {number}\n" for number in range(4500)))
    back, forward = (shlex.join(["sed", script]) for script in ("s/Zeile/line/", "s/line/Linie/"))
    done = redraft("data", "round-trip", "text.de", "--back-command", back, "--command", forward, *on_cluster)
    made = ({"source": f"line {at}", "reference": f"Zeile {at}", "draft": f"Linie {at}"} for at in range(4500))
    assert (done.stderr, output.read_text()) == ("4500 examples in out.jsonl\n", lines(made))

    # This path means the working directory of whichever process opens it.
    shutil.copytree(BUNDLED, tmp_path / "model", copy_function=os.symlink)
    if os.path.isdir("/proc/self/cwd"):  # noqa: PTH112
        done = redraft("edit", "in.jsonl", "--model", "/proc/self/cwd/model", *on_cluster)
        assert done.stderr.startswith(f"redraft: error: the cluster at {cluster.address}: on the worker tcp://")
        assert done.stderr.endswith("/model: there is no such model folder\n")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)

    workers = {int(worker["name"]): address for address, worker in cluster.client.scheduler_info()["workers"].items()}

    def on_survivor(function):
        return cluster.client.run(function, workers=[workers[1]])[workers[1]]

    def finished(dask_worker):
        return dask_worker.state.executed_count

    # Frozen, it holds on to its batches, so the job cannot end before it is killed.
    before = on_survivor(finished)
    cluster.workers[0].send_signal(signal.SIGSTOP)
    with running(tmp_path, "redraft", "edit", "in.jsonl", "-g", "terms.csv", *on_cluster) as run:
        wait_until(lambda: on_survivor(finished) > before and cluster.client.processing()[workers[0]], run)
        cluster.workers[0].kill()
        assert run.stderr.read().startswith(f"Segments: 16 of {SIZE} changed.")
        assert (run.wait(), written(output)) == (0, list(edited(0, SIZE)))

    write("both.csv", "en,de,fr\nbattery,Akku,accumulateur\n")
    french = {"source": "Charge the battery.", "draft": "Chargez la batterie.", "target_lang": "fr"}
    write("mixed.jsonl", lines([french, *drafts(0, 1)]))
    done = redraft("edit", "mixed.jsonl", "-g", "both.csv", "--min-confidence", 1, *on_cluster[:2])
    suggestions = [json.loads(line)["terms"][0]["suggestion"] for line in done.stdout.splitlines()]
    assert suggestions == ["Chargez l'accumulateur.", "Laden Sie den Akku 0 Mal."]

    def loads():
        return sys.modules["redraft.jobs.models"]._on_worker.cache_info().currsize

    assert on_survivor(loads) == 1

    cluster.workers[1].kill()
    for name, value in IMPATIENT.items():
        monkeypatch.setenv(name, value)
    done = redraft("data", "round-trip", "text.de", "--back-command", back, "--command", forward, *on_cluster)
    assert done.stderr.startswith(f"redraft: error: the cluster at {cluster.address}: it had no worker for 1 s")
    assert (done.returncode, done.stderr.count("\n"), written(output)) == (2, 1, list(edited(0, SIZE)))


def test_an_unreachable_scheduler(redraft, write, monkeypatch):
    for name, value in IMPATIENT.items():
        monkeypatch.setenv(name, value)
    write("memory.tsv", "source\ttarget\nlamp\tLampe\n")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        done = redraft("data", "one-way", "memory.tsv", "--command", "cat", "-o", "out", "--cluster", address)
    message = f"redraft: error: the cluster at {address}: no scheduler answered within 1 s\n"
    assert (done.returncode, done.stderr) == (2, message)


def test_a_missing_extra(tmp_path):
    code = "import sys; sys.modules['distributed'] = None; from redraft.cli import main; main()"
    command = [sys.executable, "-c", code, "edit", "in.jsonl", "--cluster", "127.0.0.1:0"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stderr == "redraft: error: this command needs distributed; install redraft with its `cluster` extra\n"
