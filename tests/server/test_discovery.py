"""Finding terms, by the routes and on the page."""

import json

import pytest
from uneven_memory import UNEVEN, UNIFIED

from redraft import Entry, Glossary
from redraft.server.discovery_schemas import ConsistencyResponse, ExtractResponse

MEMORY = {"file": ("a&b.csv", UNEVEN)}
NO_GLOSSARIES = {"glossaries": ""}


def pairs(answer):
    return {term["source"]: term["target"] for term in answer["terms"]}


def test_extracting_leaves_out_what_the_glossaries_have(server):
    answer = server.post("/v1/extract", files=MEMORY, data=NO_GLOSSARIES).json()
    ExtractResponse.model_validate(answer)
    assert pairs(answer).items() >= {"battery": "Akku", "brake": "Bremse", "saddle": "Sattel"}.items()
    lacking = pairs(server.post("/v1/extract", files=MEMORY | {"glossary": ("g.csv", "en,de\nbrake,Bremse\n")}).json())
    assert ("battery" in lacking, "brake" in lacking, "saddle" in lacking) == (False, False, True)


def test_a_reviewed_version_gives_a_termbase_with_forbidden_words(server, write):
    files = MEMORY | {"reviewed": ("b.csv", UNIFIED)}
    response = server.post("/v1/extract", files=files, data=NO_GLOSSARIES | {"format": "tbx"})
    assert response.headers["Content-Disposition"].endswith("terms.tbx")
    assert list(Glossary.read(write("terms.tbx", response.content))) == [
        Entry("battery", "Akku", "noun", "m"),
        Entry("battery", "Batterie", "noun", forbidden=True),
    ]


def test_several_files_are_one_text_and_an_app_s_source_file_is_found_among_them(server):
    header, *rows = UNEVEN.splitlines()
    english, german = ({f"key{n}": row.split(",")[side] for n, row in enumerate(rows[5:])} for side in (0, 1))
    files = {"a&b.csv": "\n".join([header, *rows[:5]]), "en.json": json.dumps(english), "de.json": json.dumps(german)}
    answer = server.post("/v1/consistency", files=[("file", one) for one in files.items()]).json()
    [term] = ConsistencyResponse.model_validate(answer).terms
    assert [(one.target, one.count, one.places[0].file) for one in term.renderings] == [
        ("Akku", 5, "a&b.csv"),
        ("Batterie", 3, "de.json"),
    ]


def test_a_report_names_no_path_of_the_server(server):
    report = server.post("/v1/consistency", files=MEMORY, data={"format": "html"}).text
    assert '"files": ["a&b.csv"]' in report
    assert "/redraft-" not in report


@pytest.mark.parametrize("route", ["/v1/extract", "/v1/consistency"])
@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        ("en,de\nStop.,Halt.\n", {}, "too little text"),
        ("en,de\nStop.,\n", {}, "a.csv: has no translations"),
        ("%PDF-1.7", {}, "a.csv: is a PDF document"),
        (UNEVEN, {"columns": ["A,B", "B,A"]}, "the field 'columns' is given 2 times, but 'file' 1 times"),
        (UNEVEN, {"format": "pdf"}, "the field 'format'"),
    ],
)
def test_what_cannot_be_used_is_refused(server, route, content, fields, message):
    response = server.post(route, files={"file": ("a.csv", content)}, data=fields)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(message)


@pytest.fixture
def form(page, server, write):
    page.open(str(server.base_url))
    page.until(lambda: page.texts("#named label"))
    page.click("#named input")
    page["#file"].send_keys(str(write("memory.csv", UNEVEN)))
    return page


def press(page, selector):
    page.click(selector)
    page.until(page["#start"].is_enabled)


def test_the_page_extracts_a_glossary(form, write):
    form.as_on_a_phone()
    form["#file"].send_keys(str(write("new.csv", "en,de\nStop.,\n")))
    press(form, "#extract")
    assert form.texts("#errors li")[0].startswith("new.csv: has no translations")
    assert "saddle → Sattel" in form.texts("#rows b")
    assert form.too_wide() == []
    for suffix in ("csv", "xlsx", "tbx"):
        path = write(f"terms.{suffix}", form.download(f"#download-{suffix}", f"terms.{suffix}"))
        assert Entry("saddle", "Sattel", "noun", "m") in Glossary.read(path)


def test_the_page_unifies_the_files(form):
    form.fill("#terms", "brake = Bremse")
    press(form, "#consistency")
    assert not form["#unify"].is_enabled()
    form.click(".prefer")
    press(form, "#unify")
    assert form.texts("#glossary-list bdi") == ["unified.csv"]
    assert form.download("#download", "memory.csv").decode() == UNIFIED
