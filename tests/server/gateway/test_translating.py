import threading
import time
from concurrent.futures import ThreadPoolExecutor

import deepl
import httpx
import pytest

from redraft.editing.pipeline import Pipeline

SOURCE, DRAFT, EDITED = (
    "Remove the empty battery.",
    "Entnehmen Sie die leere Batterie.",
    "Entnehmen Sie den leeren Akku.",
)


@pytest.fixture
def client(start, engine):
    engine.drafts[SOURCE] = DRAFT
    return start()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_servers_glossary_applies_whatever_the_body(client):
    result = client.deepl.translate_text(SOURCE, target_lang="DE")
    assert (result.text, result.detected_source_lang, result.billed_characters) == (EDITED, "EN", len(SOURCE))
    expected = {"translations": [{"detected_source_language": "EN", "text": text} for text in (EDITED, "A & B")]}
    form = {"text": [SOURCE, "a & b"], "target_lang": "de", "source_lang": "", "preserve_formatting": "1"}
    parts = [("text", (None, SOURCE)), ("text", (None, "a & b")), ("target_lang", (None, "DE"))]
    for body in ({"data": form}, {"params": form}, {"files": parts}, {"json": form}):
        assert client.post("/v2/translate", **body).json() == expected


def test_a_clients_glossary_is_preferred_and_serves_all_variants(client, engine):
    glossary = client.deepl.create_glossary("ours", "EN", "DE", {"battery": "Zelle"})
    edited = client.deepl.translate_text(SOURCE, source_lang="EN", target_lang="DE", glossary=glossary)
    assert edited.text == "Entnehmen Sie die leere Zelle."
    engine.drafts["Die Batterie ist leer."] = "The battery is empty."
    glossary = client.deepl.create_glossary("back", "DE", "EN", {"Batterie": "accumulator"})
    edited = client.texts(
        "Die Batterie ist leer.", source_lang="DE", target_lang="EN-US", glossary_ids=[glossary.glossary_id]
    )
    assert edited == ["The accumulator is empty."]
    assert engine.calls[-1].body == {"text": ["Die Batterie ist leer."], "source_lang": "DE", "target_lang": "EN-US"}


def test_a_pair_without_terms_or_repairs_gives_the_draft(client):
    assert client.texts("a battery", target_lang="FR") == client.texts("a battery", target_lang="CS") == ["A BATTERY"]
    assert (
        "redraft_unedited_drafts_total 0"
        in client.get("/metrics", headers={"Authorization": "Bearer open-sesame"}).text
    )


def test_a_doubtful_repair_is_held_back(client, engine):
    source, draft = "He was charged with battery.", "Er wurde wegen Körperverletzung angeklagt."
    engine.drafts[source] = draft
    segments = [{"source": source, "draft": draft}]
    answer = client.post("/v1/edit", json={"segments": segments}, headers={"Authorization": "Bearer open-sesame"})
    assert "Akku" in answer.json()["results"][0]["terms"][0]["suggestion"]
    assert client.texts(source) == [draft]


@pytest.mark.parametrize(
    ("options", "markup"),
    [
        ({"tag_handling": "xml", "ignore_tags": "k,x"}, "<p>{} <x>{}</x></p>"),
        ({"tag_handling": "xml"}, "{} <code>{}</code>"),
        ({"tag_handling": "html"}, '<LI>{}</LI><li class="a notranslate">{}</li>'),
    ],
)
def test_ignored_elements_are_not_edited(client, engine, options, markup):
    source = markup.format(SOURCE, SOURCE)
    engine.drafts[source] = markup.format(DRAFT, DRAFT)
    assert client.texts(source, **options) == [markup.format(EDITED, DRAFT)]


def test_a_term_is_escaped_in_markup_and_old_entities_keep_their_spelling(client, engine):
    glossary = client.deepl.create_glossary("ours", "EN", "DE", {"department": "F&E-Abteilung"}).glossary_id
    engine.drafts["Call the department."] = "Rufen Sie die Abteilung an."
    engine.drafts["Call the <b>big</b> department."] = "Rufen Sie den <b>gro&#223;en</b> Bereich an."
    assert client.texts(*engine.drafts, glossary_id=glossary, tag_handling="xml")[1:] == [
        "Rufen Sie die F&amp;E-Abteilung an.",
        "Rufen Sie die <b>gro&#223;e</b> F&amp;E-Abteilung an.",
    ]
    assert client.texts("Call the department.", glossary_id=glossary) == ["Rufen Sie die F&E-Abteilung an."]


