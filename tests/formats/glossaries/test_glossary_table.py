import unicodedata

import pytest

from redraft import Entry, Glossary, RedraftError
from redraft.core.language_tags import DEFAULT_PAIR
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions

CLEAN = "source,target\ndoor,Tür\nbig lid,großer Deckel\n"
ENTRIES = [Entry("door", "Tür"), Entry("big lid", "großer Deckel")]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("source,target\n", ""),
        CLEAN.replace("source,target", "English,de-DE"),
        CLEAN.replace("source,target", "Source term (EN),Target term (DE)"),
        "Our terms\n\n" + CLEAN,
        "fr,de,en\nporte,Tür,door\n,großer Deckel,big lid\n",
        unicodedata.normalize("NFD", CLEAN),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
    ],
)
def test_files_as_people_save_them(write, content):
    assert list(Glossary.read(write("terms.csv", content))) == ENTRIES


def test_optional_columns(write):
    content = "source,target,Part of speech,gender,plural,case sensitive,status\n"
    content += "lid,Kappe,,,,,deprecated\nlid,Deckel,Noun,der,Deckel,yes,preferred\n"
    assert list(Glossary.read(write("terms.csv", content))) == [
        Entry("lid", "Deckel", "noun", "m", "Deckel", case_sensitive=True),
        Entry("lid", "Kappe", forbidden=True),
    ]


def test_an_incomplete_row_is_left_out_with_a_warning(write, caplog):
    assert list(Glossary.read(write("terms.csv", CLEAN + "roof,\n"))) == ENTRIES
    assert "line 4" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the glossary is empty"),
        ("source,target\n", "line 1: the glossary is empty"),
        ("source,note\na,b\n", "line 1: there is no column 'target'"),
        ("en,fr\na,b\n", "line 1: there is no column 'target' or 'de'"),
        ("source,target,gender\na,b,x\n", "line 2: the field 'gender': 'x' is not a gender"),
        ('source,target\na,b\nc,"d\n', "line 3: a quoted cell is not closed"),
        ("source,target\na,b\nc,d,e\n", "line 3: has 3 cells, not 2"),
        ("source,target\na,Tür\n".encode() + b"b,\xff\n", "line 3: is not valid UTF-8"),
    ],
)
def test_faults_name_file_line_and_cause(write, content, message):
    with pytest.raises(RedraftError, match=f"terms.csv, {message}"):
        Glossary.read(write("terms.csv", content))


def pairs(path, wanted=DEFAULT_PAIR, **options):
    listings = GlossaryFile(path, ReadOptions(**options)).read(Wanted(*wanted)).listings
    return [f"{one.entry.source}={'!' * one.entry.forbidden}{one.entry.target}" for one in listings]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("en,de\nlid|cap,Deckel|Kappe\n", "lid=Deckel lid=Kappe cap=Deckel cap=Kappe"),
        ("en,de\nlid; cap,Deckel\n", "lid=Deckel cap=Deckel"),
        ('en;de\nlid;"Deckel; Kappe"\n', "lid=Deckel lid=Kappe"),
        ("en,de\nlid,Deckel / Kappe\nI/O,E/A\n", "lid=Deckel lid=Kappe I/O=E/A"),
        ("en,de\nR&amp;D,F&#38;E\n", "R&amp;D=F&#38;E"),
        ("en,de\non / off,ein / aus\n", "on / off=ein / aus"),
        ("en,de,Approved\nlid,Kappe|Deckel,Not approved|Approved\n", "lid=!Kappe lid=Deckel"),
        ("en,de,Synonyms,Do not use\nlid,Deckel,Kappe,Hut; Haube\n", "lid=Deckel lid=Kappe lid=!Hut lid=!Haube"),
        ("en,status,de,status,de,status\nlid,obsolete,Hut,forbidden,Deckel,preferred\n", "lid=Deckel lid=!Hut"),
        ("Term [en],Status [en],Term [de],Status [de],Term [fr],Status [fr]\nlid,,Deckel,,x,obsolete\n", "lid=Deckel"),
        ("English,Term_Info,German,Term_Info\nlid,,Hut,CasePermissive;NonTerm\n", "lid=!Hut"),
        ("ID,Source,English,German Info,German\n1,DIN 5,lid,note,Deckel\n", "lid=Deckel"),
        ("Source (DE),Target (EN)\nDeckel,lid\n", "lid=Deckel"),
        ("Source language,Target language,Source term,Target term\nen,fr,lid,x\nen,de-DE,lid,Deckel\n", "lid=Deckel"),
        ("Source language,Target language\nlid,Deckel\n", "lid=Deckel"),
        ("English,Preferred term (DE),Forbidden term (DE)\nlid,Deckel,Hut\n", "lid=Deckel lid=!Hut"),
        ("en,de,Do not translate\nAcme,,yes\n", "Acme=Acme"),
        ("# -*- coding: utf-8 -*-\nlid\tDeckel\ta, b; c\ncap\tKappe\n", "lid=Deckel cap=Kappe"),
        ("'note' 'source' 'target'\n'a,,b' 'lid' 'Deckel'\n", "lid=Deckel"),
    ],
)
def test_synonyms_and_the_columns_of_tools(write, content, expected):
    assert " ".join(pairs(write("terms.csv", content))) == expected


