"""`redraft edit` on more and more cores: python benchmarks/cores.py DATA [SEGMENTS [CORES...]]

The segments are those of `wmt25-o3` and `sap`, with their terms, numbered so that no two are equal. A number of cores
that the machine lacks still shows the memory and that the output is the same, but no gain.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from scale import lines

from redraft.core.cores import usable_cores


def write_drafts(path, data, size):
    records = [json.loads(line) for name in ("wmt25-o3", "sap") for line in lines(data / f"terms/{name}.jsonl")]
    with path.open("w") as file:
        for number, record in enumerate(islice(cycle(records), size)):
            texts = {side: f"{record[side]} ({number})" for side in ("source", "draft")}
            file.write(json.dumps(texts | {"glossary": record["glossary"]}) + "\n")


def measure(drafts, cores):
    """The seconds, each process's peak memory, and the output's digest."""
    output, peaks, start = drafts.with_name("edited.jsonl"), {}, time.perf_counter()
    command = [sys.executable, "-m", "redraft", "edit", drafts, "-o", output]
    with psutil.Popen(command, env=os.environ | {"OMP_NUM_THREADS": str(cores)}, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                for process in (run, *run.children()):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss // 2**20)
            time.sleep(0.2)
    return time.perf_counter() - start, list(peaks.values()), hashlib.sha256(output.read_bytes()).hexdigest()[:8]


def main(data, size=10_000, *counts):
    with tempfile.TemporaryDirectory() as folder:
        write_drafts(drafts := Path(folder, "drafts.jsonl"), data, size)
        for cores in counts or [count for count in (2, 3, 4, 8, 16, 32, 64) if count <= usable_cores()]:
            seconds, peaks, digest = measure(drafts, cores)
            print(f"{cores} cores: {size / seconds:.0f} segments a second, output {digest}, MB by process {peaks}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
