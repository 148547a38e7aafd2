"""Memory of `redraft edit` on a long JSON Lines file, on Linux: python benchmarks/memory.py DATA [RECORDS]

No two records are equal. One in 1,000 is from wmt25-o3, with its terms, and most of those reach the model. Each of the
others is a real source and draft behind a name that its own glossary entry keeps, so it is matched but not decoded.
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from scale import kilobytes, lines, material

WITH_TERMS, SAMPLES = 1000, 10


def records(data, size):
    pairs, with_terms = cycle(material(data)[0]), cycle(map(json.loads, lines(data / "terms/wmt25-o3.jsonl")))
    for number in range(size):
        name = f"Model X{number}"
        if number % WITH_TERMS:
            (source, draft), glossary = next(pairs), [{"source": name, "target": name}]
        else:
            source, draft, glossary = map(next(with_terms).get, ("source", "draft", "glossary"))
        yield {"source": f"{name}: {source}", "draft": f"{name}: {draft}", "glossary": glossary}


def main(data, size=1_000_000):
    with tempfile.TemporaryDirectory() as folder:
        drafts, output = Path(folder, "drafts.jsonl"), Path(folder, "edited.jsonl")
        with drafts.open("w") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records(data, size))
        command = [sys.executable, "-m", "redraft", "edit", drafts, "-o", output]
        start, memory, peaks = time.perf_counter(), [], {}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            while process.poll() is None:
                memory.append(sum(dict(kilobytes(process.pid, "VmRSS")).values()))
                peaks.update(kilobytes(process.pid, "VmHWM"))
                time.sleep(0.2)
            print(process.stderr.read().splitlines()[-1])
        seconds, written = time.perf_counter() - start, sum(1 for _ in output.open("rb"))
        print(f"{written:,} records, {drafts.stat().st_size / 2**20:.0f} MB in: {seconds:.0f} s")
    tenths = (memory[len(memory) * at // SAMPLES : len(memory) * (at + 1) // SAMPLES] for at in range(SAMPLES))
    print(f"Peak {sum(peaks.values()) // 1024} MB. In each tenth of the run: {[max(one) // 1024 for one in tenths]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
