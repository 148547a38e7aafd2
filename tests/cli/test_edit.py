import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE = "source\tdraft\nClean the lamp.\tReinigen Sie die Lampe.\n"
FIXED = TABLE.replace("die Lampe", "den Strahler")
RECORD = '{"source": "a", "draft": "b"}\n'


@pytest.fixture(autouse=True)
def _files(write):
    write("terms.csv", "source,target\nlamp,Strahler\n")
    write("in.tsv", TABLE)


def test_json_lines(redraft):
    done = redraft("edit", EXAMPLES / "drafts.jsonl", "-g", EXAMPLES / "glossary.csv", "--strict")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["output"] for record in records] == [
        "Entnehmen Sie den leeren Akku und laden Sie ihn in Innenräumen auf.",
        "Ihre Geschwindigkeit erscheint im <b>Bildschirm</b>.",
        "Halten Sie den Motor an, bevor Sie Trail Boost einschalten.",
        "{count, plural, one {Eine Tour wurde gesichert.} other {# Touren wurden gesichert.}}",
        records[4]["draft"],
        records[5]["draft"],
    ]
    assert records[0]["terms"] == [{"source": "battery", "target": "Akku", "status": "fixed"}]
    assert done.stderr == "Segments: 4 of 6 changed. Terms: 6 fixed, 0 unresolved, 1 compliant, 1 skipped.\n"
    assert done.returncode == 0


def test_line_parallel_text(redraft, write):
    write("a.en", "Clean the lamp.\n\nHello\n")
    write("a.de", "Reinigen Sie die Lampe.\n\nHallo\n")
    assert (
        redraft("edit", "--source", "a.en", "--draft", "a.de", "-g", "terms.csv").stdout
        == "Reinigen Sie den Strahler.\n\nHallo\n"
    )


def test_several_inputs_go_to_a_folder_or_in_place(redraft, write, tmp_path):
    other = write("other.tsv", TABLE)
    redraft("edit", "in.tsv", other, "-g", "terms.csv", "-o", "out")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == [FIXED, FIXED]
    assert other.read_text() == TABLE
    redraft("edit", "in.tsv", other, "-g", "terms.csv", "--in-place")
    assert other.read_text() == FIXED


def test_strict_fails_on_an_unresolved_term(redraft, write):
    write("in.tsv", "Clean the lamp.\tBitte reinigen.\n")
    done = redraft("edit", "in.tsv", "-g", "terms.csv", "--strict")
    assert (done.returncode, done.stdout) == (1, "Clean the lamp.\tBitte reinigen.\n")
    assert "in.tsv, segment 1: 'lamp' -> 'Strahler' is unresolved" in done.stderr


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"a.en": "a\nb\n", "a.de": "a\n"}, "--source a.en --draft a.de", "a.de, line 2: the line counts differ"),
        ({"a.jsonl": RECORD + '{"source": '}, "a.jsonl", "a.jsonl, line 2: not valid JSON"),
        ({"a.jsonl": RECORD + '{"source": "a"}'}, "a.jsonl", "a.jsonl, line 2: the field 'draft' is missing"),
        ({"a.csv": "source,note\na,b\n"}, "a.csv", "a.csv, line 1: there is no column 'draft'"),
        ({"a.csv": "source,draft\na,b\nc\n"}, "a.csv", "a.csv, line 3: the column 'draft' is missing"),
        ({"empty.csv": ""}, "in.tsv -g empty.csv", "empty.csv, line 1: the glossary is empty"),
        ({}, "absent.tsv", "absent.tsv: cannot be read"),
        ({}, "in.tsv --model .", "config.json: cannot be read"),
        ({}, "in.tsv --target-lang fr", "the bundled model covers en to de, not en to fr"),
        ({}, "--source in.tsv", "give either files to edit, or both"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(redraft, write, tmp_path, files, arguments, message):
    for name, content in files.items():
        write(name, content)
    before = set(tmp_path.iterdir())
    done = redraft("edit", *arguments.split(), "-g", "terms.csv", "-o", "result")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"redraft: error: {message}")
    assert done.stderr.count("\n") == 1
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("output", ["in.tsv", ".", "terms.csv"])
def test_an_input_is_not_overwritten_unasked(redraft, tmp_path, output):
    done = redraft("edit", "in.tsv", "-g", "terms.csv", "-o", output)
    assert done.returncode == 2
    assert "would be overwritten" in done.stderr
    assert (tmp_path / "in.tsv").read_text() == TABLE


def test_editing_does_not_import_torch():
    code = "import sys, redraft; redraft.Editor.load().edit('a', 'b', scope='full'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
