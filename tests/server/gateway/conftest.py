"""A gateway in this process, which has the models loaded already, and a scripted engine. Both are on loopback."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import deepl
import httpx
import pytest
import uvicorn

from redraft.core.options import Device
from redraft.server import app
from redraft.server.gate import Rules
from redraft.server.gateway.engines import connection
from redraft.server.gateway.engines.kinds import open_engine
from redraft.server.gateway.gateway import Gateway
from redraft.server.gateway.store import Store
from redraft.server.service import Service

CLIENT_KEY = "open-sesame"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        engine, url = self.server.engine, urlsplit(self.path)
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_json = "json" in self.headers.get("Content-Type", "")
        body = json.loads(raw) if is_json else dict(parse_qsl(raw.decode()))
        call = SimpleNamespace(
            path=url.path, query=dict(parse_qsl(url.query)), headers=self.headers, body=body, raw=raw
        )
        if self.command == "GET":
            page = engine.pages.get(self.path) or engine.pages.get(url.path)
            status, content, headers = (200, page, {}) if page else (404, {}, {})
        else:
            engine.calls.append(call)
            status, content, headers = engine.script.pop(0) if engine.script else (200, engine.translated(call), {})
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        # The gateway may have given up.
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(content)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    request_queue_size = 128


class ScriptedEngine:
    """It answers as the kind that it is asked as: with `drafts`, or else with what `translate` gives.

    `script` has the status, body and headers for the next calls, and `pages` the answers to GET.
    """

    def __init__(self):
        self.calls, self.script, self.pages, self.drafts, self.translate = [], [], {}, {}, str.upper

    def draft(self, text):
        return self.drafts.get(text) or self.translate(text)

    def translated(self, call):
        if "text" in call.body:
            drafts = map(self.draft, call.body["text"])
            return {"translations": [{"text": text, "detected_source_language": "EN"} for text in drafts]}
        if "messages" in call.body:
            message = {"content": self.draft(call.body["messages"][-1]["content"])}
            return {"choices": [{"message": message, "finish_reason": "stop"}]}
        translation = {"translatedText": self.draft(call.body["q"])}
        return {"responseData": translation} if "langpair" in call.body else translation


@pytest.fixture
def engine():
    with Listener(("127.0.0.1", 0), Handler) as server:
        server.engine = ScriptedEngine()
        server.engine.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.engine
        server.shutdown()


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    terms = tmp_path_factory.mktemp("terms") / "terms.csv"
    terms.write_text("en,de,es\nbattery,Akku,acumulador\n")
    return Service(None, Device.CPU, {"terms": terms})


@contextmanager
def running(application):
    server = uvicorn.Server(uvicorn.Config(application, log_config=None, access_log=False))
    with app.listen("127.0.0.1", 0) as listening:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listening]])
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def start(service, engine, tmp_path, monkeypatch):
    """Start a gateway. It gives a plain client, which has DeepL's own as `deepl`."""
    monkeypatch.setattr(connection, "_FIRST_PAUSE", 0.01)
    monkeypatch.setattr(deepl.http_client, "max_network_retries", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as stack:

        def start(kind="deepl", url=None, key=None, model=None, seconds=30, queue=64):
            opened = open_engine(f"{kind}={url or engine.url}", key, model, seconds)
            gateway = Gateway(service, opened, Store(tmp_path / "glossaries.sqlite"))
            address = stack.enter_context(running(app.create_app(service, Rules(CLIENT_KEY, 16, queue), gateway)))
            headers = {"Authorization": f"DeepL-Auth-Key {CLIENT_KEY}"}
            client = stack.enter_context(httpx.Client(base_url=address, headers=headers, timeout=60, verify=False))
            client.deepl = deepl.DeepLClient(CLIENT_KEY, server_url=address, send_platform_info=False)
            client.translate = lambda *texts, **fields: client.post(
                "/v2/translate", json={"text": texts, "source_lang": "EN", "target_lang": "DE"} | fields
            )
            client.texts = lambda *texts, **fields: [
                one["text"] for one in client.translate(*texts, **fields).raise_for_status().json()["translations"]
            ]
            return client

        yield start
