import io
import json
import zipfile

import pytest

from redraft.core.errors import InputError
from redraft.formats import limits

LAUGHS = "de:\n  a0: &a0 [x, x]\n" + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
MERGES = "a0: &a0 {b: c}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: *a{n}}}\n" for n in range(2000))


def word_document():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    return data.getvalue()


CASES = [
    ("de.json", '{\n"a": "b",\n"c" "d"}', "line 3: not valid JSON at column 5"),
    ("de.json", '{\n"a": "b', "line 2: not valid JSON"),
    ("de.json", '"text"', "must hold one JSON object"),
    ("de.json", '{"a":' * 200 + "1" + "}" * 200, "nested beyond the limit of 100 levels"),
    ("de.json", '{"a":' + "[" * 100_000, "nested beyond the limit"),
    ("de.json", json.dumps({"k" * 20_000: {"a": "b"}}), "key is beyond the limit of 10,000 characters"),
    ("a.json", '{\n"source": "a",\n"draft": "b"\n}', "each line must hold one JSON object"),
    ("a.xcstrings", '{"strings": {}}', "is no string catalogue"),
    ("de.yml", "de:\n  a: b: c", "line 2: not valid YAML at column 7"),
    ("de.yml", "de:\n  a: ü\x07", "line 2: not valid YAML"),
    ("de.yml", "- a", "must hold a YAML mapping"),
    ("de.yml", "a: b\n---\nc: d", "several YAML documents"),
    ("de.yml", "? [a]\n: b", "a key that is not plain text"),
    ("de.yml", "a: &a [*a]", r"the alias \*a names nothing"),
    ("de.yml", "a: " + "[" * 200 + "]" * 200, "nested beyond the limit"),
    ("de.yml", "a: " + "[" * 100_000, "nest"),
    ("de.yml", LAUGHS, "aliases repeat more than the limit of 100,000 values"),
    ("de.yml", MERGES, "aliases repeat more than the limit"),
    ("de.lproj/a.strings", '"a" = "b";\n"c" = "d"\n"e" = "f";', "line 2: is not of the form"),
    ("de.lproj/a.strings", '"a" = "b"; /* open', "line 1: is not of the form"),
    ("a_de.properties", "a=b\nc=C:\\user", r"line 2: has a \\u without four hexadecimal digits"),
    ("values-de/strings.xml", '<resources>\n<string name="a">&</string>', "line 2: is not well-formed XML"),
    ("a.de.resx", '<!DOCTYPE root [<!ENTITY a "b">]><root/>', "declares the entity"),
    ("a_de.ts", '<?xml version="1.0"?><!DOCTY', "is not well-formed XML"),
    ("de.ts", "export default { a: 'Lampe' }", "is TypeScript, which redraft does not read; export its texts as JSON"),
    ("de.md", "# Lampe\n\nEins, zwei", "is Markdown, which redraft does not read; .* export XLIFF"),
    ("de.ftl", "a = Lampe", "is Fluent"),
    ("de.html", "<!DOCTYPE html><html></html>", "is HTML"),
    ("de.docx", word_document(), r"is a Word document \(DOCX\)"),
    ("de.lproj/a.strings", b"bplist00\0\1", "is a binary property list"),
]


@pytest.mark.parametrize(("name", "content", "message"), CASES, ids=range(len(CASES)))
def test_a_file_that_cannot_be_read(document, name, content, message):
    with pytest.raises(InputError, match=message):
        document({name: content})


def test_a_fault_in_the_source_file_is_reported_there(document):
    with pytest.raises(InputError, match=r"en\.json, line 2: not valid JSON"):
        document({"de.json": "{}", "en.json": "{\n,"})


def test_a_file_beyond_the_limit_is_not_read(document, project):
    path = project({"de.json": '{\n"a": "' + "b" * 2**16})
    with path.open("r+b") as file:
        file.truncate(limits.RESOURCE_SIZE + 1)
    with pytest.raises(InputError, match="larger than the limit of 64 MB"):
        document({"fr.json": "{}"}, source_file=path)


@pytest.mark.parametrize(
    "content",
    [
        '{"source": "Lamp", "draft": "Lampe"}',
        '{"source": "Lamp", "draft": "Lampe"}\r\n\r\n{"source": "Lamp", "draft": "Lampe"}\r\n',
        json.dumps({"source": "Lamp", "draft": "Lampe", "note": "x" * 100_000}),
    ],
    ids=["one", "two", "long"],
)
def test_json_lines_in_a_json_file(texts, content):
    assert texts({"de.json": content, "en.json": "{}"})["1"] == ("Lamp", "Lampe")


def test_minified_texts_are_no_record(texts):
    content = json.dumps({"source": "Quelle", "title": "Titel"})
    assert list(texts({"de.json": content, "en.json": content})) == ["source", "title"]
