"""Working on a Dask cluster."""

import logging
import math
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

import dask
import distributed

from redraft.core.errors import ClusterError, RedraftError
from redraft.jobs.journal import Start, batched
from redraft.jobs.workers import Task, Workers

T = TypeVar("T")
R = TypeVar("R")

# Enough that no worker waits while the oldest batch holds up the output.
_BATCHES_PER_WORKER = 4
# Fewer items do not repay sending them.
_LEAST_PART = 16
_POLL_SECONDS = 0.5

# Dask's interface is mostly untyped.
_dask: Any = dask
_distributed: Any = distributed


class Cluster(Workers):
    """A batch brings all that it needs. So a worker may join at any time, and Dask reruns those of a lost one."""

    def __init__(self, address: str, client: Any) -> None:
        self._address, self._client = address, client
        self._executor: futures.Executor = client.get_executor(pure=False)
        self._counted_at, self._workers = -_POLL_SECONDS, 0

    def _starter(self, task: Task[T, R], total: int | None) -> Start[T, R]:
        # As bytes, since Dask would search lists for its own keys, and load the model on the scheduler.
        pickled = pickle.dumps(task)

        def start(batch: list[T]) -> Callable[[], Sequence[R]]:
            share = math.ceil(total / max(self._worker_count(), 1)) if total else len(batch)
            size = max(share, _LEAST_PART)
            with self._reporting():
                parts = [self._executor.submit(_work, pickled, pickle.dumps(part)) for part in batched(batch, size)]
            return lambda: [result for part in parts for result in self._result(part)]

        return start

    def _batches_ahead(self) -> int:
        return _BATCHES_PER_WORKER * max(self._worker_count(), 1)

    def _result(self, future: futures.Future[Sequence[R]]) -> Sequence[R]:
        deadline = time.monotonic() + _timeout()
        while not futures.wait([future], _POLL_SECONDS).done:
            if self._worker_count():
                deadline = time.monotonic() + _timeout()
            elif time.monotonic() > deadline:
                cause = f"it had no worker for {_timeout():g} s; start one with `dask worker {self._address}`"
                raise ClusterError(self._address, cause)
        with self._reporting():
            return future.result()

    def _worker_count(self) -> int:
        if time.monotonic() > self._counted_at + _POLL_SECONDS:
            with self._reporting():
                self._workers, self._counted_at = len(self._client.nthreads()), time.monotonic()
        return self._workers

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except RedraftError as error:
            raise ClusterError(self._address, str(error)) from error
        except _distributed.KilledWorker as error:
            raise ClusterError(self._address, "several workers died on one batch; give them more memory") from error
        except ModuleNotFoundError as error:
            raise ClusterError(self._address, f"it lacks {error.name}; install the same packages there") from error
        except Exception as error:  # Dask raises many kinds, and passes on those of other machines
            is_lost = self._client.status != "running" or isinstance(error, OSError | futures.CancelledError)
            cause = "the connection to the scheduler was lost" if is_lost else f"{type(error).__name__}: {error}"
            raise ClusterError(self._address, cause.strip().partition("\n")[0]) from error


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    # Dask logs a traceback for each fault, which gets one message here.
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = _distributed.Client(address, set_as_default=False)
    except OSError as error:
        raise ClusterError(address, f"no scheduler answered within {_timeout():g} s") from error
    except (ValueError, TypeError, RuntimeError) as error:
        raise ClusterError(address, f"{error}; an address looks like tcp://HOST:8786") from error
    with client:
        yield Cluster(address, client)


def _timeout() -> float:
    return float(_dask.utils.parse_timedelta(_dask.config.get("distributed.comm.timeouts.connect")))


# The language tools are not safe on two threads.
_one_at_a_time = threading.Lock()
# A round trip has two tasks at once.
_unpickled = lru_cache(maxsize=2)(pickle.loads)


def _work(task: bytes, batch: bytes) -> Any:
    """Runs on a worker."""
    try:
        with _one_at_a_time:
            return _unpickled(task)(pickle.loads(batch))
    except RedraftError as error:
        raise RedraftError(f"on the worker {_distributed.get_worker().address}: {error}") from None
