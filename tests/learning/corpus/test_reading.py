import pytest
import xlsxwriter

from redraft import RedraftError
from redraft.formats import streaming
from redraft.formats.files import TextFile
from redraft.formats.language_choice import ANY_PAIR
from redraft.formats.options import ReadOptions
from redraft.learning.corpus.reading import cleaned, open_corpus

TRIPLET = ("a door", "ein Tür", "eine Tür")


def triplets(examples):
    return [(example.source, example.draft, example.reference) for example in cleaned(examples)]


@pytest.mark.parametrize(
    ("name", "text", "columns"),
    [
        ("a.csv", "ID;Post-edit;Source;MT\n1;eine Tür;a door;ein Tür\n", None),
        ("a.csv", "source,draft,target\na door,ein Tür,eine Tür\nunreviewed,Entwurf,\n", None),
        ("a.tsv", "English\tGerman\tReviewed\na <b>door</b>\tein Tür\teine Tür\n", None),
        ("a.tsv", "x\ty\tz\neine Tür\tein Tür\ta door\n", "z,y,x"),
        ("a.tsv", "a door\tein Tür\teine Tür\n", "A,B,C"),
        ("a.tsv", "src\tmt\tpe\na door\tein Tür\teine Tür\n", "1,2,3"),
        ("a.jsonl", '{"source": "a door", "draft": "ein Tür", "reference": "eine Tür"}', None),
        ("a.jsonl", '{"src": "a door", "mt": "ein Tür", "pe": "eine Tür"}', None),
    ],
)
def test_tables_and_json_lines(write, name, text, columns):
    assert triplets(open_corpus(write(name, text), ANY_PAIR, ReadOptions(columns=columns))) == [TRIPLET]


def test_a_workbook_and_the_languages_of_its_headings(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        workbook.add_worksheet().write(0, 0, "Notes")
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Source (en)", "MT (nl)", "Final (nl)"])
        sheet.write_row(1, 0, TRIPLET)
    corpus = open_corpus(tmp_path / "a.xlsx", ANY_PAIR)
    assert (triplets(corpus), corpus.languages) == ([TRIPLET], ("en", "nl"))


def test_a_folder_has_parts_by_its_file_names(write, tmp_path):
    for stem in ("contest", "wmt.dev", "test2016"):
        for suffix, text in zip(("src", "mt", "pe"), (stem, "b", "c"), strict=True):
            write(f"{stem}.{suffix}", text)
    corpus = open_corpus(tmp_path, ANY_PAIR)
    parts = [[example.source for example in part] for part in (corpus.train, corpus.dev, corpus.test)]
    assert parts == [["contest"], ["wmt.dev"], ["test2016"]]


def xliff(*units):
    body = "".join(f"<trans-unit {key}><source>{a}</source><target>{b}</target></trans-unit>" for key, a, b in units)
    return f'<xliff version="1.2"><file source-language="en" target-language="fr"><body>{body}</body></file></xliff>'


def test_reviewed_files_are_paired_by_id_and_then_by_source(write, tmp_path, caplog):
    for folder in ("mt", "reviewed"):
        (tmp_path / folder).mkdir()
    locked = ('id="9" translate="no"', "Name", "Name")
    tagged = '<g id="b">Go</g> on'
    drafts = [('id="1"', "Open", "a"), ('id="2"', "Open", "b"), ('id="3"', tagged, "c"), ('id="4"', "Gone", "d")]
    write("mt/a.xlf", xliff(*drafts, locked))
    write("reviewed/a.xlf", xliff(('id="2"', "Open", "B"), ('id="1"', "Open", "A"), ('id="7"', tagged, "C"), locked))
    write("mt/alone.xlf", xliff(*drafts))
    corpus = open_corpus(tmp_path, ANY_PAIR)
    assert triplets(corpus) == [("Open", "a", "A"), ("Open", "b", "B"), ("Go on", "c", "C")]
    assert corpus.languages == ("en", "fr")
    assert "a.xlf: 1 segments are left out" in caplog.text
    assert "alone.xlf: is left out" in caplog.text


@pytest.mark.parametrize(
    ("files", "data", "message"),
    [
        ({"a.src": "1\n2\n", "a.mt": "1\n", "a.pe": "1\n2\n"}, ".", r"a\.mt, line 2: the line counts differ"),
        ({"a.src": "1\n", "a.mt": "1\n"}, ".", r"a\.pe: cannot be read"),
        ({"notes.txt": ""}, ".", "has neither"),
        ({}, "missing", "missing: cannot be read"),
        ({"a.csv": "source,target\na,b\n"}, "a.csv", "name three with --columns"),
        ({"a.csv": "source,mt,pe\na,b,c\na,b,c\na,b,c,d\n"}, "a.csv", "line 4: has 4 cells"),
        ({"a.jsonl": '{"source": "a"}'}, "a.jsonl", "line 1: .*'reference'"),
        ({"a.xlf": xliff()}, "a.xlf", "--reviewed"),
    ],
)
def test_bad_data_is_named(write, tmp_path, files, data, message):
    for name, text in files.items():
        write(name, text)
    with pytest.raises(RedraftError, match=message):
        list(open_corpus(tmp_path / data, ANY_PAIR))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_streamed_file_has_the_lines_of_a_whole_one(write, monkeypatch, encoding, line_end):
    path = write("a.txt", line_end.join(["Tür", "", "größer – „ja“"] * 9).encode(encoding))
    for head in range(16, 60, 4):
        monkeypatch.setattr(streaming, "_HEAD", head)
        assert list(streaming.StreamedFile(path).lines()) == list(TextFile.read(path).lines())


@pytest.mark.parametrize(("encoding", "fallback"), [("cp1252", None), ("utf-8", "cp1250"), ("cp1250", "cp1250")])
def test_a_streamed_file_s_encoding_may_show_late(write, monkeypatch, encoding, fallback):
    texts = ["door"] * 20 + ["Tür"]
    path = write("a.txt", "\n".join(texts).encode(encoding))
    for head in (4, 16, 34):
        monkeypatch.setattr(streaming, "_HEAD", head)
        assert [line for line, _ in streaming.StreamedFile(path, fallback).lines()] == texts


def test_a_streamed_file_must_not_change_between_readings(write, monkeypatch):
    monkeypatch.setattr(streaming, "_HEAD", 16)
    file = streaming.line_file(write("a.txt", "line\n" * 9), None, [])
    assert len(list(file.lines())) == 9
    write("a.txt", "line\n" * 10)
    with pytest.raises(RedraftError, match="changed while it was read"):
        next(file.lines())


def test_a_bad_byte_late_in_a_streamed_file_has_its_line(write, monkeypatch):
    monkeypatch.setattr(streaming, "_HEAD", 16)
    with pytest.raises(RedraftError, match="line 10: is not valid UTF-8"):
        list(streaming.StreamedFile(write("a.txt", "Tür\n".encode() * 9 + b"\xff")).lines())
