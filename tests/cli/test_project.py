import json
import re

import pytest

from redraft.core.errors import RedraftError

WRONG = "Charge the battery.\tLaden Sie die Batterie.\n"
MENDED = "Charge the battery.\tLaden Sie den Akku.\n"
SETTINGS = 'glossaries = ["terms.csv"]\nquick = true\n'


@pytest.fixture
def checked(command):
    def checked(*arguments):
        return [file["file"] for file in json.loads(command("check", "--json", *arguments).stdout)["files"]]

    return checked


@pytest.mark.parametrize(
    ("name", "heading"), [("redraft.toml", ""), ("pyproject.toml", '[project]\nname = "a"\n[tool.redraft]\n')]
)
def test_check_needs_no_arguments_even_in_a_subfolder(command, project, tmp_path, monkeypatch, name, heading):
    project({name: f'{heading}files = ["locale"]\n{SETTINGS}', "locale/a.tsv": WRONG, "b.tsv": WRONG})
    project({"src/pyproject.toml": "[tool.ruff]\n"})
    line = "locale/a.tsv:1: segment 1: 'battery' -> 'Akku': the draft has the forbidden 'Batterie'"
    assert command("check").stdout.splitlines()[::3] == [line]
    monkeypatch.chdir(tmp_path / "src")
    done = command("check")
    assert (done.exit_code, done.stdout.splitlines()[::3]) == (1, [f"../{line}"])


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("", "a.tsv app/[id]/d.tsv app/b.tsv app/old/c.tsv"),
        ('files = ["*.?sv"]', "a.tsv"),
        ('files = ["./app/**/*.tsv", "app/b.tsv"]', "app/[id]/d.tsv app/b.tsv app/old/c.tsv"),
        ('files = ["*/old"]', "app/old/c.tsv"),
        ('files = ["app/[id]/d.tsv", "notes.txt"]', "app/[id]/d.tsv notes.txt"),
        ('exclude = ["old/", "./a.tsv"]', "app/[id]/d.tsv app/b.tsv"),
        ('exclude = ["*.tsv", "!c.tsv"]', "app/old/c.tsv"),
    ],
)
def test_paths_globs_and_exclusions(checked, project, listed, expected):
    project(dict.fromkeys(["a.tsv", "notes.txt", "app/b.tsv", "app/old/c.tsv", "app/[id]/d.tsv"], WRONG))
    project({"redraft.toml": SETTINGS + listed})
    assert checked() == expected.split()


def test_a_plain_glob_takes_what_a_search_of_a_project_would_pass_over(checked, project):
    project({"pyproject.toml": f'[tool.redraft]\n{SETTINGS}files = ["*.csv", "*.tsv", "*/*.tsv"]'})
    project({"a.tsv": WRONG, "b.csv": WRONG.replace("\t", ","), "out/c.tsv": WRONG, ".cache/d.tsv": WRONG})
    assert checked() == ["b.csv", "a.tsv", "out/c.tsv"]


def test_exclusions_hold_in_a_named_folder_but_not_for_a_named_file(checked, project):
    project({"redraft.toml": SETTINGS + 'exclude = ["b.tsv"]', "app/a.tsv": WRONG, "app/b.tsv": WRONG})
    assert (checked("app"), checked("app/b.tsv")) == (["app/a.tsv"], ["app/b.tsv"])


def test_the_command_line_wins(command, project):
    project({"redraft.toml": SETTINGS + "only-forbidden = true", "a.tsv": "Clean the display.\tAnzeige reinigen.\n"})
    project({"other.tbx.txt": "en,de\ndisplay,Anzeige\n"})
    assert command("check").exit_code == 0
    assert command("check", "--no-only-forbidden").exit_code == 1
    assert command("check", "--no-only-forbidden", "-g", "other.tbx.txt").exit_code == 0
    assert "confidence" in command("check", "--no-only-forbidden", "--no-quick").stdout
    with pytest.raises(RedraftError, match="no such model folder"):
        command("check", "--model", "nowhere")


def test_settings_can_be_named_or_ignored(command, checked, project):
    project({"redraft.toml": "broken", "a.tsv": WRONG})
    project({"ci/other.toml": 'files = ["../a.tsv"]\nglossaries = ["../terms.csv"]\nmodel = "nowhere"'})
    assert checked("--config", "ci/other.toml", "--quick") == ["a.tsv"]
    assert checked("--no-config", "--quick", "a.tsv", "-g", "terms.csv") == ["a.tsv"]
    with pytest.raises(RedraftError, match="either --config or --no-config"):
        command("check", "--no-config", "--config", "ci/other.toml")


