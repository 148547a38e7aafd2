"""Loading something large once, however many threads ask for it."""

import threading
from collections.abc import Callable
from functools import cache
from typing import TypeVar

R = TypeVar("R")


def once(load: Callable[[], R]) -> Callable[[], R]:
    """As `cache`, but a thread that asks while another is loading waits for that one's result."""
    loading, cached = threading.Lock(), cache(load)

    def loaded() -> R:
        with loading:
            return cached()

    return loaded
