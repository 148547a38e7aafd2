"""The bundled models on each language's repairs.txt. A line "@ de" says that the following sources are German."""

from pathlib import Path

import pytest

from redraft import Editor, Entry


def cases():
    for path in sorted(Path(__file__).parent.glob("*/repairs.txt")):
        source_lang, target_lang = "en", path.parent.name
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("@"):
                source_lang = line[1:].strip()
            elif line and not line.startswith("#"):
                fields = line.split(" | ")
                yield pytest.param(source_lang, target_lang, *fields, id=f"{target_lang}: {fields[0]}")


def entry(text):
    """As "lamp=Strahler", or "lamp=Strahler,gender:m,plural:Strahler"."""
    pair, *fields = text.split(",")
    return Entry(*pair.split("="), **dict(field.split(":") for field in fields))


@pytest.mark.parametrize(("source_lang", "target_lang", "source", "draft", "entries", "expected"), list(cases()))
def test_repair(source_lang, target_lang, source, draft, entries, expected):
    editor = Editor.load(source_lang=source_lang, target_lang=target_lang)
    glossary = [entry(text) for text in entries.split("; ")]
    output = editor.edit(source, draft, glossary, min_confidence=0).output
    assert output == (draft if expected == "=" else expected)
    assert editor.edit(source, output, glossary, min_confidence=0).output == output
