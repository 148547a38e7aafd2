"""A new termbase in TBX-Basic. Version 2, since more tools read it than version 3."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from redraft.core.entries import Gender, PartOfSpeech
from redraft.core.errors import RedraftError
from redraft.formats.glossaries.new_rows import GlossaryRow

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">\n'
_GENDERS = {
    Gender.MASCULINE: "masculine",
    Gender.FEMININE: "feminine",
    Gender.NEUTER: "neuter",
    Gender.COMMON: "other",
}


def termbase_bytes(rows: Sequence[GlossaryRow]) -> bytes:
    """A source term is one concept, with a section for each language that translates it."""
    if not rows:
        raise RedraftError("there are no entries, and a TBX file must have one")
    root = Element("martif", {"type": "TBX-Basic", "xml:lang": rows[0].languages.source})
    header = SubElement(root, "martifHeader")
    SubElement(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p").text = "Extracted by redraft"
    SubElement(SubElement(header, "encodingDesc"), "p", type="XCSURI").text = "TBXBasicXCSV02.xcs"
    body = SubElement(SubElement(root, "text"), "body")
    concepts: dict[object, list[GlossaryRow]] = {}
    for row in rows:
        concepts.setdefault((row.languages.source, row.source, row.pos), []).append(row)
    for number, its_rows in enumerate(concepts.values(), start=1):
        _add_concept(SubElement(body, "termEntry", id=f"c{number}"), its_rows)
    indent(root)
    return f"{_PROLOGUE}{tostring(root, encoding='unicode')}\n".encode()


def _add_concept(concept: Element, rows: Sequence[GlossaryRow]) -> None:
    first = rows[0]
    _add_term(SubElement(concept, "langSet", {"xml:lang": first.languages.source}), first.source, first.pos)
    for language in dict.fromkeys(row.languages.target for row in rows):
        section = SubElement(concept, "langSet", {"xml:lang": language})
        for index, row in enumerate(row for row in rows if row.languages.target == language):
            term = _add_term(section, row.target, row.pos, "admitted" if index else "preferred", row.gender)
            if note := "\n".join(_remarks(row)):
                SubElement(term, "note").text = note
            for word in row.forbidden:
                _add_term(section, word, row.pos, "deprecated")


def _add_term(
    section: Element, text: str, pos: PartOfSpeech | None, status: str | None = None, gender: Gender | None = None
) -> Element:
    term = SubElement(section, "tig")
    SubElement(term, "term").text = text
    fields = {
        "partOfSpeech": pos,
        "administrativeStatus": status and f"{status}Term-admn-sts",
        "grammaticalGender": gender and _GENDERS[gender],
    }
    for name, value in fields.items():
        if value:
            SubElement(term, "termNote", type=name).text = value
    return term


def _remarks(row: GlossaryRow) -> Iterable[str]:
    """The example is no `context`, which editing would take as evidence of the one sense that is meant."""
    if row.count is not None:
        yield f"Count: {row.count}"
    if row.others:
        yield f"Other renderings: {'; '.join(row.others)}"
    if row.example:
        yield f"Example: {' → '.join(row.example)}"
