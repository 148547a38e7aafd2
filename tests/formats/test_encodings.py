import json

import pytest

from redraft import Entry, Glossary, RedraftError, Result
from redraft.formats import streaming
from redraft.formats.bilingual.documents import open_parallel, stream_document
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.language_choice import Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions

WORDS = [
    ("pl", "cp1250", "wąż"),
    ("cs", "cp1250", "řetěz"),
    ("ru", "cp1251", "ось"),
    ("el", "cp1253", "βίδα"),
    ("tr", "cp1254", "dişli"),
    ("ja", "cp932", "歯車"),
    ("fr", "cp1252", "crémaillère"),
]


def targets(file, source=None, target=None):
    return [listing.entry.target for listing in file.read(Wanted(source, target)).listings]


@pytest.mark.parametrize(("language", "encoding", "word"), WORDS)
def test_the_code_page_of_the_run_s_language(write, opened, language, encoding, word):
    data = f"source,target\npart,{word}\n".encode(encoding)
    assert list(Glossary.read(write("terms.csv", data), target_lang=language)) == [Entry("part", word)]
    assert next(opened(data, target=language).segments()).draft == word


@pytest.mark.parametrize(("language", "encoding", "word"), WORDS)
def test_the_code_page_of_the_language_that_the_file_names(write, opened, language, encoding, word):
    table = f"Parts\n\nEnglish;{language}\npart;{word}\n".encode(encoding)
    catalogue = f'msgid ""\nmsgstr "Language: {language}\\n"\n\nmsgid "part"\nmsgstr "{word}"\n'.encode(encoding)
    assert targets(GlossaryFile(write("terms.csv", table))) == [word]
    assert [next(opened(data).segments()).draft for data in (table, catalogue)] == [word, word]


def test_one_glossary_for_several_pairs(write):
    table = "en,de,pl,cs\nhose,Schläuche,wąż,hadice\nnet,Netz,sieć,síť\n"
    file = GlossaryFile(write("terms.csv", table.encode("cp1250")))
    assert targets(file, "en", "de") == ["Schläuche", "Netz"]
    assert targets(file, "en", "pl") == ["wąż", "sieć"]


def test_a_pair_that_a_glossary_does_not_fit_leaves_it_usable(write):
    file = GlossaryFile(write("terms.csv", "source,target\nspring,пружина\n".encode("cp1251")))
    with pytest.raises(RedraftError, match="--encoding"):
        targets(file, "en", "de")
    assert targets(file, "en", "ru") == ["пружина"]


@pytest.mark.parametrize("word", ["ä", "Öl", "€", "5 m³", "café", "„groß“", "ÄÖÜ", "NÃO", "tšekki", "cœur"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_short_files(opened, word, encoding):
    assert next(opened(f"a word,{word}".encode(encoding)).segments()).draft == word


@pytest.mark.parametrize(("encoding", "word"), [("mac_roman", "Tür"), ("cp850", "Gerät"), ("cp1250", "złożyć")])
def test_a_file_that_would_be_garbled_needs_the_option(opened, encoding, word):
    data = f"source,draft\na,{word}\n".encode(encoding)
    with pytest.raises(RedraftError, match=r"line 2: .* --encoding"):
        opened(data)
    assert next(opened(data, encoding=encoding).segments()).draft == word


def test_damaged_utf8_does_not_pass_for_a_code_page(opened):
    with pytest.raises(RedraftError, match="line 3: is not valid UTF-8"):
        opened("en,ru\naxle,ось\nb,".encode() + b"\xd0\n")


def test_the_option_leaves_unicode_alone(write):
    file = GlossaryFile(write("terms.csv", "en,pl\nhose,wąż\n"), ReadOptions(encoding="cp1250"))
    assert targets(file) == ["wąż"]


@pytest.mark.parametrize("head", [16, 2**20])
def test_lines_in_a_code_page_that_shows_late(write, monkeypatch, head):
    monkeypatch.setattr(streaming, "_HEAD", head)
    drafts = ["OK"] * 30 + ["ось"]
    source, draft = write("a.en", "a\n" * 31), write("a.ru", "\n".join(drafts).encode("cp1251"))
    document = open_parallel(source, draft, Wanted("en", "ru"), NO_OPTIONS)
    assert [unit.draft for unit in document.segments()] == drafts
    assert b"".join(document.render(Result(text, text) for text in drafts)) == draft.read_bytes()
    records = "\n".join(json.dumps({"source": "a", "draft": text}, ensure_ascii=False) for text in drafts)
    document = stream_document(write("a.jsonl", records.encode("cp1251")), Wanted("en", "ru"), NO_OPTIONS, False)
    assert [unit.draft for unit in document.segments()] == drafts
