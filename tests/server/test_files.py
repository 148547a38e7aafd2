"""The options that the routes take for files, and their advice."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest

import redraft
from redraft.server.advice import for_page, for_routes

TABLE = "Nr|Vorlage|Fassung\n1|Clean the lamp.|Säubern Sie die Lampe.\n"


def test_a_file_and_each_glossary_are_read_as_the_fields_say(server):
    files = [
        ("file", ("a.csv", TABLE.encode("cp850"))),
        ("glossary", ("b.csv", "en,de\ndoor,Tür\nlid,\n")),
        ("glossary", ("c.csv", "Nr|Wort|Soll\n1|lamp|Strahler+Spot\n")),
    ]
    fields = {"encoding": "cp850", "delimiter": "|", "synonym_separator": "+", "min_confidence": 0}
    refusal = server.post("/v1/file", files=files, data=fields).json()["detail"]
    assert refusal.endswith("name two columns with the field 'columns'")
    fields |= {"columns": "Vorlage,Fassung", "glossary_columns": ["", "Wort,Soll"]}
    response = server.post("/v1/file", files=files, data=fields)
    assert response.content.decode("cp850") == TABLE.replace("die Lampe", "den Strahler")
    assert json.loads(response.headers["Redraft-Warnings"]) == [
        "b.csv, line 3: no source or no target term; rows left out: 1"
    ]


def test_decisions_and_protections(server, examples):
    decisions = [{"file": "job/a&b.xlf", "id": "battery.remove", "decision": "reject"}, {"id": "gone", "text": "Weg."}]
    files = {
        "file": ("a&b.xlf", (examples / "manual.xlf").read_bytes()),
        "review": ("decisions.json", json.dumps({"decisions": decisions})),
    }
    answer = server.post("/v1/review", files=files, data={"include": "approved", "min_confidence": 0}).json()
    outputs = {result["id"]: result["output"] for result in answer["results"]}
    assert "die leere Batterie" in outputs["battery.remove"]
    assert outputs["legal.disposal"] == "Werfen Sie den Akku niemals weg."
    [warning] = answer["warnings"]
    assert re.fullmatch("decisions.json: decisions that match no edit.*such as segment gone", warning)


def test_a_word_document_is_called_one(server):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    response = server.post("/v1/file", files={"file": ("letter.docx", content.getvalue())})
    assert response.json()["detail"].startswith("letter.docx: is a Word document; export XLIFF")


def test_the_forbidden_words_of_the_server_s_glossary_go_wherever_they_stand(server):
    segment = {"source": "Remove the power pack.", "draft": "Entnehmen Sie die Batterie."}
    [result] = server.post("/v1/check", json={"segments": [segment], "only_forbidden": True}).json()["results"]
    assert [(term["source"], term["status"]) for term in result["terms"]] == [("battery", "unresolved")]


@pytest.mark.parametrize("reworded", [for_page, for_routes])
def test_no_message_of_the_readers_keeps_a_flag(reworded):
    package = Path(redraft.__file__).parent
    readers = [*package.glob("formats/**/*.py"), package / "jobs/pairs.py", package / "jobs/glossaries.py"]
    texts = [text for path in readers for text in re.findall(r'"([^"\n]*)"', path.read_text(encoding="utf-8"))]
    # The server writes no files, and takes no file beside the one to edit.
    advice = [text for text in texts if re.search(r"\w (--\w|-g\b)", text) and not re.search("--out|--in-place", text)]
    assert len(advice) > 10
    assert [text for text in map(reworded, advice) if re.search(r" (--\w|-g\b)", text)] == []


def test_a_resource_file_comes_with_its_source_file_of_the_same_name(server):
    def strings(text):
        return "strings.xml", f'<resources><string name="a">{text}</string></resources>'

    files = {"file": strings("Entnehmen Sie die Batterie."), "source_file": strings("Remove the battery.")}
    assert server.post("/v1/file", files=files).text == strings("Entnehmen Sie den Akku.")[1]


def test_a_source_file_is_never_looked_for_on_the_server(server, write):
    source = write("en.json", '{"a": "Remove the battery."}')
    response = server.post("/v1/file", files={"file": (f"../../..{source.parent}/de.json", '{"a": "Die Batterie."}')})
    assert response.status_code == 422
    assert response.json()["detail"].endswith("with the field 'source_file'")


def test_a_file_is_graded_as_on_the_command_line(server, command, write):
    """The rest of a file counts in a grade."""
    usual = [(f"Press key F{number}.", f"Drücken Sie die Taste F{number}.") for number in range(12)]
    segments = [*usual, ("Enter the key.", "Geben Sie den Schlüssel ein.")]
    path = write("in.jsonl", "".join(json.dumps({"source": one, "draft": other}) + "\n" for one, other in segments))
    terms = write("terms.csv", "source,target\nkey,Schaltfläche\n")
    files = {"file": (path.name, path.read_bytes()), "glossary": (terms.name, terms.read_bytes())}
    assert server.post("/v1/file", files=files).text == command("edit", path, "-g", terms).stdout
