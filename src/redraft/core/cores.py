"""How many cores a run may use."""

import os
from functools import cache


@cache
def usable_cores() -> int:
    """All that this process may use, unless OMP_NUM_THREADS says otherwise, as it does to torch and NumPy."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    if wanted.isdecimal() and int(wanted):
        return int(wanted)
    import loky

    return int(loky.cpu_count())
