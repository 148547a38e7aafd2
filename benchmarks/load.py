"""The server under many clients, beside the command line, on Linux: python benchmarks/load.py DATA [SECONDS]"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path

CLIENTS, MEMORY_SAMPLES, REPEATS = 32, 6, 10
REDRAFT = [sys.executable, "-m", "redraft"]


def command_line_rate(lines):
    """Without its start, which the server does not pay either."""

    def seconds(chosen):
        with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
            Path(file.name).write_bytes(b"\n".join(chosen))
            start = time.perf_counter()
            subprocess.run([*REDRAFT, "edit", file.name], check=True, capture_output=True)
            return time.perf_counter() - start

    # Spaces make each repeat a new segment, which is edited anew.
    records = [json.loads(line) for line in lines]
    spaced = (one | {"source": one["source"] + " " * count} for count in range(REPEATS + 1) for one in records)
    return REPEATS * len(lines) / (seconds([json.dumps(one).encode() for one in spaced]) - seconds(lines))


def client(port, lines, deadline):
    """Sends a segment at a time, and counts the statuses."""
    connection, statuses = HTTPConnection("127.0.0.1", port), Counter()
    while time.monotonic() < deadline:
        body = b'{"segments": [%s]}' % next(lines)
        connection.request("POST", "/v1/edit", body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            response.read()
            statuses[response.status] += 1
    return statuses


def megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def main(data, seconds=120):
    lines = (data / "terms/wmt25-o3.jsonl").read_bytes().splitlines()
    with subprocess.Popen([*REDRAFT, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            port, start, turns = int(server.stderr.readline().rpartition(":")[2]), time.monotonic(), cycle(lines)
            with ThreadPoolExecutor(CLIENTS) as pool:
                clients = [pool.submit(client, port, turns, start + seconds) for _ in range(CLIENTS)]
                memory = [time.sleep(seconds / MEMORY_SAMPLES) or megabytes(server) for _ in range(MEMORY_SAMPLES)]
            statuses = sum((one.result() for one in clients), Counter())
            rate = statuses[200] / (time.monotonic() - start)
        finally:
            server.terminate()
    print(f"server: {rate:.1f} segments a second; statuses {dict(statuses)}; MB over time {memory}")
    alone = command_line_rate(lines)
    print(f"command line: {alone:.1f} segments a second; the server has {rate / alone:.0%} of that")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(float, sys.argv[2:]))
