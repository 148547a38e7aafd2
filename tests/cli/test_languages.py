"""Many language pairs in one run."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from redraft.models.encoder.model import BUNDLED_ENCODER

SOURCE = "Open the folder."
# The term, the draft and the output. The cases are model-labelled.
CASES = {
    "de": ("Verzeichnis", "Öffnen Sie den Ordner.", "Öffnen Sie das Verzeichnis."),
    "es": ("directorio", "Abra la carpeta.", "Abra el directorio."),
    "fr": ("répertoire", "Ouvrez le dossier.", "Ouvrez le répertoire."),
    "it": ("indice", "Apri la cartella.", "Apri l'indice."),
    "ja": ("ディレクトリ", "フォルダーを開きます。", "ディレクトリを開きます。"),
    "nl": ("dossier", "Open de map.", "Open het dossier."),
    "pl": ("teczka", "Otwórz folder.", "Otwórz teczkę."),
    "pt_BR": ("diretório", "Abra a pasta.", "Abra o diretório."),
    "ru": ("каталог", "Откройте папку.", "Откройте каталог."),
    "zh_CN": ("目录", "打开文件夹。", "打开目录。"),
}


def catalogue(language, draft):
    return f'msgid ""\nmsgstr "Language: {language}\\n"\n\nmsgid "{SOURCE}"\nmsgstr "{draft}"\n'


def record(draft, source=SOURCE, **fields):
    return json.dumps({"source": source, "draft": draft, **fields}) + "\n"


def test_a_folder_of_many_languages(redraft, write, tmp_path):
    (tmp_path / "locale").mkdir()
    drafts = {language: draft for language, (_, draft, _) in CASES.items()} | {
        "fi": "Avaa kansio.",
        "sv": "Öppna mappen.",
    }
    paths = {language: write(f"locale/{language}.po", catalogue(language, draft)) for language, draft in drafts.items()}
    workbook = Workbook()
    workbook.active.append(["en", "sv", "pt-PT", *CASES])
    workbook.active.append(["folder", "katalog", "directório", *(term for term, _, _ in CASES.values())])
    workbook.save(tmp_path / "terms.xlsx")

    done = redraft("edit", "locale", "-g", "terms.xlsx", "--in-place", "--min-confidence", 0)
    outputs = drafts | {language: output for language, (_, _, output) in CASES.items()}
    assert {language: path.read_text("utf-8") for language, path in paths.items()} == {
        language: catalogue(language, output) for language, output in outputs.items()
    }
    finnish, swedish, _ = done.stderr.splitlines()
    assert finnish.startswith("redraft: error: locale/fi.po: no glossary has terms for en to fi (terms.xlsx")
    assert "the draft has 'mappen' in its place" in swedish
    assert done.returncode == 2

    listed = json.loads(redraft("languages", "--json").stdout)
    assert {one["code"] for one in listed if one["support"] == "repairs"} == {"en", *(tag[:2] for tag in CASES)}
    assert {"code": "sv", "name": "Swedish", "support": "locating"} in listed
    assert {"code": "cy", "name": "Welsh", "support": "checking"} in listed


def test_records_name_their_own_pairs_and_the_options_hold_for_the_rest(redraft, write, tmp_path):
    write("terms.csv", "en,es,fr,de\nfolder,directorio,répertoire,Verzeichnis\nfoot,pie,pied,Fuß\n")
    records = [
        record("Ouvrez le dossier.", target_lang="French"),
        record("Abra la carpeta."),
        record("Avaa kansio.", target_lang="fi"),
        record("Abra la carpeta.", "Ouvrez le répertoire.", source_lang="fr"),
        record("Reinigen Sie die Sockel.", "Clean the feet.", target_lang="de-CH"),
        record("Ouvrez le dossier.", target_lang="fr"),
    ]
    write("a.jsonl", "".join(records))
    options = ["--target-lang", "es", "--min-confidence", 0, "--model", BUNDLED_ENCODER, "--report", "r.json"]
    done = redraft("edit", "a.jsonl", "-g", "terms.csv", *options)
    assert [json.loads(line)["output"] for line in done.stdout.splitlines()] == [
        "Ouvrez le répertoire.",
        "Abra el directorio.",
        "Avaa kansio.",
        "Abra el directorio.",
        "Reinigen Sie die Füsse.",
        "Ouvrez le répertoire.",
    ]
    assert done.stderr.startswith("redraft: warning: a.jsonl: no glossary has terms for en to fi")
    assert done.returncode == 0
    segments = json.loads((tmp_path / "r.json").read_text("utf-8"))["segments"]
    assert {one["id"]: one["target_lang"] for one in segments}.items() >= {"1": "fr", "2": "es", "5": "de-CH"}.items()


def test_files_and_glossaries_that_name_no_language_are_told_by_their_words(redraft, write, tmp_path):
    write("german.csv", "folder,Verzeichnis\n")
    write("french.csv", "source,target\nfolder,répertoire\n")
    for language in ("de", "fr", "es"):
        write(f"{language}.csv", f"source,target\n{SOURCE},{CASES[language][1]}\n")
    done = redraft("edit", "de.csv", "fr.csv", "es.csv", "-g", "german.csv", "-g", "french.csv", "-o", "out")
    assert {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()} == {
        language: f"source,target\n{SOURCE},{CASES[language][2]}\n" for language in ("de", "fr")
    }
    assert "warning: fr.csv: does not name its languages, and is read as English to French by its text" in done.stderr
    assert "error: es.csv: no glossary has terms for en to es (german.csv: names no language" in done.stderr


def test_a_catalogue_in_english_has_another_source_language(redraft, write):
    write("terms.csv", "en,de\ndirectory,Ordner\n")
    write("en.po", catalogue("en", "Open a folder.").replace(SOURCE, "Öffnen Sie einen Ordner."))
    done = redraft("edit", "en.po", "-g", "terms.csv", "--min-confidence", 0)
    assert 'msgstr "Open a directory."' in done.stdout
    assert "is read as German to English" in done.stderr


def test_a_fault_in_one_language_of_a_glossary_is_not_taken_for_its_absence(redraft, write):
    write("first.csv", "en,de,fr,gender (fr)\nfolder,Verzeichnis,répertoire,x\n")
    write("second.csv", "en,fr\nfolder,classeur\n")
    write("fr.po", catalogue("fr", CASES["fr"][1]))
    done = redraft("edit", "fr.po", "-g", "first.csv", "-g", "second.csv")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("redraft: error: first.csv, line 2: the field 'gender'")


@pytest.mark.parametrize("command", ["edit", "check"])
def test_a_trained_model_serves_only_its_pair(redraft, write, command):
    model = Path(__file__).parents[1] / "compatibility/stored/model-format-3/model"
    write("a.jsonl", record("Ouvrez le dossier.", target_lang="fr"))
    done = redraft(command, "a.jsonl", "--model", model)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("covers en to sv, not en to fr; choose a model for that pair\n")