def test_foreign_settings_do_not_disturb_a_run(checked, project, tmp_path, monkeypatch):
    project({"redraft.toml": "above the repository", "inner/.git": "", "inner/a.tsv": WRONG})
    project({"inner/pyproject.toml": 'dependencies = ["redraft"'})
    monkeypatch.chdir(tmp_path / "inner")
    assert checked("a.tsv", "-g", "../terms.csv", "--quick") == ["a.tsv"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(checked, project, encoding):
    project({"redraft.toml": f'{SETTINGS}files = ["ä.tsv"]'.replace("\n", "\r\n").encode(encoding), "ä.tsv": WRONG})
    assert checked() == ["ä.tsv"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('glossary = "terms.csv"', "the key 'glossary' is unknown; did you mean 'glossaries'?"),
        ("only_forbidden = true", "did you mean 'only-forbidden'?"),
        ("zzz = 1", "the key 'zzz' is unknown; the keys are files, exclude"),
        ("[check]\nquick = true", "the table 'check' is unknown; remove its heading"),
        ('files = "a.tsv"', "'files' must be a list such as [\"locale/**/*.po\"]"),
        ('quick = "true"', "'quick' must be true or false"),
        ("min-confidence = 50", "'min-confidence' must be a number from 0 to 1"),
        ('fail-on = ["sure"]', '\'fail-on\' must be "any" or "sure"'),
        ('protect = ["("]', "'protect': the pattern to protect '(' is not a usable"),
        ('target-lang = "zzzz"', "'target-lang': 'zzzz' is not a language"),
        ('encoding = "x"', "'encoding': 'x' is unknown"),
        ('delimiter = ";;"', "'delimiter' is one character"),
        ('quick = true\nmodel = "a"', "remove 'quick' or 'model'"),
        ('files = ["a.tsv", "*.po"]', "'files': '*.po' matches no translation"),
        ('exclude = ["*"]', "'exclude': it leaves no file to check"),
        ('exclude = ["[z-a]"]', "'exclude': a pattern is not valid"),
        ("files = [", "not valid TOML"),
        ("in-place = true", "'in-place' is taken only from the command line"),
        ('report = "a.csv"', "'report' is taken only from the command line"),
        ('write-baseline = "a.tsv"', "'write-baseline' is taken only from the command line"),
    ],
)
def test_bad_settings_get_the_file_the_key_and_a_hint(command, project, settings, message):
    project({"redraft.toml": settings, "a.tsv": WRONG})
    with pytest.raises(RedraftError, match=f"^redraft.toml: .*{re.escape(message)}"):
        command("check")


def test_edit_overwrites_only_the_listed_translations_and_only_when_told(command, project, tmp_path):
    settings = 'files = ["**/*.?sv"]\nexclude = ["vendor"]\nglossaries = ["terms.csv"]\n'
    project({"redraft.toml": settings, "app/a.tsv": WRONG, "vendor/b.tsv": WRONG, "new.txt": "battery,Akku\n"})
    project({"terms.csv": "en,de\nthe battery,die Batterie\n"})
    with pytest.raises(RedraftError, match="need -o FOLDER or --in-place"):
        command("edit")
    command("edit", "-g", "new.txt", "-o", "vendor/out")
    assert [(tmp_path / name).read_text() for name in ("app/a.tsv", "vendor/out/app/a.tsv")] == [WRONG, MENDED]
    command("edit", "-g", "new.txt", "--in-place")
    assert [(tmp_path / name).read_text() for name in ("app/a.tsv", "vendor/b.tsv")] == [MENDED, WRONG]
    assert (tmp_path / "terms.csv").read_text() == "en,de\nthe battery,die Batterie\n"


def test_settings_cannot_lead_an_edit_out_of_the_working_directory(command, project, tmp_path, monkeypatch, caplog):
    project({"redraft.toml": 'glossaries = ["terms.csv"]\n', "app/a.tsv": WRONG, "b.tsv": WRONG, "c.tsv": WRONG})
    (tmp_path / "app/link.tsv").symlink_to("../c.tsv")
    monkeypatch.chdir(tmp_path / "app")
    with pytest.raises(RedraftError, match="'files': list the files to edit there"):
        command("edit", "--in-place")
    project({"app/redraft.toml": 'glossaries = ["../terms.csv"]\nfiles = [".", "../b.tsv"]'})
    command("edit", "--in-place")
    assert [(tmp_path / name).read_text() for name in ("app/a.tsv", "b.tsv", "c.tsv")] == [MENDED, WRONG, WRONG]
    assert "as they are (2 of 3)" in caplog.text
    command("edit", "-o", "../out")
    assert (tmp_path / "out/b.tsv").read_text() == MENDED


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ("app/a.tsv main.py prices.csv vendor/c.tsv deleted.tsv", "app/a.tsv"),
        ("main.py", ""),
        ("app", "app/a.tsv app/b.tsv"),
        ("", ""),
        ("terms.csv", "app/a.tsv app/b.tsv"),
        ("redraft.toml", "app/a.tsv app/b.tsv"),
    ],
)
def test_of_changed_files_only_the_translations_that_they_affect_are_checked(checked, project, changed, expected):
    project({"redraft.toml": SETTINGS + 'files = ["**/*.tsv"]\nexclude = ["vendor"]', "main.py": "", "prices.csv": "1"})
    project(dict.fromkeys(["app/a.tsv", "app/b.tsv", "vendor/c.tsv"], WRONG))
    assert checked("--changed", *changed.split()) == expected.split()


def test_resource_files_follow_their_source_file_and_other_languages_pass(command, checked, project):
    texts = {"en": "Charge the battery.", "de": "Laden Sie die Batterie.", "fr": "Chargez la batterie."}
    project({f"locales/{tag}.json": json.dumps({"charge": text}) for tag, text in texts.items()})
    project({"redraft.toml": SETTINGS + 'files = ["locales/*.json"]', "package.json": "{}"})
    assert checked() == checked("--changed", "locales/en.json") == ["locales/de.json"]
    assert command("check", "--changed", "locales/fr.json", "package.json").exit_code == 0
    with pytest.raises(RedraftError, match="no file is in a language that"):
        command("check", "--target-lang", "fr")
    with pytest.raises(RedraftError, match="is an input"):
        command("check", "--gitlab", "locales/en.json")
    project({"locales/de.json": '{"charge": '})
    assert command("check", "--changed", "locales/de.json").exit_code == 2


def test_changed_files_need_no_settings(command, project):
    project({"main.py": ""})
    assert command("check", "--quick", "-g", "terms.csv", "--changed", "main.py", "terms.csv").exit_code == 0
    project({"a.tsv": WRONG})
    assert command("check", "--quick", "-g", "terms.csv", "--changed", "main.py", "a.tsv").exit_code == 1
