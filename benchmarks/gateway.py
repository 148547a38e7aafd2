"""What the gateway adds to a request, and how it bears many clients: python benchmarks/gateway.py DATA [SECONDS]

The engine is a stand-in on loopback that speaks DeepL's API and answers at once with the test set's drafts.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from threading import Thread

from load import CLIENTS, REDRAFT, megabytes


class Engine(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        body = json.dumps({"translations": [{"text": self.server.drafts[text]} for text in texts]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class EngineServer(ThreadingHTTPServer):
    request_queue_size = 4 * CLIENTS


@contextmanager
def gateway_before(engine_port):
    with tempfile.TemporaryDirectory() as folder:
        options = ["--engine", f"deepl=http://127.0.0.1:{engine_port}", "--glossary-store", f"{folder}/store"]
        env = {name: value for name, value in os.environ.items() if not name.startswith("REDRAFT_")}
        command = [*REDRAFT, "serve", "--port", "0", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as server:
            try:
                port = int(server.stderr.readline().rpartition(":")[2])
                Thread(target=sys.stderr.writelines, args=[server.stderr], daemon=True).start()
                yield server, port
            finally:
                server.terminate()


def post(connection, path, body):
    connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        return response.status, json.loads(response.read())


def orders_for(records, port):
    """Each segment has its own entries, as a glossary of the gateway's."""
    connection, pair = HTTPConnection("127.0.0.1", port), {"source_lang": "EN", "target_lang": "DE"}
    for record in records:
        terms = {entry["source"].strip(): entry["target"] for entry in reversed(record["glossary"])}
        entries = "\n".join(f"{source}\t{target}" for source, target in terms.items())
        _, made = post(connection, "/v2/glossaries", pair | {"name": "terms", "entries": entries})
        yield pair | {"text": [record["source"]], "glossary_id": made["glossary_id"]}


def timed(orders, port):
    """The milliseconds for each request, one after the other, and the translations."""
    connection, times, texts = HTTPConnection("127.0.0.1", port), [], []
    for order in orders:
        start = time.perf_counter()
        texts.append(post(connection, "/v2/translate", order)[1]["translations"][0]["text"])
        times.append(1000 * (time.perf_counter() - start))
    return times, texts


def client(port, orders, deadline):
    connection, statuses = HTTPConnection("127.0.0.1", port), Counter()
    while time.monotonic() < deadline:
        statuses[post(connection, "/v2/translate", next(orders))[0]] += 1
    return statuses


def main(data, seconds=120):
    records = [json.loads(line) for line in (data / "terms/wmt25-o3.jsonl").read_bytes().splitlines()]
    with EngineServer(("127.0.0.1", 0), Engine) as engine:
        engine.drafts = {record["source"]: record["draft"] for record in records}
        Thread(target=engine.serve_forever, daemon=True).start()
        with gateway_before(engine.server_port) as (server, port):
            orders = list(orders_for([record for record in records if record["glossary"]], port))
            (direct, drafts), (through, outputs) = timed(orders, engine.server_port), timed(orders, port)
            added = [total - own for total, own in zip(through, direct, strict=True)]
            edited = [time for time, draft, output in zip(added, drafts, outputs, strict=True) if output != draft]
            print(f"added to {len(added)} requests, in ms: median {statistics.median(added):.1f} (target: 50)")
            print(f"95th percentile {statistics.quantiles(added, n=20)[-1]:.1f}; the first request {added[0]:.1f}")
            print(f"median of the {len(edited)} that were edited {statistics.median(edited):.1f}")

            start, turns = time.monotonic(), cycle(orders)
            with ThreadPoolExecutor(CLIENTS) as pool:
                statuses = sum(pool.map(lambda _: client(port, turns, start + seconds), range(CLIENTS)), Counter())
            rate = statuses[200] / (time.monotonic() - start)
            print(f"{CLIENTS} clients: statuses {dict(statuses)}; {rate:.1f} requests a second; {megabytes(server)} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(float, sys.argv[2:]))
