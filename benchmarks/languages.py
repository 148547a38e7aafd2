"""Speed and memory of each language, on Linux. Run it on a quiet machine: python benchmarks/languages.py DATA

All languages get segments of the same kind, the short ones of `repair` and `repair-languages`. Those that have a `sap`
set get that too. Each language is timed in a process of its own, once it has loaded, and then all run in one.
"""

import json
import resource
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from redraft import Editor, Entry, Segment


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def sets_by_pair(data):
    sets = defaultdict(lambda: defaultdict(list))
    for path in sorted([*(data / "terms").glob("repair*.jsonl"), *(data / "terms").glob("sap*.jsonl")]):
        for record in read(path):
            segment = Segment(record["source"], record["draft"], tuple(Entry(**one) for one in record["glossary"]))
            pair = record.get("source_lang", "en"), record.get("target_lang", "de")
            sets[pair]["sap" if path.name.startswith("sap") else "short"].append(segment)
    return sets


def measure(data, targets):
    for (source, target), sets in sets_by_pair(data).items():
        if target not in targets:
            continue
        editor, rates = Editor.load(source_lang=source, target_lang=target), []
        # Only a full pass loads every table. Its texts are altered, so that none of the timed ones is cached.
        list(editor.edit_many(Segment(f"{one.source} 1", f"{one.draft} 1", one.glossary) for one in sets["short"]))
        for name, segments in sets.items():
            start = time.perf_counter()
            list(editor.edit_many(segments))
            rates.append(f"{name} {len(segments) / (time.perf_counter() - start):.0f}")
        if len(targets) == 1:
            print(f"{source} to {target}: segments a second: {', '.join(rates)}", end="; ")
    print(f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main(data):
    targets = [target for _, target in sets_by_pair(data)]
    for chosen in (*([target] for target in targets), targets):
        print("All in one process: " if len(chosen) > 1 else "", end="", flush=True)
        subprocess.run([sys.executable, __file__, data, *chosen], check=True)


if __name__ == "__main__":
    if sys.argv[2:]:
        measure(Path(sys.argv[1]), sys.argv[2:])
    else:
        main(Path(sys.argv[1]))