@pytest.mark.parametrize("content", ["source,target\nsea,See (f)\n", "sea\tSee\tfeminin\n"])
def test_a_gender_beside_the_term(write, content):
    assert list(Glossary.read(write("terms.txt", content))) == [Entry("sea", "See", gender="f")]


@pytest.mark.parametrize(
    ("content", "wanted", "expected"),
    [
        ("English,German (Germany),German (Switzerland)\nbike,Rad,Velo\n", ("en", "de-CH"), "bike=Velo"),
        ("ENG,Swedish,CES\nbike,cykel,kolo\n", ("sv", "cs"), "cykel=kolo"),
        ("en,zh-Hans-CN,zh-Hant-TW\nmouse,鼠标,滑鼠\n", ("en", "zh_TW"), "mouse=滑鼠"),
        ("en,Serbian (Cyrillic),Serbian (Latin)\nkey,кључ,ključ\n", ("en", "sr@latin"), "key=ključ"),
        ("OS,BS\n", (None, None), "OS=BS"),
        ("id,en,Französisch\n1,bike,vélo\n", (None, None), "bike=vélo"),
    ],
)
def test_languages(write, content, wanted, expected):
    assert pairs(write("terms.csv", content), wanted) == [expected]


@pytest.mark.parametrize(
    ("content", "option", "value", "expected"),
    [
        ('en,de\nlid,"Deckel, Kappe"\n', "synonym_separator", ",", ["lid=Deckel", "lid=Kappe"]),
        ('en,de\nlid,"großer\nDeckel"\n', "synonym_separator", "|", ["lid=großer Deckel"]),
        ("lid,Deckel;Kappe\n", "delimiter", ",", ["lid=Deckel", "lid=Kappe"]),
        ("1,lid,Deckel\n", "glossary_columns", "B,C", ["lid=Deckel"]),
        ("Wort,Quelle,Unser Wort\nlid,DIN,Deckel\n", "glossary_columns", "wort,Unser Wort", ["lid=Deckel"]),
        ("lid,крышка\n".encode("cp1251"), "encoding", "cp1251", ["lid=крышка"]),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(write, caplog, content, option, value, expected):
    path = write("terms.csv", content)
    try:
        pairs(path)
        message = caplog.text
    except RedraftError as error:
        message = str(error)
    assert f"--{option.replace('_', '-')}" in message
    assert pairs(path, **{option: value}) == expected


def test_an_unknown_status_is_a_warning(write, caplog):
    assert pairs(write("terms.csv", "en,de,status\nlid,Deckel,so-so\n")) == ["lid=Deckel"]
    assert "terms.csv, line 2: the status 'so-so' is unknown" in caplog.text


def test_rows_in_other_languages_only(write):
    with pytest.raises(RedraftError, match="has rows for fr, not de; choose one with --target-lang"):
        pairs(write("terms.csv", "source,target,target lang\na,b,French\n"))


def test_a_field_s_value_in_full_width_letters(write):
    assert pairs(write("terms.csv", "en,ja,status\nlid,蓋,ｏｂｓｏｌｅｔｅ\n"), ("en", "ja")) == ["lid=!蓋"]
