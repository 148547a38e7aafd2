"""What `redraft glossary extract` and `redraft consistency` share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from redraft.cli.common import tracked

if TYPE_CHECKING:
    from redraft.formats.language_choice import Wanted
    from redraft.formats.options import ReadOptions
    from redraft.jobs.discovery import DiscoveryJob


@contextmanager
def discovery_job(
    wanted: "Wanted", options: "ReadOptions", protect: Sequence[str] | None, cluster: str | None
) -> Iterator["DiscoveryJob"]:
    from redraft.cli.allocation import return_freed_memory
    from redraft.jobs.discovery import DiscoveryJob
    from redraft.jobs.workers import CORES_FOR_DISCOVERY, workers_of

    return_freed_memory()
    with workers_of(cluster, CORES_FOR_DISCOVERY) as workers:
        yield DiscoveryJob(wanted, options=options, protect=protect or (), workers=workers, watch=tracked)
