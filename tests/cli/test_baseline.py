import json

import pytest

from redraft.core.errors import RedraftError

BATTERY = ("Charge the battery.", "Laden Sie die Batterie.")
DISPLAY = ("Clean the display.", "Reinigen Sie die Anzeige.")
BOTH = ("The display shows the battery.", "Die Anzeige zeigt die Batterie.")
SOUND = ("Thank you.", "Danke.")


def po(*pairs):
    return "\n".join(f'msgid "{source}"\nmsgstr "{draft}"\n' for source, draft in pairs)


def jsonl(*pairs):
    return "".join(json.dumps({"source": source, "draft": draft}) + "\n" for source, draft in pairs)


@pytest.fixture
def accept(command, project, tmp_path):
    """Write the files and their baseline, and give the baseline's text."""
    project({"redraft.toml": 'glossaries = ["terms.csv"]\nbaseline = "ci/accepted.json"\nquick = true\n'})

    def accept(files, *options):
        project(files)
        assert command("check", "--write-baseline", "ci/accepted.json", *options).exit_code == 0
        return (tmp_path / "ci/accepted.json").read_text()

    return accept


@pytest.fixture
def new(command):
    def new(*options):
        done = command("check", "--json", *options)
        found = [(one["file"], one["id"], one["term"]) for one in json.loads(done.stdout)["violations"]]
        assert done.exit_code == bool(found)
        return found

    return new


def test_the_file_is_versioned_and_sorted_with_a_line_for_each_finding(accept):
    assert accept({"b.po": po(DISPLAY, BATTERY)}, "--no-quick").splitlines() == [
        '{"format_version": 1, "findings": [',
        '{"file": "../b.po", "language": "de", "source": "Charge the battery.", "term": "battery", '
        '"kind": "forbidden", "found": ["Batterie"]},',
        '{"file": "../b.po", "language": "de", "source": "Clean the display.", "term": "display", '
        '"kind": "missing", "found": ["Anzeige"]}',
        "]}",
    ]


@pytest.mark.parametrize(("name", "form"), [("a.po", po), ("a.jsonl", jsonl)])
def test_it_survives_moved_and_renumbered_segments(accept, new, project, name, form):
    before = accept({name: form(BATTERY, DISPLAY)})
    project({name: form(SOUND, DISPLAY, BOTH, BATTERY)})
    assert sorted(new()) == [(name, "3", "battery"), (name, "3", "display")]
    assert accept({name: form(SOUND, DISPLAY, BATTERY)}) == before


def test_it_survives_a_crlf_checkout_another_folder_and_a_renamed_file(accept, new, project, tmp_path, monkeypatch):
    table = 'source,draft\n"Charge\nthe battery.","Laden Sie\ndie Batterie."\n'
    baseline = accept({"app/a.csv": table})
    project({"app/a.csv": table.replace("\n", "\r\n"), "ci/accepted.json": baseline.replace("\n", "\r\n")})
    monkeypatch.chdir(tmp_path / "app")
    assert new() == new(tmp_path / "app/a.csv") == []
    (tmp_path / "app/a.csv").rename("b.csv")
    assert new() == []
    assert new("--no-baseline") == [("../app/b.csv", "1", "battery")]


def test_a_second_identical_violation_is_new_wherever_it_stands(accept, new, project):
    row = "{},Charge the battery.,Laden Sie die Batterie.\n".format
    accept({"a.csv": "id,source,draft\n" + row("old"), "b.jsonl": jsonl(BATTERY)})
    project({"a.csv": "id,source,draft\n" + row("added") + row("old"), "b.jsonl": jsonl(BATTERY, BATTERY)})
    project({"c.jsonl": jsonl(BATTERY)})
    assert new() == [("a.csv", "added", "battery"), ("b.jsonl", "2", "battery"), ("c.jsonl", "1", "battery")]


