"""A further process on this machine, which takes its work through a pipe and ends when that closes.

It is a plain subprocess. A process pool breaks as a whole when one member is killed, leaves its members behind when
the parent is, and imports the caller's script or modules from the working directory.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from redraft.formats.limits import MEGABYTE

# As `cli/allocation.py` sets them for the command itself.
_ALLOCATION = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": str(MEGABYTE)}


class Reply(NamedTuple):
    """If there is a `failure`, there are no results."""

    results: Sequence[Any] = ()
    warnings: Sequence[str] = ()
    failure: str = ""


class Helper:
    """One thread asks it for work. Any thread may `kill` it."""

    def __init__(self, cores: int) -> None:
        own = {"OMP_NUM_THREADS": str(cores), "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            bufsize=MEGABYTE,  # after each read, a thread waits for Python's lock again
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # the parent does all the talking, after Ctrl-C too
            env=_ALLOCATION | dict(os.environ) | own,
        )
        self._last_task = b""

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def work(self, task: bytes, items: bytes) -> Reply:
        """Both are pickled. A task may hold a large glossary, so it is sent only when it changes."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        try:
            pickle.dump((None if task == self._last_task else task, items), requests)
            requests.flush()
            self._last_task = task
            return Reply(*pickle.load(replies))
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            return Reply(failure="it ended early, perhaps for lack of memory")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


class _Server(logging.Handler):
    """The helper's side. As a handler, it keeps warnings for the next reply."""

    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__(logging.WARNING)
        self._replies = replies
        self._warnings: list[str] = []
        # Editing and checking take turns in a file with protected segments.
        self._unpickled: Callable[[bytes], Any] = lru_cache(maxsize=2)(pickle.loads)

    def emit(self, record: logging.LogRecord) -> None:
        self._warnings.append(record.getMessage())

    def answer(self, task: bytes, items: bytes) -> None:
        try:
            reply = pickle.dumps((self._unpickled(task)(pickle.loads(items)), self._warnings, ""))
        except BaseException as error:  # the parent waits for a reply, whatever happens
            reply = pickle.dumps(((), self._warnings, f"{type(error).__name__}: {error}"))
        self._warnings = []
        self._replies.write(reply)
        self._replies.flush()


def _serve() -> None:
    """This thread only reads, and so notices at once that the parent has gone."""
    gc.set_threshold(200_000)
    # If memory runs out, Linux is to kill a helper, which the run can do without.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    server = _Server(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints stays out of the replies
    logging.getLogger("redraft").addHandler(server)
    worker, task = ThreadPoolExecutor(1), b""
    try:
        while True:
            new_task, items = pickle.load(sys.stdin.buffer)
            task = new_task or task
            worker.submit(server.answer, task, items)
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
