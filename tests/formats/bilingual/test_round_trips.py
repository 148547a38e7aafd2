"""Properties of the parsers: edits come back as another parser reads them, and damage gives a message."""

import io
import shutil
import subprocess
import zipfile
from gettext import GNUTranslations
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from redraft import Glossary, RedraftError, Result
from redraft.formats.splicing import STAND_IN

EXAMPLES = Path(__file__).parents[3] / "examples"
words = st.lists(st.sampled_from([*"ab ä&<>]\"'\\\n\tΩ😀", "]]>", "&amp;"]), max_size=8).map("".join)


def rendered(document, edit):
    return b"".join(document.render(Result(unit.draft, edit(unit.draft)) for unit in document.segments()))


def spelled(text):
    references = "".join(f"&#x{ord(character):X};" for character in text)
    return st.sampled_from([escape(text), references, f"<![CDATA[{text.replace(']]>', '')}]]>"])


content = st.recursive(
    words.flatmap(spelled) | st.sampled_from(["<x id='>'/>", "<!-- <g> -->", "<?pi ?>", "<ph>&lt;br></ph>"]),
    lambda inner: st.lists(inner, max_size=4).map("".join) | inner.map('<g id="1" >{}</g\n>'.format),
    max_leaves=6,
)
FRAMES = [
    "<xliff version='1.2'><file><body><trans-unit id='1'><source>s</source><target>{}</target></trans-unit>"
    "</body></file></xliff>",
    "<xliff version='2.0'><file><unit id='1'><segment><source>s</source><target>{}</target></segment></unit>"
    "</file></xliff>",
    "<tmx><body><tu><tuv xml:lang='en'><seg>s</seg></tuv><tuv xml:lang='de'><seg id='t'>{}</seg></tuv></tu>"
    "</body></tmx>",
]


def visible(data):
    """The target's text and tags as libxml2 sees them."""
    [target] = etree.fromstring(data).xpath("//target | //seg[@id]")
    return "".join(target.xpath(".//text()[not(parent::ph)]")), [
        (tag.tag, dict(tag.attrib)) for tag in target.xpath(".//*")
    ]


@settings(max_examples=300)
@given(st.sampled_from(FRAMES), content, st.sampled_from(["utf-8", "utf-16", "iso-8859-1"]), words, words)
def test_xml_edits_come_back(opened, frame, target, encoding, prefix, new):
    text = f"<?xml version='1.0' encoding='{encoding}'?>" + frame.format(target)
    data = text.encode(encoding, "ignore")
    if b"]]>" in data and not is_well_formed(data):
        return
    document = opened(data)
    [unit] = document.segments()
    assert STAND_IN.sub("", unit.draft) == visible(data)[0]
    assert rendered(document, str) == data
    output = prefix + unit.draft.replace("a", new)
    assert visible(rendered(document, lambda _: output)) == (STAND_IN.sub("", output), visible(data)[1])


def is_well_formed(data):
    parser = etree.XMLParser(recover=True)
    etree.fromstring(data, parser)
    return not parser.error_log


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@settings(max_examples=40)
@given(st.lists(words, min_size=1, max_size=4), words)
def test_po_edits_come_back(opened, lines, new):
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") for line in ["x", *lines, "x"])
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "s"\nmsgstr ""\n'
    document = opened(header + "".join(f'"{line}"\n' for line in escaped))
    edited = rendered(document, lambda draft: draft.replace("a", new))
    compiled = subprocess.run(["msgfmt", "-o", "-", "-"], input=edited, capture_output=True, check=True).stdout
    assert GNUTranslations(io.BytesIO(compiled)).gettext("s") == f"x{''.join(lines)}x".replace("a", new)


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@settings(max_examples=30)
@given(words.filter(str.strip), words.filter(str.strip))
def test_workbook_edits_come_back(opened, draft, output):
    document = opened(workbook(["source", "draft"], [draft, draft]))
    sheet = openpyxl.load_workbook(io.BytesIO(rendered(document, lambda _: output))).active
    assert list(sheet.values) == [("source", "draft"), (draft, output)]


SEEDS = [
    *(frame.format("a <g id='1'>b</g><![CDATA[a]]>").encode() for frame in FRAMES),
    (EXAMPLES / "manual.xlf").read_bytes(),
    (EXAMPLES / "terms.tbx").read_bytes(),
    b'msgid ""\nmsgstr "Content-Type: charset=UTF-8\\n"\n'
    b'#, c-format\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "a\\303\\244"\n',
    b'Title\nEN;DE;Status;Gender\n"a";a|c;forbidden|ok;m\nd;e;;\n',
    workbook(["en", "de"], ["a", "a b"]),
]
SPLINTERS = [
    *(bytes([byte]) for byte in b"<>&\"'\\/[]=#;|,\n\r\t 0\0\xff"),
    b"]]>",
    b"&#xD800;",
    b"\xef\xb7\x90",
    b"msgstr",
    b"",
]
damage = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SPLINTERS)), min_size=1, max_size=3)


def damaged(data, cuts):
    for place, length, splinter in cuts:
        start = int(place * len(data))
        data = data[:start] + splinter + data[start + length :]
    return data


def with_damaged_part(data, part, cuts):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for number, name in enumerate(names := old.namelist()):
            new.writestr(name, damaged(old.read(name), cuts) if number == part % len(names) else old.read(name))
    return packed.getvalue()


@settings(max_examples=800)
@given(
    st.builds(damaged, st.sampled_from(SEEDS), damage)
    | st.builds(with_damaged_part, st.just(SEEDS[-1]), st.integers(0, 20), damage)
)
def test_a_damaged_file_is_read_whole_or_refused(opened, write, data):
    def as_document():
        document = opened(data)
        assert rendered(document, str) == data or data.startswith(b'{"')
        rendered(document, lambda draft: draft.replace("a", "ü&"))

    def as_glossary():
        assert len(Glossary.read(write("file", data)))

    messages = []
    for use in (as_document, as_glossary):
        try:
            use()
        except RedraftError as error:
            messages.append(str(error))
    assert all("file" in message.partition(":")[0] for message in messages)
