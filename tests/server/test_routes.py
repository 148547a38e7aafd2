import base64
import json
import signal
import socket
import subprocess
import sys
import time
from functools import partial

import pytest

SEGMENT = {"source": "Remove the empty <b>battery</b>.", "draft": "Entnehmen Sie die leere <b>Batterie</b>."}
KEY = {"Authorization": "Bearer sesame"}


def edited(server, **body):
    response = server.post("/v1/edit", json={"segments": [SEGMENT]} | body)
    assert response.status_code == 200, response.text
    return response.json()["results"][0]


def test_inline_terms_win_over_named_ones_which_apply_unless_left_out(server):
    result = edited(server)
    assert result["output"] == "Entnehmen Sie den leeren <b>Akku</b>."
    [term] = result["terms"]
    assert term.items() >= {"source": "battery", "target": "Akku", "status": "fixed", "reason": None}.items()
    assert term["confidence"] >= 0.5
    assert term["occurrences"] == [{"source_span": [20, 27], "draft_span": [27, 35], "status": "fixed"}]
    assert result["changes"][0] == {"start": 14, "end": 23, "text": "den leeren", "term": "battery"}
    assert edited(server, glossaries=[])["output"] == SEGMENT["draft"]
    inline = edited(server, glossary=[{"source": "battery", "target": "Zelle"}])
    assert inline["output"] == "Entnehmen Sie die leere <b>Zelle</b>."


def test_many_segments_come_back_in_order_with_their_repeats(server):
    numbers = [number % 40 for number in range(50)]
    segments = [
        {"source": f"Charge the battery {n} times.", "draft": f"Laden Sie die Batterie {n} Mal."} for n in numbers
    ]
    results = server.post("/v1/edit", json={"segments": segments}).json()["results"]
    expected = [(str(place), f"Laden Sie den Akku {n} Mal.") for place, n in enumerate(numbers, start=1)]
    assert [(result["id"], result["output"]) for result in results] == expected


def test_checking_counts_violations_and_so_do_the_metrics(server):
    answer = server.post("/v1/check", json={"segments": [SEGMENT, SEGMENT | {"draft": "Akku raus."}]}).json()
    assert answer["violations"] == 1
    assert [result["terms"][0]["status"] for result in answer["results"]] == ["unresolved", "compliant"]
    assert 'redraft_requests_total{route="/v1/check",status="200"}' in server.get("/metrics").text
    assert server.get("/healthz").json() == {"status": "ok"}


def test_a_file_comes_back_as_from_the_command_line(server, examples, redraft):
    expected = redraft("edit", examples / "manual.xlf", "-g", examples / "terms.tbx")
    files = {
        field: (name, (examples / name).read_bytes())
        for field, name in {"file": "manual.xlf", "glossary": "terms.tbx"}.items()
    }
    response = server.post("/v1/file", files=files, data={"glossaries": ""})
    assert response.text == expected.stdout
    assert response.headers["Redraft-Summary"] == expected.stderr.splitlines()[-1]

    review = server.post("/v1/review", files={"file": files["file"]}).json()
    assert base64.b64decode(review["file"]) == response.content
    assert len(review["results"]) > 2
    for result in review["results"]:
        text = result["draft"]
        for change in reversed(result["changes"]):
            text = text[: change["start"]] + change["text"] + text[change["end"] :]
        assert text == result["output"]
    assert (
        " 0 fixed"
        in server.post("/v1/review", files={"file": files["file"]}, data={"glossaries": ""}).json()["summary"]
    )


def test_each_segment_has_its_own_pair_and_the_server_s_glossaries_follow_it(multilingual_server):
    drafts = {"fr": "Retirez la batterie.", None: "Retire la batería.", "de": "Entnehmen Sie die Batterie."}
    segments = [
        {"source": "Remove the battery.", "draft": draft, "target_lang": code} for code, draft in drafts.items()
    ]
    answer = multilingual_server.post("/v1/edit", json={"segments": segments, "target_lang": "es"}).json()
    outputs = [result["output"] for result in answer["results"]]
    assert outputs == ["Retirez l'accumulateur.", "Retire el acumulador.", "Entnehmen Sie den Akku."]
    assert all(warning.endswith(("for en to fr", "for en to es", "for en to de")) for warning in answer["warnings"])

    setup = multilingual_server.get("/v1/setup").json()
    assert setup["glossaries"] == {"german": 1, "romance": 0}
    assert {"code": "fr", "name": "French", "support": "repairs"} in setup["languages"]


def test_a_file_s_language_and_options_hold(multilingual_server):
    xliff = """<xliff version="1.2"><file source-language="en" target-language="fr"><body><trans-unit id="1">
    <source>Remove <x id="1"/> the battery.</source><target>Retirez <x id="1"/> la batterie.</target>
    </trans-unit></body></file></xliff>"""
    post = partial(multilingual_server.post, "/v1/review", files={"file": ("a.xlf", xliff)})
    [result] = post(data={"min_confidence": 1, "domain": "tools", "target_lang": ""}).json()["results"]
    [term] = result["terms"]
    assert term["suggestion"] == """Retirez <x id="1"/> l'accumulateur."""
    assert result["draft"][slice(*term["occurrences"][0]["draft_span"])] == "batterie"
    for narrowed in ({"only_forbidden": True}, {"protect": ["x", r"batter\w+"]}, {"domain": "cars"}):
        assert post(data=narrowed).json()["results"] == []
    assert post(data={"target_lang": "es"}).json()["detail"] == "a.xlf: is en to fr, not en to es"


