"""Training in several processes on one machine."""

import multiprocessing
import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

import torch
from torch import distributed

from redraft.core.errors import RedraftError
from redraft.learning.training.job import Job
from redraft.learning.training.observing import Observer
from redraft.learning.training.run import train
from redraft.learning.training.tuning import Judgement


def train_in_processes(job: Job, observer: Observer, count: int) -> Judgement | None:
    """This process leads. Each has a GPU of its own, or a share of the cores."""
    if count == 1:
        return train(job, observer)
    if 0 < torch.cuda.device_count() < count:
        raise RedraftError(f"{count} processes need as many GPUs, and there are {torch.cuda.device_count()}")
    with tempfile.TemporaryDirectory() as folder:
        meeting = Path(folder, "meeting").as_uri()
        context = multiprocessing.get_context("spawn")
        helpers = [
            context.Process(target=_help, args=(job, meeting, rank, count), daemon=True) for rank in range(1, count)
        ]
        for helper in helpers:
            helper.start()
        try:
            _meet(meeting, 0, count)
            return train(job, observer)
        finally:
            for helper in helpers:
                helper.kill()
                helper.join()
            if distributed.is_initialized():
                distributed.destroy_process_group()


def _help(job: Job, meeting: str, rank: int, count: int) -> None:
    # The leader meets the same bad input, and reports it.
    with suppress(RedraftError, KeyboardInterrupt):
        _meet(meeting, rank, count)
        train(job, Observer())
        distributed.destroy_process_group()


def _meet(meeting: str, rank: int, count: int) -> None:
    """Accelerate takes its place from these variables. Meeting in a file and on loopback opens no port to others."""
    threads = max(torch.get_num_threads() // count, 1)
    torch.set_num_threads(threads)
    place = {
        "RANK": rank,
        "LOCAL_RANK": rank,
        "WORLD_SIZE": count,
        "LOCAL_WORLD_SIZE": count,
        "OMP_NUM_THREADS": threads,
    }
    os.environ.update({name: str(value) for name, value in place.items()}, MASTER_ADDR="127.0.0.1")
    if loopback := next((name for _, name in socket.if_nameindex() if name in ("lo", "lo0")), None):
        os.environ.update(GLOO_SOCKET_IFNAME=loopback, NCCL_SOCKET_IFNAME=loopback)
    distributed.init_process_group(
        "nccl" if torch.cuda.is_available() else "gloo", meeting, rank=rank, world_size=count
    )
