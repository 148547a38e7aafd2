"""`glossary extract` and `consistency`, on a small manual."""

import csv
import json

import pytest
from distributed import LocalCluster

import redraft
from redraft import Entry, Glossary, Segment

MANUAL = [
    ("Open the folder.", "Öffnen Sie den Ordner."),
    ("The folders are empty.", "Die Ordner sind leer."),
    ("Rename the folder first.", "Benennen Sie zuerst den Ordner um."),
    ("Delete the folder.", "Löschen Sie das Verzeichnis."),
    ("The folder is locked.", "Das Verzeichnis ist gesperrt."),
    ("Restart in safe mode.", "Starten Sie im sicheren Modus neu."),
    ("Safe mode is slow.", "Der sichere Modus ist langsam."),
    ("Leave safe mode.", "Verlassen Sie den sicheren Modus."),
    ("The printer is off.", "Der Drucker ist aus."),
    ("Open the printer settings.", "Öffnen Sie die Druckereinstellungen."),
    ("The name of the printer is too long.", "Der Name des Druckers ist zu lang."),
    ("You can encrypt the data.", "Sie können die Daten verschlüsseln."),
    ("The data was encrypted.", "Die Daten wurden verschlüsselt."),
    ("Encrypt the data", "Verschlüsselung der Daten"),
    ("Sign in to Acme Cloud.", "Melden Sie sich bei Acme Cloud an."),
    ("Photos stay in Acme Cloud.", "Fotos bleiben in Acme Cloud."),
    ("Press any key.", "Drücken Sie eine beliebige Taste."),
    ("Hold the key down.", "Halten Sie die Taste gedrückt."),
    ("The key has expired.", "Der Schlüssel ist abgelaufen."),
    ("Import the key.", "Importieren Sie den Schlüssel."),
    ("An error occurred.", "Ein Fehler ist aufgetreten."),
    ("The error is unknown.", "Der Fehler ist unbekannt."),
    ("Report a bug.", "Melden Sie einen Fehler."),
    ("The bug is old.", "Der Fehler ist alt."),
    ("This bug is known.", "Dieser Fehler ist bekannt."),
    ("There is no time.", "Es ist keine Zeit."),
    ("The time is wrong.", "Die Zeit ist falsch."),
    ("Set the time.", "Stellen Sie die Zeit ein."),
    ("The time is up.", "Die Zeit ist um."),
]
CONSISTENT = MANUAL[5:16]
FRENCH = [("Open the folder.", "Ouvrez le dossier."), ("The folders are empty.", "Les dossiers sont vides.")]


def jsonl(pairs, **fields):
    return "".join(json.dumps({"source": source, "draft": draft, **fields}) + "\n" for source, draft in pairs)


def po(pairs, language="de"):
    header = f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    return header + "".join(f'\nmsgid "{source}"\nmsgstr "{target}"\n' for source, target in pairs)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["source"]: row for row in csv.DictReader(file)}


@pytest.fixture(autouse=True)
def _manual(write):
    write("manual.po", po(MANUAL))


def test_terms_are_extracted_in_dictionary_form(command, tmp_path):
    assert command("glossary", "extract", "manual.po", "-o", "terms.csv").exit_code == 0
    terms = rows(tmp_path / "terms.csv")
    found = {source: (row["target"], row["pos"], row["gender"], row["count"]) for source, row in terms.items()}
    assert found["safe mode"] == ("sicherer Modus", "noun", "m", "3")
    assert found["printer"] == ("Drucker", "noun", "m", "3")
    assert found["encrypt"] == ("verschlüsseln", "verb", "", "3")
    assert (found["data"][0], found["Acme Cloud"][0]) == ("Daten", "Acme Cloud")
    assert (terms["folder"]["target"], terms["folder"]["other renderings"]) == ("Ordner", "Verzeichnis")
    assert "mode" not in terms, "it is only a piece of a longer term"
    assert list(terms).index("printer") < list(terms).index("time"), "a plain word ranks low, though it is commoner"