def test_checking_grades_its_findings(server):
    segments = [SEGMENT, SEGMENT | {"draft": "Bitte entnehmen."}]
    answer = server.post("/v1/check", json={"segments": segments}).json()
    assert (answer["violations"], answer["doubtful"]) == (2, 1)
    assert [result["terms"][0]["doubtful"] for result in answer["results"]] == [False, True]


@pytest.mark.parametrize("length", [19, 60])
def test_a_pattern_cannot_hold_the_server_up_on_one_segment_or_on_many(server, length):
    segments = [{"source": f"The battery {'a' * length}!{n}", "draft": "Die Batterie"} for n in range(1000)]
    response = server.post("/v1/edit", json={"segments": segments, "protect": [r"(a|aa|\w)+$"]})
    assert (response.status_code, "takes too long" in response.json()["detail"]) == (422, True)
    assert edited(server)["output"] != SEGMENT["draft"]


def test_a_review_has_the_command_line_s_warnings(server, redraft, write):
    table, terms = write("a.csv", "source,draft\nlamp,Lampe\n"), write("g.csv", "en,de\nlamp,Strahler\ndoor,\n")
    printed = redraft("edit", "a.csv", "-g", "g.csv").stderr.splitlines()[0]
    files = {"file": ("a.csv", table.read_bytes()), "glossary": ("g.csv", terms.read_bytes())}
    assert server.post("/v1/review", files=files).json()["warnings"] == [printed.removeprefix("redraft: warning: ")]
    assert server.post("/v1/review", files={"file": files["file"]}).json()["warnings"] == []


@pytest.mark.parametrize(
    ("route", "given", "status", "detail"),
    [
        ("edit", {"json": {"segments": [{"source": "a"}]}}, 422, "the field 'segments[0].draft' is missing"),
        (
            "edit",
            {"json": {"segments": [], "glossaries": ["x"]}},
            422,
            "the server has no glossary 'x'; it has: manual",
        ),
        (
            "edit",
            {"content": "{", "headers": {"Content-Type": "application/json"}},
            400,
            "not valid JSON at character 1",
        ),
        ("edit", {"data": {"segments": ""}}, 422, "the body must be a JSON object"),
        ("edit", {"json": {"segments": [], "target_lang": "?"}}, 422, "the field 'target_lang': '?' is not a language"),
        ("edit", {"json": {"segments": [], "target_lang": "fr", "scope": "full"}}, 422, "the scope 'full' needs"),
        ("edit", {"json": {"segments": [SEGMENT], "target_lang": "fi"}}, 422, "no glossary has terms for en to fi"),
        ("check", {"json": {"segments": [], "protect": ["(a"]}}, 422, "the pattern to protect '(a' is not a usable"),
        ("check", {"json": {"segments": [], "protect": ["(a{999}){999}"]}}, 422, "the pattern to protect"),
        ("check", {}, 422, "the body must be a JSON object"),
        ("file", {"files": {"file": ("a.json", b"[\n{}\n]")}}, 422, "a.json, line 1: each line must hold one JSON"),
        ("file", {"files": {"file": ("../a.xlf", b"<xliff>\n<")}}, 422, "_a.xlf, line 2: "),
        ("edit", {"headers": {"Origin": "https://example.org"}}, 403, "without an API key"),
        ("edit", {"headers": {"Host": "example.org"}}, 403, "without an API key"),
    ],
)
def test_a_bad_request_gets_one_plain_message(server, route, given, status, detail):
    response = server.post(f"/v1/{route}", **given)
    assert (response.status_code, response.json()["detail"][: len(detail)]) == (status, detail)


def test_it_keeps_to_its_schema(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--max-examples", "8", "--seed", "1", "--phases", "fuzzing", "--mode", "all"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", str(server.base_url.join("/openapi.json")), *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 8" in done.stdout


def test_another_address_needs_a_key(redraft):
    done = redraft("serve", "--host", "0.0.0.0")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "set an API key" in done.stderr


def wait_for_queue(server, length):
    for _ in range(500):
        if f"redraft_queue_length {length}.0" in server.get("/metrics", headers=KEY).text:
            return
        time.sleep(0.02)
    pytest.fail(f"the queue never had the length {length}")


def test_key_limits_and_a_quiet_graceful_end(strict_server):
    server, empty = strict_server, {"json": {"segments": []}}
    assert [server.get(path).status_code for path in ("/", "/healthz", "/metrics", "/v1/setup")] == [200, 200, 401, 401]
    assert server.post("/v1/edit", headers={"Authorization": "Bearer open"}, **empty).status_code == 401
    large = b" " * (2**20 + 1)
    assert [server.post("/v1/edit", headers=KEY, content=body).status_code for body in (large, iter([large]))] == [
        413
    ] * 2
    files = {"file": ("secret.csv", b"source,draft\nsecret,geheim\n"), "glossary": ("g.csv", b"en,de\nsecret,\na,b\n")}
    assert server.post("/v1/file?secret", headers=KEY, files=files).status_code == 200

    # A request that has sent half its body holds the only place in the queue, and is in flight at the signal.
    body = json.dumps({"segments": [SEGMENT], "glossary": [{"source": "battery", "target": "Akku"}]}).encode()
    head = "POST /v1/edit HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer sesame\r\nContent-Type: application/json\r\n"
    with socket.create_connection((server.base_url.host, server.base_url.port), timeout=60) as slow:
        slow.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body[:20])
        wait_for_queue(server, 1)
        refused = server.post("/v1/edit", headers=KEY, **empty)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        server.process.send_signal(signal.SIGTERM)
        time.sleep(0.5)
        slow.sendall(body[20:])
        assert b"den leeren <b>Akku</b>" in slow.makefile("rb").read()
    assert server.process.wait(60) == 0
    assert server.process.stdout.read() == ""
