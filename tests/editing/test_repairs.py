"""The bundled model on the cases of repairs.txt."""

from pathlib import Path

import pytest

from redraft import Entry

LINES = Path(__file__).with_name("repairs.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("source", "draft", "entries", "expected"), CASES, ids=[case[0] for case in CASES])
def test_repair(editor, source, draft, entries, expected):
    glossary = [Entry(*entry.split("=")) for entry in entries.split("; ")]
    output = editor.edit(source, draft, glossary).output
    assert output == (draft if expected == "=" else expected)
    assert editor.edit(source, output, glossary).output == output
