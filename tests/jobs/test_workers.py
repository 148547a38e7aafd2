from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from helper_tasks import measured

from redraft.jobs.cluster import Cluster


@pytest.fixture
def four_workers():
    with ThreadPoolExecutor(1) as executor:
        client = SimpleNamespace(get_executor=lambda pure: executor, nthreads=lambda: dict.fromkeys("abcd", 1))
        yield Cluster("here", client)


def test_work_in_flight_is_bounded(four_workers):
    batches = iter([["a"]] * 100)
    next(four_workers.results(measured, batches, None))
    assert len(list(batches)) == 100 - 17


@pytest.mark.parametrize(("total", "size"), [(None, 96), (1000, 96), (96, 24), (20, 16)])
def test_a_short_job_is_divided_among_the_workers(four_workers, total, size):
    batch = list(range(96))
    ((_, results),) = four_workers.results(measured, [batch], None, total)
    assert results == [(item, size) for item in batch]
