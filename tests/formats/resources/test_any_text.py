"""Whatever an edit brings into a file, a parser that is not redraft's must read it back."""

import json
import plistlib
import re
import shutil
import subprocess

import javaproperties
import openstep_plist
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

PIECES = [*"ab äŁ😀'\"\\:#=!@?&<>,[]*-|%\n\t\u00a0\u2028", ": ", " #", "  ", "]]>", "\\u", "no", "1"]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)


def in_xml(path):
    return lambda data: etree.fromstring(data).findtext(path)


def in_android(data):
    """The rules of Android's guide to string resources."""
    parts = re.findall(r'"(?:[^"\\]|\\.)*"|(?:[^"\\]|\\.)+', in_xml("string")(data).strip(" \t\n"), re.DOTALL)
    assert not parts[0].startswith(("@", "?"))
    assert not any("'" in re.sub(r"\\.", "", part) for part in parts if part[0] != '"')
    text = "".join(part[1:-1] if part[0] == '"' else re.sub(r"[ \t\n]+", " ", part) for part in parts)
    return re.sub(r"\\(u....|.)", lambda m: json.loads(f'"{m[0]}"') if m[1][0] in "unt" else m[1], text)


def in_yaml(data):
    return yaml.load(data, yaml.SafeLoader)["de"]["a"]


def in_apple(data):
    return openstep_plist.loads("{" + data.decode("utf-16" if b"\0" in data else "utf-8") + "\n}")["a"]


def android(content):
    return f'<resources><string name="a">{content}</string></resources>'


def catalogue(content):
    unit = {"de": {"stringUnit": {"state": "translated", "value": content}}}
    return json.dumps({"sourceLanguage": "en", "strings": {"a": {"localizations": unit}}})


NAMES = {
    "json": ("de.json", "en.json", lambda data: json.loads(data)["a"]),
    "android": ("values-de/strings.xml", "values/strings.xml", in_android),
    "apple": ("de.lproj/a.strings", "en.lproj/a.strings", in_apple),
    "stringsdict": ("de.lproj/a.stringsdict", "en.lproj/a.stringsdict", lambda data: plistlib.loads(data)["a"]["one"]),
    "xcstrings": (
        "a.xcstrings",
        "unused",
        lambda data: json.loads(data)["strings"]["a"]["localizations"]["de"]["stringUnit"]["value"],
    ),
    "properties": ("a_de.properties", "a.properties", lambda data: javaproperties.loads(data)["a"]),
    "resx": ("a.de.resx", "a.resx", in_xml("data/value")),
    "qt": ("a_de.ts", "unused", in_xml("context/message/translation")),
    "yaml": ("de.yml", "en.yml", in_yaml),
}
FILES = [
    ("json", '{"a": "Lampe \\"an\\" \\/ Lampe"}'),
    ("json", '{"a": "\\u00dcber \\ud83d\\ude00 Lampe"}'),
    ("android", android("Lampe")),
    ("android", android("\"Lampe  'an' \" Lampe")),
    ("android", android("\n  Die\n  Lampe \\u00fcber\\n\\'s\n")),
    ("android", android("<![CDATA[Lampe <b>an</b> Lampe]]>")),
    ("apple", '/* "b" = */ "a" = "Lampe \\"an\\"\\n\\U00FC Lampe";'),
    ("apple", "a = Lampe; // b"),
    ("apple", '"a" = "Lampe";'.encode("utf-16")),
    ("stringsdict", plistlib.dumps({"a": {"one": "Lampe"}})),
    ("xcstrings", catalogue("Lampe")),
    ("properties", "a = Lampe"),
    ("properties", "a:Die \\\r\n    Lampe \\u00fcber\\\r\n  \\ Lampe\r\n"),
    ("properties", "a=Lampe über".encode("latin-1")),
    ("resx", '<root><data name="a" xml:space="preserve"><value>Lampe &amp; Lampe</value></data></root>'),
    ("qt", "<TS><context><message><source>a</source><translation>Lampe</translation></message></context></TS>"),
    ("yaml", "de:\n  a: Lampe # b\n"),
    ("yaml", "# 😀\r\nde:\r\n  a: &x Die\r\n    Lampe\r\n\r\n    brennt\r\n"),
    ("yaml", "de: {a: Lampe, b: c}"),
    ("yaml", "de:\n  a: ! 'Lampe ''an''\n    Lampe'\n"),
    ("yaml", 'de:\n  a: "Lampe \\xFC\\\n    \\ Lampe\\n"\n'),
]


@pytest.mark.parametrize(("kind", "content"), FILES)
@settings(max_examples=15)
@given(word=WORDS)
def test_any_word_is_read_back(edited, kind, content, word):
    target, source, read = NAMES[kind]
    data = content if isinstance(content, bytes) else content.encode()
    assert read(edited({target: data, source: data}, word)) == read(data).replace("Lampe", word)


@pytest.mark.parametrize(("kind", "content"), FILES)
def test_only_the_word_changes(edited, kind, content):
    target, source, _ = NAMES[kind]
    data = content if isinstance(content, bytes) else content.encode()
    assert edited({target: data, source: data}, "Lampe") == data
    if kind not in ("xcstrings", "qt") and content != "a = Lampe; // b":
        old, new = (word.encode("utf-16-le" if b"\0" in data else "ascii") for word in ("Lampe", "Strahler"))
        assert edited({target: data, source: data}, "Strahler") == data.replace(old, new)


@pytest.mark.skipif(not shutil.which("aapt2"), reason="needs Android's aapt2")
def test_android_s_compiler_reads_an_edit(edited, project):
    word = '@l\'eau  "x" & \\ <y>'
    files = {"values-de/strings.xml": android("Lampe!"), "values/strings.xml": android("Lamp")}
    path = project({"values-de/strings.xml": edited(files, word)})
    subprocess.run(["aapt2", "compile", path, "-o", path.parent], check=True)
    dump = subprocess.run(["aapt2", "dump", "apc", *path.parent.glob("*.flat")], capture_output=True, check=True)
    assert f'"{word}!"' in dump.stdout.decode()
