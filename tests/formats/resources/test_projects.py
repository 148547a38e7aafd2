"""Whole projects, through the commands."""

import json

import pytest
from openpyxl import Workbook

from redraft.core.errors import RedraftError
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.formats.searching import bilingual_files
from redraft.learning.corpus.reading import open_corpus
from redraft.learning.corpus.texts import open_memory

SOURCE, DRAFT, OUTPUT = "Clean the lamp.", "Reinigen Sie die Lampe.", "Reinigen Sie den Strahler."
TERMS = {"terms.csv": "en,de\nlamp,Strahler\n"}


def android(text):
    return f'<resources><string name="a">{text}</string></resources>'


def qt(language, text):
    message = f"<message><source>{SOURCE}</source><translation>{text}</translation></message>"
    return f'<TS language="{language}"><context>{message}</context></TS>'


TRANSLATIONS = {
    "app/res/values-de/strings.xml": android(DRAFT),
    "qt/app_de.ts": qt("de", DRAFT),
    "web/locales/de/common.json": json.dumps({"a": DRAFT}),
}
FRENCH = {f"web/locales/fr/{name}.json": json.dumps({"a": "Nettoyez la lampe."}) for name in ("common", "menu")}
THE_REST = {
    "app/res/values/strings.xml": android(SOURCE),
    "app/res/values-en-rGB/strings.xml": android(SOURCE),
    "app/res/values-de/colors.xml": '<resources><color name="a">#fff</color></resources>',
    "app/res/layout-de/main.xml": "<LinearLayout/>",
    "app/build/res/values/strings.xml": android(SOURCE),
    "app/build/res/values-de/strings.xml": android(DRAFT),
    "app/application.properties": "a=b",
    "qt/app_en.ts": qt("en", SOURCE),
    "web/locales/en/common.json": json.dumps({"a": SOURCE}),
    "web/locales/en/menu.json": json.dumps({"a": SOURCE}),
    "web/locales/de.ts": "export default {}",
    "web/node_modules/x/de.po": 'msgid "lamp"\nmsgstr "Lampe"',
    "web/package.json": "{}",
    "web/tsconfig.json": "{ // not JSON,",
    "ci/it.yml": "{{ a template",
    "data/people.csv": "id,name\n1,Lampe\n",
    "data/events.jsonl": '{"event": 1}\n',
    "README.md": "# Lampe",
}
PROJECT = TERMS | TRANSLATIONS | FRENCH | THE_REST


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def found(folder, *wanted, **options):
    paths = bilingual_files(folder, (), Wanted(*wanted), ReadOptions(**options))
    return [path.relative_to(folder).as_posix() for path in paths]


def test_a_search_of_a_project(project, tmp_path, caplog):
    project(TRANSLATIONS | FRENCH | THE_REST | {"text.csv": "key,en,de\na,lamp,Lampe\n"})
    for name, header in (("prices", ["item", "price"]), ("ui", ["source", "draft"])):
        workbook = Workbook()
        workbook.active.append(header)
        workbook.save(tmp_path / f"{name}.xlsx")
    assert found(tmp_path) == sorted([*TRANSLATIONS, *FRENCH, "text.csv", "ui.xlsx"])
    assert found(tmp_path / "web", None, "fr") == ["locales/fr/common.json", "locales/fr/menu.json"]
    assert found(tmp_path / "web", source_file=tmp_path / "web/locales/en/menu.json") == ["locales/fr/menu.json"]
    assert not caplog.messages
    assert found(tmp_path / "web", "de", "en") == ["locales/en/common.json"]
    assert "menu.json: is passed over, since it has no source file in de" in caplog.text


def test_outside_a_project_every_table_is_taken(project, tmp_path):
    project({"a.csv": "lamp,Lampe\n", "out/b.jsonl": "{}"})
    assert found(tmp_path) == ["a.csv", "out/b.jsonl"]
    project({"java/pom.xml": "", "java/target/de.xlf": "", "target/de.xlf": ""})
    assert found(tmp_path) == ["target/de.xlf"]


def test_checking_a_project(project, command, caplog):
    project(PROJECT)
    done = command("check", ".", "-g", "terms.csv", "--quick")
    assert [line.partition(":1: ")[0] for line in done.stdout.splitlines()[::3]] == list(TRANSLATIONS)
    assert done.exit_code == 1
    [warning] = caplog.messages
    assert warning.startswith("no glossary has terms for en to fr")


def test_editing_a_project(project, command, tmp_path):
    project(PROJECT)
    outputs = {name: text.replace(DRAFT, OUTPUT) for name, text in TRANSLATIONS.items()}
    outputs["qt/app_de.ts"] = outputs["qt/app_de.ts"].replace("<translation>", '<translation type="unfinished">')
    assert command("edit", ".", "-g", "terms.csv", "--in-place").exit_code == 0
    assert contents(tmp_path) == PROJECT | outputs
    project(TRANSLATIONS)
    assert command("edit", ".", "-g", "terms.csv", "-o", "new/").exit_code == 0
    assert contents(tmp_path / "new") == outputs


