"""Tables as tools export them, and as people leave them."""

import pytest

from redraft import Entry, Glossary, RedraftError

PAIR_IN_ROWS = '"door","Tür","EN","DE"\n"door","porte","EN","FR"\n"porte","Tür","FR","DE"\n"lid","Deckel","en","ｄｅ"\n'


@pytest.mark.parametrize(
    ("source_lang", "target_lang", "expected"),
    [("en", "de", "door=Tür lid=Deckel"), ("en", "fr-CA", "door=porte"), ("fr", "de", "porte=Tür")],
)
@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_each_row_may_name_its_pair(write, delimiter, source_lang, target_lang, expected):
    path = write("terms.csv", PAIR_IN_ROWS.replace(",", delimiter))
    glossary = Glossary.read(path, source_lang=source_lang, target_lang=target_lang)
    assert " ".join(f"{entry.source}={entry.target}" for entry in glossary) == expected


@pytest.mark.parametrize("top", ["Our terms\n\n", "sep=,\n", "source,target,source language,target language\n"])
def test_such_rows_may_stand_below_a_title_or_a_header(write, top):
    assert list(Glossary.read(write("terms.csv", top + PAIR_IN_ROWS))) == [Entry("door", "Tür"), Entry("lid", "Deckel")]


def test_language_codes_are_never_taken_for_terms(write):
    with pytest.raises(RedraftError, match="line 1: each row names two languages, but has no two texts"):
        Glossary.read(write("terms.csv", "Tür,EN,DE\nDeckel,EN,DE\n"))


def test_a_single_row_that_names_its_pair_is_no_header(write):
    assert list(Glossary.read(write("terms.csv", "door,Tür,EN,DE"))) == [Entry("door", "Tür")]


@pytest.mark.parametrize(
    ("languages", "message"),
    [({"target_lang": "it"}, "has rows for de, fr, not it"), ({"source_lang": "es"}, "has rows from en, fr, not es")],
)
def test_rows_that_name_other_pairs_only(write, languages, message):
    with pytest.raises(RedraftError, match=message):
        Glossary.read(write("terms.csv", PAIR_IN_ROWS), **languages)


@pytest.mark.parametrize("filler", ["-", "—", "???", "...", "#N/A", "#REF!", "#NAME?", "#DIV/0!", "#NV", "n/a", "TBD"])
def test_a_target_that_marks_a_gap_is_left_out_with_a_warning(write, caplog, filler):
    assert list(Glossary.read(write("terms.csv", f"en,de\ndoor,Tür\nroof,{filler}\n"))) == [Entry("door", "Tür")]
    assert "terms.csv, line 3" in caplog.text


def test_a_termbase_s_gap_is_left_out_with_a_warning(write, caplog):
    entry = '<termEntry><langSet xml:lang="en"><tig><term>{}</term></tig></langSet>'
    entry += '<langSet xml:lang="de"><tig><term>{}</term></tig></langSet></termEntry>\n'
    path = write("terms.tbx", f"<martif>{entry.format('door', 'Tür')}{entry.format('roof', '?')}</martif>")
    assert list(Glossary.read(path)) == [Entry("door", "Tür")]
    assert "terms.tbx, line 2: '?' is not a term" in caplog.text


@pytest.mark.parametrize(
    ("row", "entry"),
    [
        ("percent,%", Entry("percent", "%")),
        ("not available,N/A", Entry("not available", "N/A")),
        ("\u200edoor,Tür\u200e", Entry("door", "Tür")),
        ("print (noun),Ausdruck", Entry("print", "Ausdruck", "noun")),
        ("print (v.),drucken", Entry("print", "drucken", "verb")),
        ("print,drucken [Verb]", Entry("print", "drucken", "verb")),
        ("sea (n),See (f)", Entry("sea", "See", "noun", "f")),
        ("table(s),Tabelle(n)", Entry("table", "Tabelle")),
        ("data,Daten (Pl.)", Entry("data", "Daten")),
        ("length (m),Länge (m)", Entry("length (m)", "Länge (m)")),
        ("voltage (V),Spannung (V)", Entry("voltage (V)", "Spannung (V)")),
        ("user (name),Nutzer (Name)", Entry("user (name)", "Nutzer (Name)")),
    ],
)
def test_notes_on_grammar_are_no_part_of_a_term(write, row, entry):
    [read] = Glossary.read(write("terms.csv", f"en,de\n{row}\n"))
    assert read == entry


DOMAINS = "en,de,subject field\nkey,Kennung,\nkey,Taste,IT > Hardware\nkey,Tonart,Music; Dance\nlid,Deckel,\n"


@pytest.mark.parametrize(
    ("domain", "targets"),
    [(None, "Kennung Taste Tonart Deckel"), ("hardware", "Taste Kennung Deckel"), ("Dance", "Tonart Kennung Deckel")],
)
def test_a_domain_s_entries_come_before_the_general_ones(write, domain, targets):
    assert " ".join(entry.target for entry in Glossary.read(write("terms.csv", DOMAINS), domain=domain)) == targets


def test_an_unknown_domain_is_refused_with_those_that_there_are(write):
    with pytest.raises(RedraftError, match="no domain 'Law'; its domains are 'Dance', 'IT > Hardware', 'Music'"):
        Glossary.read(write("terms.csv", DOMAINS), domain="Law")


def test_a_concept_s_subject_field_and_definition_hold_for_its_terms(write):
    entry = '<termEntry><descrip type="subjectField">{}</descrip><descrip type="definition">{}</descrip>'
    entry += '<langSet xml:lang="en"><tig><term>key</term></tig></langSet>'
    entry += '<langSet xml:lang="de"><tig><term>{}</term></tig></langSet></termEntry>'
    body = entry.format("IT", "A button", "Taste") + entry.format("Music", "A scale", "Tonart")
    glossary = Glossary.read(write("terms.tbx", f"<martif>{body}</martif>"), domain="music")
    assert list(glossary) == [Entry("key", "Tonart", definition="A scale")]
