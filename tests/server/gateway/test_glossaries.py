import sqlite3
from contextlib import closing

import deepl
import pytest
from deepl.api_data import MultilingualGlossaryDictionaryEntries as Dictionary
from starlette.exceptions import HTTPException

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.server.gateway import store
from redraft.server.gateway.bodies import DictionaryFields
from redraft.server.gateway.entries import read_entries
from redraft.server.gateway.store import Store


def entries_of(text, kind):
    return read_entries(DictionaryFields(source_lang="en", target_lang="de", entries=text, entries_format=kind))


def test_version_2_and_a_restart(start):
    client = start().deepl
    made = client.create_glossary_from_csv("Prüfung", "EN", "DE", 'lid,Deckel\n"a, b","c ""d"""')
    assert (made.name, made.ready, made.source_lang, made.target_lang, made.entry_count) == (
        "Prüfung",
        True,
        "EN",
        "DE",
        2,
    )
    client = start().deepl
    assert (
        [vars(one) for one in client.list_glossaries()] == [vars(made)] == [vars(client.get_glossary(made.glossary_id))]
    )
    assert client.get_glossary_entries(made) == {"lid": "Deckel", "a, b": 'c "d"'}
    client.delete_glossary(made)
    with pytest.raises(deepl.GlossaryNotFoundException):
        client.get_glossary_entries(made)


def test_version_3(start, engine):
    client = start().deepl
    engine.drafts["Open the lid."] = "Öffnen Sie den Deckel."
    both = [Dictionary("EN", "DE", {"lid": "Kappe", "cup": "Tasse"}), Dictionary("EN", "FR", {"lid": "couvercle"})]
    made = client.create_multilingual_glossary("both", both)

    def state():
        entries = client.get_multilingual_glossary_entries(made, "EN", "DE").dictionaries[0].entries
        return entries, client.translate_text("Open the lid.", source_lang="EN", target_lang="DE", glossary=made).text

    assert state() == ("lid\tKappe\ncup\tTasse", "Öffnen Sie die Kappe.")
    assert client.list_glossaries() == []
    with pytest.raises(deepl.DeepLException, match="has 2 dictionaries"):
        client.get_glossary(made.glossary_id)
    client.update_multilingual_glossary_dictionary(made, Dictionary("EN", "DE", {"lid": "Verschluss", "pot": "Topf"}))
    assert state() == ("lid\tVerschluss\ncup\tTasse\npot\tTopf", "Öffnen Sie den Verschluss.")
    assert client.replace_multilingual_glossary_dictionary(made, Dictionary("EN", "DE", {"a": "b"})).entry_count == 1
    assert state() == ("a\tb", "Öffnen Sie den Deckel.")
    client.update_multilingual_glossary_name(made, "renamed")
    client.delete_multilingual_glossary_dictionary(made, source_lang="EN", target_lang="DE")
    (listed,) = client.list_multilingual_glossaries()
    assert (listed.name, [one.target_lang for one in listed.dictionaries]) == ("renamed", ["FR"])
    with pytest.raises(deepl.GlossaryNotFoundException, match="no dictionary for en to de"):
        state()
    client.delete_multilingual_glossary(made)
    assert client.list_multilingual_glossaries() == []


def test_only_pairs_with_repairs_are_taken_also_from_a_form(start):
    client = start()
    pairs = {(one.source_lang, one.target_lang) for one in client.deepl.get_glossary_languages()}
    assert {("en", "de"), ("cs", "pl")} <= pairs
    assert not {("en", "en"), ("en", "cs")} & pairs
    listed = {one["lang"]: one["usable_as_target"] for one in client.get("/v3/languages?resource=glossary").json()}
    assert (listed["de"], listed["cs"]) == (True, False)
    form = {"name": "a", "dictionaries[0].source_lang": "en", "dictionaries[0].entries": "a\tb"}
    made = client.post("/v3/glossaries", data=form | {"dictionaries[0].target_lang": "PT-BR"})
    assert made.status_code == 201
    assert made.json()["dictionaries"] == [{"source_lang": "en", "target_lang": "pt", "entry_count": 1}]
    refused = client.post("/v3/glossaries", data=form | {"dictionaries[0].target_lang": "cs"})
    assert (refused.status_code, "no terms for en to cs" in refused.json()["message"]) == (400, True)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('lid\tDeckel\n"a"\tb|c', "tsv"),
        ('\ufefflid\t Deckel \t\r\n\r\n"a"\tb|c\r\n', "tsv"),
        ('lid,Deckel,EN,DE\rlid,couvercle,en,fr\r,,\r"""a""",b|c,,', "csv"),
    ],
)
def test_entries_as_they_are_saved(text, kind):
    assert entries_of(text, kind) == {"lid": "Deckel", '"a"': "b|c"}


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("a\tb\nc d", "tsv", "line 2: needs a source, a tab and a target"),
        ("a\tb\tc", "tsv", "line 1: needs"),
        ("a\t\u200b", "tsv", "line 1: needs"),
        ("a\tb\n\na\tc", "tsv", "line 3: repeats the source"),
        ("a\t" + "ä" * 513, "tsv", "more than 1024 bytes"),
        ("a;b", "csv", "a comma"),
        ("one, two,eins, zwei", "csv", "quote a term with a comma"),
        ('"a\nb",c', "csv", "line break"),
        ('"a,b', "csv", "line 1: unexpected end"),
        ("\n", "tsv", "there are none"),
    ],
)
def test_bad_entries(text, kind, cause):
    with pytest.raises(HTTPException, match=f"400: .*{cause}"):
        entries_of(text, kind)


def test_a_change_past_a_limit_leaves_the_store_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_MOST_GLOSSARIES", 1)
    monkeypatch.setattr(store, "_LARGEST_DICTIONARY", 5)
    glossaries = Store(tmp_path / "new" / "glossaries.sqlite")
    made = glossaries.create("first", {Languages(): {"a": "b"}})
    with pytest.raises(HTTPException, match="456"):
        glossaries.create("second", {Languages(): {"a": "b"}})
    with pytest.raises(HTTPException, match="413"):
        glossaries.update(made.id, "renamed", {Languages(): {"c": "d"}}, merges=True)
    assert glossaries.all() == [made]


def test_other_files_are_refused_and_left_alone(tmp_path, write):
    later, foreign, text = tmp_path / "later", tmp_path / "foreign", write("terms.csv", "lid,Deckel\n" * 50)
    Store(later)
    for path, statement in ((later, "PRAGMA user_version = 2"), (foreign, "CREATE TABLE other (a)")):
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    for path, cause in ((later, "upgrade redraft"), (foreign, "another program's"), (text, "not a database")):
        before = path.read_bytes()
        with pytest.raises(InputError, match=cause):
            Store(path)
        assert path.read_bytes() == before
