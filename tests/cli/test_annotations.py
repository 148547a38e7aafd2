import json
import re
from urllib.parse import unquote

import pytest

from redraft.core.errors import RedraftError

WRONG = "Charge the battery.\tLaden Sie die Batterie.\n"
CHECK = ("check", "-g", "terms.csv", "--quick")


def obeyed(output):
    """The commands that GitHub's runner would find, by its rules: name, properties and message."""
    commands = []
    for line in re.split(r"\r\n?|\n", output.replace("\u200b", "")):
        if match := re.fullmatch(r"\s*::([\w-]+) ?(.*?)::(.*)", line):
            properties = (pair.split("=", 1) for pair in match[2].split(",") if pair)
            commands.append((match[1], {name: unquote(value) for name, value in properties}, unquote(match[3])))
        elif match := re.search(r"##\[(.*?)\](.*)", line):
            commands.append((match[1], {}, match[2]))
    return commands


def test_github_gets_the_path_in_the_repository_and_the_line(command, project, tmp_path, monkeypatch):
    project({"app/a,b: 100%25.tsv": "Hello\tHallo\nThe battery: 5%0A.\tDie Batterie: 5%0A.\n", "app/bad.po": "msgid"})
    monkeypatch.chdir(tmp_path / "app")
    done = command("check", ".", "-g", "../terms.csv", "--quick", "--github")
    failure, finding = obeyed(done.stdout)
    assert (done.exit_code, failure[0], failure[2][:14]) == (2, "error", "bad.po, line 1")
    assert finding == (
        "error",
        {"file": "app/a,b: 100%25.tsv", "line": "2", "title": "redraft forbidden-term"},
        "app/a,b: 100%25.tsv:2: segment 2: 'battery' -> 'Akku': the draft has the forbidden 'Batterie'\n"
        "    source  The battery: 5%0A.\n    draft   Die Batterie: 5%0A.",
    )


@pytest.mark.parametrize("options", [(), ("--json",), ("--github",)])
def test_no_text_of_a_file_becomes_a_command(command, project, monkeypatch, options):
    draft = "Die Batterie\n::warning::a\r::notice::b ##[warning]c #\u200b#[notice]d"
    record = {"id": "x\n::warning::e", "source": "The battery", "draft": draft}
    project({" ::warning::f.jsonl": json.dumps(record), "##[warning]g.po": "msgid"})
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    done = command(*CHECK, ".", *options)
    assert [name for name, _, _ in obeyed(done.stdout + done.stderr)] == ["error"] * 2 * ("--github" in options)
    assert "Batterie" in done.stdout
    if "--json" in options:
        assert json.loads(done.stdout)["violations"][0]["draft"] == draft


def test_elsewhere_such_text_is_printed_as_it_is(command, project, monkeypatch):
    project({"a.tsv": "The battery\tDie Batterie ##[1]\n"})
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    assert "Die Batterie ##[1]" in command(*CHECK, "a.tsv").stdout


def test_a_team_can_let_doubtful_findings_pass(command, project, tmp_path):
    doubtful, sure = "Clean the lamp.\tBitte reinigen.\n", "Clean the lamp.\tReinigen Sie die Lampe.\n"
    project({"terms.csv": "lamp,Strahler\n", "a.tsv": doubtful, "b.tsv": sure})

    def outcome(*arguments):
        done = command("check", "-g", "terms.csv", "--github", "--gitlab", "q.json", *arguments)
        return done.exit_code, [name for name, _, _ in obeyed(done.stdout)]

    assert outcome("a.tsv") == (1, ["error"])
    assert outcome("a.tsv", "--fail-on", "sure") == (0, ["warning"])
    assert outcome("a.tsv", "b.tsv", "--fail-on", "sure") == (1, ["error", "warning"])
    assert [one["severity"] for one in json.loads((tmp_path / "q.json").read_text())] == ["minor", "major"]


def test_gitlab_gets_fingerprints_that_are_unique_and_stay_when_lines_move(command, project, tmp_path, monkeypatch):
    project({"app/a.tsv": WRONG * 2, "app/b.tsv": WRONG})
    command(*CHECK, "./app", "--gitlab", "out/q.json")
    before = json.loads((tmp_path / "out/q.json").read_text())
    assert before[1] == {
        "description": "segment 2: 'battery' -> 'Akku': the draft has the forbidden 'Batterie'",
        "check_name": "redraft/forbidden-term",
        "fingerprint": before[1]["fingerprint"],
        "severity": "major",
        "location": {"path": "app/a.tsv", "lines": {"begin": 2}},
    }
    project({"app/a.tsv": "Hello\tHallo\n" + WRONG * 2})
    monkeypatch.chdir(tmp_path / "app")
    command("check", ".", "-g", "../terms.csv", "--quick", "--gitlab", "../out/q.json")
    after = json.loads((tmp_path / "out/q.json").read_text())
    assert [one["location"]["lines"]["begin"] for one in after] == [2, 3, 1]
    assert len({one["fingerprint"] for one in after}) == 3
    assert [one["fingerprint"] for one in after] == [one["fingerprint"] for one in before]


def test_gitlab_gets_an_empty_list_for_no_findings_and_no_input_is_overwritten(command, project, tmp_path):
    project({"a.tsv": "The battery\tDer Akku\n"})
    assert command(*CHECK, "a.tsv", "--gitlab", "q.json").exit_code == 0
    assert (tmp_path / "q.json").read_text() == "[]\n"
    for name in ("a.tsv", "terms.csv"):
        with pytest.raises(RedraftError, match="is an input"):
            command(*CHECK, "a.tsv", "--gitlab", name)
    with pytest.raises(RedraftError, match="is named for two outputs"):
        command(*CHECK, "a.tsv", "--gitlab", "q.json", "--report", "q.json")
