"""Peak memory of `redraft train` up to its second step, as the corpus grows.

python benchmarks/streaming.py DATA 100000 1000000
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path


def measure(data, size, folder):
    """A number makes each repeat of a triplet a new one."""
    for side in ("src", "mt", "pe"):
        lines = (data / f"ape/mlqe-pe/train.{side}").read_text(encoding="utf-8").splitlines()
        with (folder / f"train.{side}").open("w", encoding="utf-8") as file:
            file.writelines(f"{number} {line}\n" for number, line in enumerate(islice(cycle(lines), size)))
    command = [sys.executable, "-m", "redraft", "train", "--data", folder, "--out", folder / "out", "--max-steps", "50"]
    began = time.monotonic()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while "step 2 of" not in (line := process.stderr.readline()):
            if not line or "error:" in line:
                sys.exit(line or "training ended before its second step")
        process.terminate()
        *_, usage = os.wait4(process.pid, 0)
    print(f"{size} triplets: {usage.ru_maxrss / 1024:.0f} MB, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sizes", type=int, nargs="+")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            measure(arguments.data, size, Path(scratch))
