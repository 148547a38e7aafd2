"""Keeping a long run's memory low. This concerns the whole process, so the library leaves it to its host."""

import ctypes
import sys

from redraft.formats.limits import MEGABYTE

# From glibc's malloc.h.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def return_freed_memory() -> None:
    """glibc would keep a heap for each thread, and leave each as large as its longest segment made it."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, MEGABYTE)
        mallopt(_M_ARENA_MAX, 1)
