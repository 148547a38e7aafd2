"""The server as a real process on loopback."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "redraft", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            first = process.stdout.readline()
            assert "is serving" in first, first + process.stdout.read()
            with httpx.Client(base_url=first.split()[-1], timeout=60, trust_env=False) as client:
                client.process = process
                yield client
        finally:
            process.kill()


@pytest.fixture(scope="session")
def server():
    with serving("-g", f"manual={EXAMPLES / 'terms.tbx'}") as client:
        yield client


@pytest.fixture(scope="session")
def multilingual_server(tmp_path_factory):
    german, romance = (tmp_path_factory.mktemp("terms") / name for name in ("german.csv", "romance.csv"))
    german.write_text("battery,Akku\n")
    romance.write_text("en,fr,es,domain\nbattery,accumulateur,acumulador,tools\nwheel,roue,rueda,cars\n")
    with serving("-g", german, "-g", romance) as client:
        yield client


@pytest.fixture
def strict_server():
    with serving("--api-key", "sesame", "--max-body", 1, "--max-queue", 1) as client:
        yield client


@pytest.fixture
def examples():
    return EXAMPLES