@pytest.mark.parametrize("name", ["terms.csv", "terms.tbx", "terms.xlsx"])
def test_the_glossary_unifies_the_file(command, tmp_path, name):
    command("glossary", "extract", "manual.po", "-o", name, "--top", 7)
    assert len(Glossary.read(tmp_path / name)) == 7
    command("edit", "manual.po", "-g", name, "-o", "unified.po")
    assert "Löschen Sie den Ordner." in (tmp_path / "unified.po").read_text(encoding="utf-8")


def test_what_a_glossary_has_is_left_out(command, write, tmp_path):
    write("known.csv", "en,de\nFolders,Mappen\nmode,Betriebsart\n")
    command("glossary", "extract", "manual.po", "-g", "known.csv", "-o", "terms.csv")
    assert rows(tmp_path / "terms.csv").keys() & {"folder", "safe mode"} == {"safe mode"}


@pytest.mark.parametrize("form", ["files", "records", "table"])
def test_the_words_that_reviewers_replaced_are_forbidden(command, write, tmp_path, form):
    reviewed = [(source, target.replace("Drucker", "Printer")) for source, target in MANUAL]
    triplets = [(source, draft, review) for (source, draft), (_, review) in zip(MANUAL, reviewed, strict=True)]
    write("reviewed.po", po(reviewed))
    write("all.jsonl", "".join(json.dumps({"source": s, "draft": d, "reference": r}) + "\n" for s, d, r in triplets))
    write("all.tsv", "".join("\t".join(row) + "\n" for row in [("source", "draft", "reference"), *triplets]))
    given = {"files": ["manual.po", "--reviewed", "reviewed.po"], "records": ["all.jsonl"], "table": ["all.tsv"]}
    command("glossary", "extract", *given[form], "-o", "terms.csv")
    entries = [(entry.source, entry.target, entry.forbidden) for entry in Glossary.read(tmp_path / "terms.csv")]
    assert entries == [("printer", "Printer", False), ("printer", "Drucker", True)]


def test_inconsistencies_come_with_their_places(command, tmp_path):
    done = command("consistency", "manual.po", "--json", "--report", "report.html")
    record = json.loads(done.stdout)
    assert done.exit_code == 1
    assert [term["source"] for term in record["terms"]] in (["folder"], ["folder", "key"]), "two senses rank low"
    usual, rival = record["terms"][0]["renderings"]
    assert (usual["target"], usual["count"], rival["target"], rival["count"]) == ("Ordner", 3, "Verzeichnis", 2)
    lines = (tmp_path / "manual.po").read_text(encoding="utf-8").splitlines()
    assert [lines[place["line"] - 1] for place in rival["places"]] == [f'msgstr "{text}"' for _, text in MANUAL[3:5]]
    assert {one["target"][slice(*one["target_span"])] for one in rival["examples"]} == {"Verzeichnis"}
    [shared] = record["shared_targets"]
    assert (shared["target"], [one["source"] for one in shared["sources"]]) == ("Fehler", ["bug", "error"])
    assert "Verzeichnis" in (tmp_path / "report.html").read_text(encoding="utf-8")

    printed = command("consistency", "manual.po", "--top", 1).stdout.splitlines()
    assert printed[0] == "'folder' (noun) has 2 renderings"
    assert printed[2].split()[:3] == ["2", "Verzeichnis", f"manual.po:{rival['places'][0]['line']},"]
    assert printed[3] == "'Fehler' (noun) stands for 2 terms"


def test_inflections_compounds_and_other_parts_of_speech_are_consistent(command, write):
    done = command("consistency", write("consistent.jsonl", jsonl(CONSISTENT)))
    assert (done.exit_code, done.stdout) == (0, "")


