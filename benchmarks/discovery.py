"""Time and peak memory of `redraft glossary extract` and `redraft consistency`, as the text grows. Linux only.

python benchmarks/discovery.py DATA 10000 100000

The text is English to German, from the post-editing corpora: about 17 words a segment, and no two segments alike.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from scale import peaks_until_exit

COMMANDS = {"extract": ["glossary", "extract", "-o", "terms.csv"], "consistency": ["consistency", "--json"]}


def translations(data):
    """Each source comes with its post-edit, and far later with its MT."""
    pairs = []
    for side in ("pe", "mt"):
        for name in ("wmt-nmt", "mlqe-pe", "wmt-pbmt"):
            texts = ((data / f"ape/{name}/train.{one}").read_text(encoding="utf-8") for one in ("src", side))
            pairs += zip(*(text.split("\n")[:-1] for text in texts), strict=True)
    return pairs


def measure(pairs, size, command, folder):
    with (folder / "memory.jsonl").open("w", encoding="utf-8") as file:
        for number, (source, draft) in enumerate(islice(cycle(pairs), size)):
            print(json.dumps({"source": f"{source} {number}", "draft": f"{draft} {number}"}), file=file)
    arguments = [sys.executable, "-m", "redraft", *COMMANDS[command], "memory.jsonl"]
    began = time.monotonic()
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL) as process:
        peaks = peaks_until_exit(process)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} failed")
    seconds = time.monotonic() - began
    figures = f"{seconds:.0f} s, {1000 * seconds / size:.1f} ms a segment, {sum(peaks):.0f} MB"
    print(f"{command}, {size} segments: {figures} in {len(peaks)} processes", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", type=int, nargs="+")
    parser.add_argument("--only", choices=COMMANDS, help="Both read the text alike, and consistency does more with it.")
    options = parser.parse_args()
    text = translations(options.data)
    for count in options.sizes:
        for name in [options.only] if options.only else COMMANDS:
            with tempfile.TemporaryDirectory() as scratch:
                measure(text, count, name, Path(scratch))
