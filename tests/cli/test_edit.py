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
    [term] = records[0]["terms"]
    assert 0.5 <= term.pop("confidence") <= 1
    occurrence = {"source_span": [17, 24], "draft_span": [24, 32], "status": "fixed"}
    assert term == {"source": "battery", "target": "Akku", "status": "fixed", "occurrences": [occurrence]}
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
        ({}, "in.tsv --target-lang fr --scope full", "in.tsv: the scope 'full' needs a model that was trained for en"),
        ({}, "in.tsv --target-lang Fronch", "'Fronch' is not a language"),
        ({"a.jsonl": RECORD.replace("}", ', "target_lang": "?"}')}, "a.jsonl", "a.jsonl, line 1: the field 'target_la"),
        ({}, "in.tsv --protect (a", "the pattern to protect '(a' is not a usable regular expression"),
        ({}, "in.tsv --min-confidence 50", "the least confidence is a number from 0 to 1"),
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


def test_a_termbase_s_conflicts_get_one_line(redraft, write):
    write("terms.csv", "en,de\nlamp,Strahler\nlamp,Leuchte\ndoor,Tür\ndoor,Tor\n")
    warning, _ = redraft("edit", "in.tsv", "-g", "terms.csv").stderr.splitlines()
    assert warning == "redraft: warning: terms.csv: has 2 conflicts for en to de; see `redraft glossary show`"


def test_a_doubtful_repair_is_held_back_with_its_suggestion(redraft, write):
    write("in.jsonl", json.dumps({"source": "Clean the lamp.", "draft": "Reinigen Sie die Lampe."}))
    done = redraft("edit", "in.jsonl", "-g", "terms.csv", "--min-confidence", 1)
    record = json.loads(done.stdout)
    assert record["output"] == record["draft"]
    assert record["terms"][0].items() >= {"status": "unresolved", "suggestion": "Reinigen Sie den Strahler."}.items()
    assert "Doubtful repairs held back: 1." in done.stderr


@pytest.mark.parametrize("command", ["edit", "check", "check --quick"])
def test_a_run_can_be_narrowed_by_domain_pattern_and_forbidden_words(redraft, write, tmp_path, command):
    rows = ["lamp,Strahler,Lampe,light", "door,Pforte,,light", "window,Luke,Fenster,ships", "table,Tafel,Tisch,light"]
    write("terms.csv", "\n".join(["en,de,forbidden,domain", *rows]))
    texts = {"lamp": "die Lampe", "door": "die Tür", "window": "das Fenster", "table 7": "den Tisch 7"}
    write("in.tsv", "".join(f"Clean the {source}.\tReinigen Sie {draft}.\n" for source, draft in texts.items()))
    options = ["--domain", "light", "--only-forbidden", "--protect", r"(table|Tisch) \d", "--report", "r.json"]
    redraft(*command.split(), "in.tsv", "-g", "terms.csv", *options)
    segments = json.loads((tmp_path / "r.json").read_text())["segments"]
    assert [segment["source"] for segment in segments if segment["status"] != "unchanged"] == ["Clean the lamp."]


def test_a_command_that_writes_one_file_refuses_a_folder(redraft, tmp_path):
    done = redraft("data", "lines", "--source", "in.tsv", "--reference", "in.tsv", "-o", "new/")
    assert (done.returncode, done.stderr.partition(",")[0]) == (2, "redraft: error: new/: is a folder")
    assert not (tmp_path / "new").exists()


def test_editing_does_not_import_torch():
    code = "import sys, redraft; redraft.Editor.load().edit('a', 'b', scope='full'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
