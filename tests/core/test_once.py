import time
from concurrent.futures import ThreadPoolExecutor

from redraft.core.once import once


def test_threads_that_ask_at_the_same_time_share_one_load():
    def load():
        time.sleep(0.05)
        return object()

    loaded = once(load)
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: loaded(), range(4)))) == 1
