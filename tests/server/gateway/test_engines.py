import base64
import html
import os
import socket
import subprocess
import sys
import threading

import httpx
import pytest

from redraft.core.errors import RedraftError
from redraft.server.gateway.engines.kinds import open_engine

KEY = "zq7-Wv9/Kx4+Jm2"
GERMAN = "Bitte schließen Sie das Fenster, bevor Sie gehen."


def test_deepl_gets_the_options_and_batches_within_its_limits(start, engine):
    client = start("deepl", f"{engine.url}/v2/", KEY)
    texts, options = [f"text {number}" for number in range(120)], {"formality": "more", "context": "c"}
    assert client.texts(*texts, target_lang="pt-br", auth_key="open-sesame", **options) == list(map(str.upper, texts))
    assert [len(call.body["text"]) for call in engine.calls] == [50, 50, 20]
    call = engine.calls[0]
    assert call.body == {"text": texts[:50], "source_lang": "EN", "target_lang": "PT-BR", **options}
    assert (call.path, call.headers["Authorization"]) == ("/v2/translate", f"DeepL-Auth-Key {KEY}")
    assert "sesame" not in str(call.headers)
    # As JSON, these take twice the room that they take in the form.
    client.post("/v2/translate", data={"text": ["\1" * 15_000] * 2, "target_lang": "FR"}).raise_for_status()
    assert [len(call.raw) < 128 * 1024 for call in engine.calls[3:]] == [True, True]


def test_deepls_languages_and_usage_are_passed_on(start, engine):
    engine.pages = {
        "/v2/languages?type=source": [{"language": "EN"}, {"language": "ZH"}],
        "/v2/languages?type=target": [{"language": "PT-BR", "supports_formality": True}, {"language": "ZH-HANS"}],
        "/v2/usage": {"character_count": 7, "character_limit": 9},
    }
    client = start("deepl")
    assert [one.code for one in client.deepl.get_source_languages()] == ["EN", "ZH"]
    assert [(one.code, one.name, one.supports_formality) for one in client.deepl.get_target_languages()] == [
        ("PT-BR", "Portuguese (Brazil)", True),
        ("ZH-HANS", "Chinese (Simplified)", False),
    ]
    listed = client.get("/v3/languages?resource=translate_text").json()
    assert [(one["lang"], one["usable_as_target"], "formality" in one["features"]) for one in listed] == [
        ("en", False, False),
        ("pt-BR", True, True),
        ("zh", False, False),
        ("zh-Hans", True, False),
    ]
    assert str(client.deepl.get_usage().character) == "7 of 9"


def test_libretranslate(start, engine):
    engine.pages = {
        "/languages": [
            {"code": "en", "targets": ["en", "pt", "pb", "zh-Hans"]},
            {"code": "de", "targets": ["pt"]},
            {"code": "pb"},
        ],
        "/frontend/settings": {"charLimit": 60},
    }
    client = start("libretranslate", key=KEY)
    for target in ("PT-BR", "PT-PT", "ZH"):
        client.texts("Hello", target_lang=target)
    assert [call.body["target"] for call in engine.calls] == ["pb", "pt", "zh-Hans"]
    assert engine.calls[0].body == {"q": "Hello", "source": "en", "target": "pb", "format": "text", "api_key": KEY}
    for refused in ({"target_lang": "ZH-HANT"}, {"source_lang": "DE", "target_lang": "ZH"}, {"formality": "less"}):
        assert client.translate("Hello", **{"target_lang": "PT"} | refused).status_code == 400

    found = client.deepl.translate_text([GERMAN, "Close the window.", "42"], target_lang="PT-PT")
    assert [one.detected_source_lang for one in found] == ["DE", "EN", "EN"]
    assert {call.body["q"]: call.body["source"] for call in engine.calls[3:]} == {
        GERMAN: "de",
        "Close the window.": "en",
    }

    engine.calls.clear()
    long = " " + "This is one of several sentences. " * 5 + "\n"
    assert client.texts(long, "", target_lang="PT") == [long.upper(), ""]
    assert {call.body["q"] for call in engine.calls} == {"This is one of several sentences."}

    engine.translate = html.unescape
    assert client.texts("a &amp;lt; <b>c</b>", target_lang="PT", tag_handling="xml") == ["a &amp;lt; <b>c</b>"]
    assert engine.calls[-1].body["format"] == "html"


def test_openai(start, engine):
    engine.pages["/v1/models"] = {"data": [{"id": "only"}]}
    engine.drafts["Hello"] = "<think>Easy.</think>\n\nHallo"
    client = start("openai", key=KEY)
    assert client.texts("Hello", target_lang="ZH-HANT", formality="less", context="a phone call") == ["Hallo"]
    (call,) = engine.calls
    assert (call.path, call.headers["Authorization"], call.body["model"]) == (
        "/v1/chat/completions",
        f"Bearer {KEY}",
        "only",
    )
    for part in ("from English into Chinese (Traditional)", "informally", "a phone call"):
        assert part in call.body["messages"][0]["content"]
    assert str(client.deepl.get_usage().character) == "5 of 1000000000000"

    # This engine spoils the tags by putting them in capitals.
    marked = client.texts('go <b id="c">on</b> <x>it</x>', tag_handling="xml", ignore_tags=["x"])
    assert marked == ['GO <b id="c">ON</b> <x>it</x>']

    for choice in ({"message": {"content": "Hal"}, "finish_reason": "length"}, {"message": {"content": None}}):
        engine.script = [(200, {"choices": [choice]}, {})]
        assert client.translate("Hello").status_code == 502


