import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redraft import RedraftError, Result
from redraft.formats.bilingual.documents import open_document
from redraft.formats.bilingual.parallel import ParallelDocument
from redraft.formats.files import TextFile
from redraft.formats.language_choice import Wanted
from redraft.formats.writing import atomic_writer


def rendered(document, edit=lambda draft: draft):
    return b"".join(document.render(Result(segment.draft, edit(segment.draft)) for segment in document.segments()))


def test_only_the_edited_cell_of_a_table_changes(write):
    table = '\ufeffTitle\r\nid;EN;DE\r\n"1"; a ;"x"\r\n\r\n2;"b;\nb";y\r\n3;c;z'
    document = open_document(write("in.csv", table.encode("utf-16-le")), Wanted())
    edits = {"x": 'say "x"', "y": "y;y", "z": "z"}
    expected = table.replace('"x"', '"say ""x"""').replace(";y", ';"y;y"')
    assert rendered(document, edits.get) == expected.encode("utf-16-le")


def test_quotes_in_a_tsv_without_quoting_are_text(write):
    document = open_document(write("in.tsv", '"Hi," he said.\t"Hallo", sagte er.\n"Open\t"Offen\n'), Wanted())
    assert [segment.draft for segment in document.segments()] == ['"Hallo", sagte er.', '"Offen']


cells = st.text(alphabet='ab ,;"\n\rä', min_size=1).filter(str.strip)


@given(st.lists(st.tuples(cells, cells), min_size=1), cells)
def test_tables_agree_with_the_csv_module(tmp_path_factory, rows, edit):
    text = io.StringIO()
    csv.writer(text).writerows([("source", "draft"), *rows])
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_bytes(text.getvalue().encode())
    document = open_document(path, Wanted())
    assert [(segment.source, segment.draft) for segment in document.segments()] == rows
    assert rendered(document) == path.read_bytes()
    edited = csv.reader(io.StringIO(rendered(document, lambda _: edit).decode(), newline=""))
    assert list(edited)[1:] == [[source, edit] for source, _ in rows]


def test_json_lines_keep_their_fields(write):
    record = {"id": 7, "source": "a\u2028b", "draft": "ä\ud800", "notes": {"x": [1]}}
    document = open_document(write("in.jsonl", json.dumps(record) + "\n\n"), Wanted())
    assert json.loads(rendered(document)) == record | {"output": record["draft"], "terms": []}


def test_parallel_text_keeps_its_line_ends(write):
    source, draft = write("a.en", "a\n\nb\u2028c\n"), write("a.de", "\ufeffx\r\n\r\ny\u2028z")
    document = ParallelDocument(TextFile.read(source), TextFile.read(draft))
    assert rendered(document, str.upper) == "\ufeffX\r\n\r\nY\u2028Z".encode()


def test_an_edit_that_the_encoding_cannot_hold_is_refused(write):
    document = open_document(write("in.csv", "source,draft\ndoor,Tür\n".encode("cp1252")), Wanted())
    with pytest.raises(RedraftError, match="line 2: the edit needs 'Ω'"):
        rendered(document, lambda _: "Ω")


def test_an_interrupted_write_leaves_the_old_file(write, tmp_path):
    path = write("out.txt", "old")

    def interrupted():
        with atomic_writer(path) as file:
            file.write(b"new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("out.txt", "old")]


@pytest.mark.parametrize(
    ("table", "options", "expected"),
    [
        ("Key,English,German,MT\nk,a,reference,b\n", {}, ("k", "a", "b")),
        ("de,en\nb,a\n", {}, ("1", "a", "b")),
        ("x,y,z\nk,a,b\n", {"columns": "y,z"}, ("1", "a", "b")),
        ("k,a,b\n", {"columns": "2,3"}, ("1", "a", "b")),
        ("id,source,reference,target\nk,a,b,c\n", {"columns": "B,C"}, ("k", "a", "b")),
    ],
)
def test_which_columns_are_read(opened, table, options, expected):
    assert [(one.id, one.source, one.draft) for one in opened(table, **options).segments()] == [expected]


def test_a_table_says_its_languages_and_limits(opened):
    document = opened("Source (de),Target (en),Max. length\na,b,3\n")
    assert document.languages == ("de", "en")
    assert "length limit is 3" in next(document.segments()).make_room("long")


def test_a_table_is_not_edited_backwards(opened):
    with pytest.raises(RedraftError, match="there is no column 'source' or 'en'"):
        opened("Source (de),Target (en)\na,b\n", source="en", target="de")


def test_blank_lines_at_the_end_of_parallel_text_do_not_count(write):
    document = ParallelDocument(TextFile.read(write("a.en", "a\n")), TextFile.read(write("a.de", "x\n \n\n")))
    assert rendered(document, str.upper) == b"X\n \n\n"