def test_a_draft_may_be_revised_but_another_wrong_word_is_new(accept, new, project):
    accept({"a.po": po(BOTH)}, "--no-quick")
    project({"a.po": po((BOTH[0], "Die Anzeige zeigt jetzt den Akku."))})
    assert new() == new("--no-quick") == []
    project({"a.po": po((BOTH[0], "Der Monitor zeigt die Batterie."))})
    assert new() == new("--no-quick") == [("a.po", "1", "display")]


def test_what_has_gone_is_mentioned_but_not_what_was_not_checked(accept, command, project, tmp_path):
    accept({"a.po": po(BATTERY, DISPLAY), "b.po": po(BOTH)})
    project({"a.po": po(BATTERY)})
    done = command("check", "a.po")
    assert (done.exit_code, done.stdout) == (0, "")
    assert done.stderr.splitlines() == [
        "In the baseline, but no longer found: 1. To drop them, run with --write-baseline ci/accepted.json",
        "    ../a.po: 'display' in: Clean the display.",
        "Segments: 0 of 1 with new violations. Terms: 0 violated, 1 in the baseline, 0 compliant.",
    ]
    assert [one["file"] for one in json.loads(accept({}, "a.po"))["findings"]] == ["../a.po", "../b.po", "../b.po"]
    (tmp_path / "b.po").unlink()
    assert "no longer found: 2." in command("check").stderr
    assert len(json.loads(accept({}))["findings"]) == 1


def test_every_output_has_only_the_new_findings(accept, command, project, tmp_path):
    accept({"a.po": po((BOTH[0], "Der Bildschirm zeigt die Batterie."), BATTERY, DISPLAY)})
    project({"a.po": po(BOTH, BATTERY)})
    found = json.loads(command("check", "--json", "--report", ".r.csv", "--gitlab", ".q.json").stdout)
    assert [one["term"] for one in found["violations"]] == ["display"]
    assert (found["totals"]["unresolved"], found["totals"]["terms"]["unresolved"]) == (1, 1)
    assert (found["baseline"]["accepted"], [one["source"] for one in found["baseline"]["gone"]]) == (2, [DISPLAY[0]])
    assert len((tmp_path / ".r.csv").read_text().splitlines()) == 2
    assert len(json.loads((tmp_path / ".q.json").read_text())) == 1
    assert len(command("check", "--github", "--report", ".r.html").stdout.splitlines()) == 1
    assert "ci/accepted.json" in (tmp_path / ".r.html").read_text()


def test_a_failed_run_leaves_the_baseline_as_it_was(accept, command, project, tmp_path):
    before = accept({"a.po": po(BATTERY)})
    project({"a.po": po(DISPLAY), "b.po": 'msgid "'})
    assert command("check", "--write-baseline", "ci/accepted.json").exit_code == 2
    assert (tmp_path / "ci/accepted.json").read_text() == before


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (po(BATTERY), "line 1: is not a baseline: not valid JSON"),
        ('{"title": "Akku"}', "is not a baseline: it needs 'format_version' and 'findings'"),
        ('{"format_version": 1, "findings": [{"file": "a"}]}', r"the field 'findings\[0\].language' is missing"),
        ('{"format_version": 2, "findings": {}}', "has format version 2; upgrade"),
        ('{"format_version": 1, "findings": [\n<<<<<<< HEAD\n', "line 2: has a merge conflict"),
        ("[" * 10_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_another_file_is_neither_read_nor_overwritten(command, project, tmp_path, option, content, message):
    project({"a.po": po(BATTERY), "other": content})
    with pytest.raises(RedraftError, match=f"^other.*{message}"):
        command("check", "a.po", "-g", "terms.csv", "--quick", option, "other")
    assert (tmp_path / "other").read_text() == content


def test_a_missing_baseline_is_an_error(command, project):
    project({"a.po": po(BATTERY)})
    with pytest.raises(RedraftError, match=r"make it with `redraft check --write-baseline b\.json`"):
        command("check", "a.po", "-g", "terms.csv", "--baseline", "b.json")