def test_spans_count_a_files_own_tags(command, write):
    unit = '<trans-unit id="u{}"><source><x id="1"/>{}</source><target><x id="1"/> {}</target></trans-unit>'
    units = "".join(unit.format(number, *pair) for number, pair in enumerate(MANUAL[:5]))
    head = '<xliff version="1.2"><file original="a" source-language="en" target-language="de" datatype="plaintext">'
    done = command("consistency", write("tags.xlf", f"{head}<body>{units}</body></file></xliff>"), "--json")
    rival = json.loads(done.stdout)["terms"][0]["renderings"][1]
    assert rival["segments"] == ["u3", "u4"]
    for example in rival["examples"]:
        words = [example[side][slice(*example[f"{side}_span"])] for side in ("source", "target")]
        assert (words, example["source"][0]) == (["folder", "Verzeichnis"], "<")


def test_a_folder_may_have_several_pairs_and_files_of_no_use(command, write, tmp_path, caplog):
    (tmp_path / "po").mkdir()
    write("po/de.po", po(MANUAL[:2]))
    write("po/more.jsonl", jsonl(MANUAL[2:3], target_lang="de-DE"))
    write("po/fr.po", po(FRENCH, "fr"))
    write("po/sv.po", po([("Open the folder.", "Öppna mappen.")], "sv"))
    write("po/it.po", po([("Open the folder.", "")], "it"))
    assert command("glossary", "extract", "po", "-o", "terms.csv").exit_code == 0
    for language, target in (("de", "Ordner"), ("fr", "dossier")):
        assert [entry.target for entry in Glossary.read(tmp_path / "terms.csv", target_lang=language)] == [target]
    assert "po/sv.po: terms cannot be discovered in Swedish" in caplog.text
    assert "with only 3 translated segments from en to de" in caplog.text


def test_a_file_without_translations_is_named(command, write):
    done = command("consistency", write("empty.po", po([("Open the folder.", ""), ("OK", "OK")])))
    assert done.exit_code == 2
    assert "empty.po: has no translations" in done.stderr


def test_too_little_text_is_refused_and_nothing_is_written(command, write, tmp_path):
    with pytest.raises(redraft.RedraftError, match="too little text: no term recurs in 1 translated segment from"):
        command("glossary", "extract", write("one.po", po(MANUAL[:1])), "-o", "terms.csv")
    assert not (tmp_path / "terms.csv").exists()


def test_an_input_is_not_overwritten(command, write):
    with pytest.raises(redraft.RedraftError, match="is an input"):
        command("glossary", "extract", write("memory.csv", "en,de\nfolder,Ordner\n"), "-o", "memory.csv")


def test_names_keep_their_capitals_and_a_plural_must_be_plain():
    pairs = [
        ("Internal error, nothing was saved", "Interner Fehler, nichts wurde gespeichert"),
        ("Internal error", "Interner Fehler"),
        ("The servers are in Asia.", "Die Server stehen in Asien."),
        ("Asia has more servers.", "Asien hat mehr Server."),
    ]
    terms = {term.source: term.target for term in redraft.extract_terms(Segment(*pair) for pair in pairs)}
    assert terms == {"internal error": "interner Fehler", "Asia": "Asien", "server": "Server"}


def test_a_cluster_and_other_batches_give_the_same(command, monkeypatch):
    alone = command("consistency", "manual.po", "--json").stdout
    monkeypatch.setattr("redraft.jobs.discovery._BATCH_SIZE", 7)
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with LocalCluster(n_workers=1, processes=False, **options) as cluster:
        assert command("consistency", "manual.po", "--json", "--cluster", cluster.scheduler_address).stdout == alone
        assert cluster.workers[0].state.executed_count == 5


def test_the_library():
    segments = [Segment(*pair) for pair in MANUAL]
    terms = redraft.extract_terms(segments, [Entry("folder", "Ordner")], top=3)
    assert len(terms) == 3
    assert Entry("safe mode", "sicherer Modus", "noun", "m") in [entry for term in terms for entry in term.entries]
    [worst] = redraft.find_inconsistencies(segments, top=1).terms
    assert [place.segment for place in worst.renderings[1].places] == ["3", "4"]
    with pytest.raises(redraft.RedraftError, match="29 segments, but 1 reviewed"):
        redraft.extract_terms(segments, reviewed=["Ordner"])
