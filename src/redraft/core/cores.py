"""How many cores this process may use."""

import math
import os
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """Those that it may run on, or fewer if its container has a quota of processor time."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    top = root / "sys/fs/cgroup"
    limits = [[top / "cpu/cpu.cfs_quota_us", top / "cpu/cpu.cfs_period_us"], [top / "cpu.max"]]
    # Outside a container, as under systemd, the quota is on the process's own group or on one above it.
    with suppress(OSError):
        own = Path((root / "proc/self/cgroup").read_text().rpartition("0::/")[2].strip())
        limits += [[top / group / "cpu.max"] for group in (own, *own.parents)]
    for files in limits:
        # No quota is spelled "max", or -1.
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join(path.read_text() for path in files).split())
            if quota > 0:
                allowed = min(allowed, math.ceil(quota / period))
    return allowed
