import unicodedata

import pytest

from redraft import Entry, Glossary, RedraftError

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