@pytest.mark.parametrize("arguments", [["edit", "--in-place"], ["check", "--quick"]])
def test_a_project_with_no_language_of_the_glossary_fails(project, command, arguments):
    project(TERMS | FRENCH | THE_REST)
    with pytest.raises(RedraftError, match="no file is in a language that"):
        command(*arguments, "web", "-g", "terms.csv")


@pytest.mark.parametrize(
    "arguments",
    [["-o", "en.json"], ["-o", "out.json", "--report", "en.json"], ["--source-file", "a.json", "-o", "a.json"]],
)
def test_the_source_file_is_never_overwritten(project, command, tmp_path, arguments):
    files = TERMS | {"de.json": json.dumps({"a": DRAFT})} | dict.fromkeys(["en.json", "a.json"], '{"a": "lamp"}')
    project(files)
    with pytest.raises(RedraftError, match="is an input, and would be overwritten"):
        command("edit", "de.json", "-g", "terms.csv", *arguments)
    assert contents(tmp_path) == files


def test_a_changed_source_file_is_not_answered_from_the_journal(project, command, tmp_path, monkeypatch):
    monkeypatch.setattr("redraft.jobs.journal.Journal.discard", lambda journal: None)
    files = {f"{name}/de.json": json.dumps({"a": DRAFT}) for name in "ab"}
    project(TERMS | files | {f"{name}/en.json": json.dumps({"a": SOURCE}) for name in "ab"})
    arguments = ("edit", ".", "-g", "terms.csv", "-o", "new/")
    command(*arguments)
    assert list(tmp_path.rglob("*.journal"))
    project({"a/en.json": json.dumps({"a": "Clean the light."})})
    command(*arguments)
    assert [json.loads((tmp_path / "new" / name).read_text())["a"] for name in files] == [DRAFT, OUTPUT]


@pytest.mark.parametrize("message", ["{0}", "{0,number}"])
def test_an_apostrophe_is_doubled_once(project, command, message):
    source, draft = f"Open the folder {message}.", f"Ouvrez le dossier {message}."
    po = f'msgid ""\nmsgstr "Language: fr"\n\n#, java-format\nmsgid "{source}"\nmsgstr "{draft}"\n'
    files = {"a_fr.properties": f"a={draft}", "fr.po": po, "a.properties": f"a={source}"}
    project(files | {"terms.csv": "en,fr\nfolder,espace\n"})
    for name in ("a_fr.properties", "fr.po"):
        assert "Ouvrez l''espace" in command("edit", name, "-g", "terms.csv", "--min-confidence", 0).stdout


def test_a_project_as_a_memory(project, tmp_path):
    project(TRANSLATIONS | FRENCH | THE_REST)
    for path, count in ((tmp_path, 3), (tmp_path / "web/locales/de/common.json", 1)):
        memory = open_memory(path, Wanted(None, "de"), ReadOptions())
        assert [(one.source, one.reference) for one in memory.train] == [(SOURCE, DRAFT)] * count


def in_json(texts):
    return {name: json.dumps({"a": text}) for name, text in texts.items()}


@pytest.mark.parametrize(
    "arguments", [["de.json", "en-GB.json", "en.json"], ["--source", "en.json", "--draft", "de.json"], ["."]]
)
def test_a_source_file_that_is_named_too(project, command, tmp_path, arguments):
    project(TERMS | in_json({"de.json": DRAFT, "en.json": SOURCE, "en-GB.json": SOURCE}))
    (tmp_path / "de-AT.json").symlink_to("en.json")
    done = command("check", *arguments, "-g", "terms.csv", "--quick")
    assert (done.exit_code, done.stdout.count("\n")) == (1, 3)
    assert done.stdout.startswith("de.json:1: segment a:")


def test_versions_of_a_file_share_its_source(project, command, tmp_path):
    project(TERMS | in_json({"de.json": DRAFT, "en.json": SOURCE, "edited.json": OUTPUT, "reviewed/de.json": OUTPUT}))
    versions = ["--draft", "de.json", "--edited", "edited.json", "--reference", "reviewed/de.json"]
    scores = json.loads(command("evaluate", *versions, "-g", "terms.csv", "--json").stdout)
    assert (scores["segments"], scores["improved"], scores["scores"]["Term%"]["output"]) == (1, 1, 100)
    [example] = open_corpus(tmp_path / "de.json", Wanted(), reviewed=tmp_path / "reviewed/de.json").train
    assert (example.source, example.draft, example.reference) == (SOURCE, DRAFT, OUTPUT)
