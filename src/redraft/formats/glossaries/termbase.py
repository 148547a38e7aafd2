"""Termbases in XML: TBX v2 and v3 in each of their styles, and MultiTerm."""

import re
from collections.abc import Iterator

from redraft.core.entries import PartOfSpeech
from redraft.core.errors import InputError
from redraft.core.language_tags import Languages, language_code, language_tag, variants
from redraft.formats.fields import tidy
from redraft.formats.glossaries.concepts import Concept, Wording, field_named
from redraft.formats.glossaries.fields import GENDERS, PARTS_OF_SPEECH
from redraft.formats.language_choice import OtherLanguagesError, Wanted, among, usable_variants, warn_of_variants
from redraft.formats.xml.elements import XML_LANG, Element
from redraft.formats.xml.parsing import XmlFile

_ROOTS = ("martif", "tbx", "TBX", "mtf")
_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp", "entry")
_LANGUAGE_SECTIONS = ("langSet", "langSec", "languageGrp", "langGroup")
_TERM_SECTIONS = ("tig", "ntig", "termSec", "termGrp", "termGroup")
# What these hold is said of a word within the term, or of the record's history.
_ASIDES = ("termCompList", "termCompSec", "transacGrp")
# A status on a concept is that of its editing, not of a term.
_INHERITED = ("pos", "case_sensitive", "domain", "definition", "context")
_REPEATABLE = ("status", "domain")
_WITH_COMMON_GENDER = ("nl", "sv", "da")


class Termbase:
    def __init__(self, file: XmlFile) -> None:
        self._path = file.path
        if file.root.name not in _ROOTS:
            cause = f"is XML, but neither TBX nor MultiTerm: its root is <{file.root.name}>"
            raise InputError(file.path, cause, file.root.line)
        self._entries = [(concept.line, _terms_by_language(concept)) for concept in file.entries(*_CONCEPTS)]
        _read_grammar([term for _, terms in self._entries for group in terms.values() for term in group])

    def concepts(self, wanted: Wanted) -> tuple[Languages, list[Concept]]:
        tags = dict.fromkeys(tag for _, terms in self._entries for tag in terms)
        languages = among(self._path, tags, wanted)
        usable, concepts = usable_variants(tags, languages.target), []
        for line, terms in self._entries:
            targets = [tag for tag in usable if tag in terms][:1]
            sources = [tag for tag in variants(terms, languages.source) if tag not in targets]
            if sources and targets:
                concepts.append(
                    Concept(self._path, line, [t for tag in sources for t in terms[tag]], terms[targets[0]])
                )
        if not concepts:
            has = f"its languages are {', '.join(tags)}" if tags else "it has no terms"
            advice = "; choose two with --source-lang and --target-lang" * (len(tags) > 1)
            kind = OtherLanguagesError if tags else InputError
            raise kind(self._path, f"no entry has terms in both {' and '.join(languages)}; {has}{advice}")
        warn_of_variants(self._path, tags, languages.target)
        return languages, concepts


def _terms_by_language(concept: Element) -> dict[str, list[Wording]]:
    found: dict[str, list[Wording]] = {}
    shared = _fields(concept, _LANGUAGE_SECTIONS)
    for section in (child for child in concept.children if child.name in _LANGUAGE_SECTIONS):
        named = [element.get("lang") or element.get("type") for element in section.all("language")]
        tag = language_tag(section.get(XML_LANG) or section.get("lang") or "".join(named[:1]))
        outer = shared | _fields(section, _TERM_SECTIONS)
        inherited = {field: value for field, value in outer.items() if field in _INHERITED}
        for holder in (child for child in section.children if child.name in _TERM_SECTIONS):
            text = next((tidy(element.text) for element in holder.descendants() if element.name == "term"), "")
            if text and tag:
                fields = inherited | _fields(holder, ())
                # TBX-Basic has no value for the common gender.
                if fields.get("gender") == "other" and language_code(tag) in _WITH_COMMON_GENDER:
                    fields["gender"] = "common"
                found.setdefault(tag, []).append(Wording(text, fields))
    return found


def _fields(element: Element, below: tuple[str, ...]) -> dict[str, str]:
    """A data category is named by an attribute in the DCA style, and by its element in the DCT style."""
    fields: dict[str, str] = {}
    for note in _notes(element, (*below, *_ASIDES)):
        if (field := field_named(note.get("type") or note.name)) and (value := tidy(note.text)):
            fields[field] = f"{fields[field]}|{value}" if field in _REPEATABLE and field in fields else value
    return fields


def _notes(element: Element, excluded: tuple[str, ...]) -> Iterator[Element]:
    for child in element.children:
        if child.name not in excluded:
            yield child
            # The notes that follow a definition in its group are about the definition.
            is_group = child.name in ("descripGrp", "adminGrp", "termNoteGrp")
            yield from child.children[:1] if is_group else _notes(child, excluded)


def _read_grammar(terms: list[Wording]) -> None:
    """MultiTerm's free field "Grammar" holds genders, parts of speech, or both."""
    values = [re.split(r"\s*[|,;]\s*", term.fields.get("grammar", "")) for term in terms]
    # Where no term is "m" or "f", "n" is a noun.
    has_genders = any(GENDERS.get(part) and not PARTS_OF_SPEECH.knows(part) for parts in values for part in parts)
    for term, parts in zip(terms, values, strict=True):
        for part in parts:
            if has_genders and GENDERS.get(part) and PARTS_OF_SPEECH.get(part) is not PartOfSpeech.VERB:
                term.fields.setdefault("gender", part)
            elif PARTS_OF_SPEECH.get(part):
                term.fields.setdefault("pos", part)
