"""How much memory further processes may take, on this machine and in its container."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil


class _Names(NamedTuple):
    """The files of a Linux control group. Its `cache` counts as used, but is given up on demand."""

    mount: str
    limit: str
    used: str
    cache: str


_VERSION_1 = _Names("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file")
_VERSION_2 = _Names("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file")


def own_bytes() -> int:
    return int(psutil.Process().memory_info().rss)


def free_bytes(root: Path = Path("/")) -> int:
    return min([int(psutil.virtual_memory().available), *_room_in_groups(root)])


def _room_in_groups(root: Path) -> Iterator[int]:
    """Each group above the process's own limits it too. A container sees only some of them."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(errors="surrogateescape").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "memory" in controllers.split(","):
                names, group = _VERSION_1 if controllers else _VERSION_2, PurePosixPath(path.lstrip("/"))
                for level in (group, *group.parents):
                    with suppress(OSError, ValueError):  # the limit may be "max"
                        yield _room_in(root / names.mount / level, names)


def _room_in(folder: Path, names: _Names) -> int:
    room = int((folder / names.limit).read_text()) - int((folder / names.used).read_text())
    with suppress(OSError):
        statistics = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
        room += int(statistics.get(names.cache, 0))
    return room