def test_openai_with_several_models_needs_one_named(start, engine):
    engine.pages["/api/models"] = {"data": [{"id": "one"}, {"id": "other"}]}
    assert "--engine-model" in start("openai", f"{engine.url}/api").translate("Hello").json()["message"]
    start("openai", f"{engine.url}/api", model="other").texts("Hello")
    assert [(call.path, call.body["model"]) for call in engine.calls] == [("/api/chat/completions", "other")]


def test_apertiums_marks_and_its_limit(start, engine):
    engine.translate = lambda text: f"#{text}".replace("b", "@b")
    client = start("apertium")
    assert client.texts("a b") == ["a b"]
    client.texts("word " * 1000)
    assert sorted(len(call.body["q"]) for call in engine.calls) == [3, 999, 3999]


def test_failures_give_the_matching_status(start, engine):
    clients = {kind: start(kind) for kind in ("deepl", "libretranslate", "openai", "apertium")}
    for kind, answer, status, tries in [
        ("deepl", (456, {}, {}), 456, 1),
        ("deepl", (403, {}, {}), 403, 1),
        ("deepl", (413, {}, {}), 413, 1),
        ("deepl", (529, {}, {}), 429, 3),
        ("deepl", (500, b"<html>", {}), 502, 3),
        ("deepl", (429, {}, {"Retry-After": 30}), 429, 1),
        ("deepl", (307, {}, {"Location": f"{engine.url}/elsewhere"}), 502, 1),
        ("deepl", (200, b"<html>", {}), 502, 1),
        ("deepl", (200, {"translations": []}, {}), 502, 1),
        ("libretranslate", (429, {"error": "Slowdown"}, {}), 429, 1),
        ("libretranslate", (400, {"error": "xx is not supported"}, {}), 400, 1),
        ("openai", (429, {"error": {"code": "rate_limit_exceeded"}}, {}), 429, 3),
        ("openai", (429, {"error": {"code": "insufficient_quota"}}, {}), 456, 1),
        ("openai", (401, {}, {}), 403, 1),
        ("openai", (404, {}, {}), 502, 1),
        ("apertium", (503, {}, {}), 503, 3),
    ]:
        engine.script, engine.calls = [answer] * 3, []
        failed = clients[kind].translate("Hello")
        assert (failed.status_code, len(engine.calls)) == (status, tries), (kind, answer)
        assert failed.json()["message"].startswith("the engine ")
        assert failed.headers.get("Retry-After") == ("30" if "Retry-After" in answer[2] else None)
        assert ("xx is not supported" in failed.text) == (status == 400)
    engine.script = [(503, {}, {}), (429, {}, {"Retry-After": "0.01"})]
    assert clients["deepl"].texts("Hello") == ["HELLO"]


def test_an_engine_that_is_silent_or_down(start, engine):
    released = threading.Event()
    engine.translate = lambda text: released.wait(30) and text
    assert start(seconds=0.3).translate("Hello").status_code == 504
    released.set()
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        answer = start("apertium", f"http://127.0.0.1:{unheard.getsockname()[1]}").translate("Hello")
    assert (answer.status_code, "cannot be reached" in answer.text) == (502, True)


def test_no_key_reaches_a_client_or_the_log(engine, tmp_path):
    secrets = [KEY, "Pw8vYt3q", "Tk5nBh6r", "Qy2cXd7f", "Cl9kZe4y"]
    url = engine.url.replace("//", f"//user:{secrets[1]}@") + f"/{secrets[2]}?token={secrets[3]}"
    basic = base64.b64encode(f"user:{secrets[1]}".encode()).decode()
    command = [sys.executable, "-m", "redraft", "serve", "--port", "0", "--engine", f"libretranslate={url}"]
    command += ["--glossary-store", tmp_path / "glossaries.sqlite"]
    env = os.environ | {"REDRAFT_ENGINE_KEY": KEY, "REDRAFT_API_KEY": secrets[4]}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            seen = server.stdout.readline()
            assert "is serving" in seen
            headers = {"Authorization": f"DeepL-Auth-Key {secrets[4]}"}
            with httpx.Client(base_url=seen.split()[-1], headers=headers, trust_env=False, timeout=60) as client:
                for echo in (*secrets[:4], basic, f"{KEY[:3]}***{KEY[-4:]}"):
                    for status in (400, 403, 500, 302, 200):
                        engine.script = [(status, {"error": f"bad {echo}"}, {"Location": f"/{echo}"})]
                        answer = client.post("/v2/translate", data={"text": "Hello", "target_lang": "DE"})
                        assert answer.status_code >= 400
                        seen += answer.text + str(answer.headers)
        finally:
            server.terminate()
        log = server.stdout.read()
    assert (server.returncode, "the engine failed (status 500)" in log) == (0, True)
    assert not [secret for secret in (*secrets, basic, KEY[-4:]) if secret in seen + log]
    call = engine.calls[0]
    assert (call.path, call.query) == (f"/{secrets[2]}/translate", {"token": secrets[3]})
    assert call.headers["Authorization"] == f"Basic {basic}"
    assert secrets[4] not in f"{call.headers}{call.raw}"


@pytest.mark.parametrize(
    ("named", "key", "cause"),
    [
        ("deepl", None, "KIND=URL"),
        ("http://127.0.0.1/?key=hush", None, "KIND=URL"),
        ("deepl=hush@localhost:5000", None, "URL is not valid"),
        ("deepl=http://user:hush", None, "URL is not valid"),
        ("deepl=http://127.0.0.1", "hush\nhush", "on one line"),
    ],
)
def test_a_bad_engine_is_refused_without_quoting_it(named, key, cause):
    with pytest.raises(RedraftError, match=cause) as raised:
        open_engine(named, key, None, 1)
    assert "hush" not in str(raised.value)