def test_a_text_whose_editing_fails_stays_a_draft(client, engine, monkeypatch, caplog):
    run = Pipeline.run

    def failing(self, segment, **arguments):
        if "secret" in segment.source:
            raise ValueError(segment.source)
        return run(self, segment, **arguments)

    monkeypatch.setattr(Pipeline, "run", failing)
    assert client.texts("a secret battery", SOURCE) == ["A SECRET BATTERY", EDITED]
    assert "ValueError" in caplog.text
    assert "secret battery" not in caplog.text


def test_bad_requests_are_refused_in_deepls_way_before_the_engine_is_called(client, engine):
    spanish = client.deepl.create_glossary("ours", "EN", "ES", {"battery": "pila"}).glossary_id
    for fields, status, cause in [
        ({"target_lang": None}, 400, "'target_lang' is missing"),
        ({"target_lang": "German!"}, 400, "'target_lang': is not a language code"),
        ({"text": []}, 400, "'text'"),
        ({"text": [1]}, 400, "'text[0]'"),
        ({"tag_handling": "markdown"}, 400, "'tag_handling'"),
        ({"style_id": "1"}, 400, "'style_id' is not supported"),
        ({"glossary_id": spanish, "source_lang": None}, 400, "needs the field 'source_lang'"),
        ({"glossary_id": spanish}, 400, "no dictionary for en to de"),
        ({"glossary_id": "1"}, 400, "id is not valid"),
        ({"glossary_id": "0" * 32}, 404, "no glossary"),
        ({"text": ["a" * 128 * 1024]}, 413, "128 KiB"),
    ]:
        answer = client.translate(SOURCE, **fields)
        assert (answer.status_code, cause in answer.json()["message"]) == (status, True), answer.text
    for content, kind, status in [
        (b"{", "application/json", 400),
        (b"[" * 9999, "application/json", 400),
        (b"[]", "application/json", 400),
        (rb'{"text": ["\ud800"], "target_lang": "DE"}', "application/json", 400),
        (b"text=%E4&target_lang=DE", "application/x-www-form-urlencoded", 400),
        (b"a", "multipart/form-data", 400),
        (b"a", "text/plain", 415),
    ]:
        answer = client.post("/v2/translate", content=content, headers={"Content-Type": kind})
        assert (answer.status_code, list(answer.json())) == (status, ["message"])
    assert not engine.calls


def test_what_is_not_supported_is_named(client):
    with pytest.raises(deepl.DeepLException, match="does not support improving text"):
        client.deepl.rephrase_text("Hello")
    assert client.post("/v2/document/1/result").json() == {
        "message": "this gateway does not support translating documents"
    }
    assert client.get("/v3/languages?resource=write").json() == []
    assert client.get("/v3/other").json() == {"message": "Not Found"}


def test_the_key_is_the_servers(client):
    with pytest.raises(deepl.AuthorizationException, match="the API key is wrong"):
        deepl.DeepLClient("other", server_url=str(client.base_url)).get_usage()
    answer = client.get("/v3/glossaries", headers={"Authorization": ""})
    assert (answer.status_code, "DeepL-Auth-Key KEY" in answer.json()["message"]) == (403, True)
    assert client.get("/v1/setup").status_code == 401


def test_waiting_for_the_engine_blocks_no_other_request(start, engine):
    client, released = start(queue=1), threading.Event()
    engine.drafts[SOURCE], engine.translate = DRAFT, lambda text: released.wait(60) and text
    bearer = {"Authorization": "Bearer open-sesame"}
    with ThreadPoolExecutor(50) as pool:
        try:
            slow = [pool.submit(client.texts, "slow") for _ in range(50)]
            wait_until(lambda: len(engine.calls) == 50)
            assert client.texts(SOURCE) == [EDITED]
            answer = client.post("/v1/edit", json={"segments": [{"source": SOURCE, "draft": DRAFT}]}, headers=bearer)
            assert answer.json()["results"][0]["output"] == EDITED
            assert client.deepl.list_glossaries() == []
            # One that gives up frees its place.
            with pytest.raises(httpx.ReadTimeout):
                client.post("/v2/translate", data={"text": "slow", "target_lang": "DE"}, timeout=0.3)
            wait_until(lambda: "redraft_engine_queue_length 50" in client.get("/metrics", headers=bearer).text)
        finally:
            released.set()
    assert [one.result() for one in slow] == [["slow"]] * 50
